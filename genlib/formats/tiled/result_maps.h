#pragma once

#include "genlib/core/artifact.h"
#include "genlib/core/recipe.h"
#include "genlib/formats/tiled/writer.h"

#include <filesystem>

// A result as Tiled files. The last of them is `file` itself, and the others lie in one folder
// beside it.
namespace seedscope::tiled {

/// One map with the result's grid, the rooms' art, and markers and rooms as objects.
Result<std::vector<OutputFile>> toMapFiles(const Recipe& recipe, const Artifact& artifact,
                                           const std::filesystem::path& file, Syntax syntax);

/// A world with a map for each room, and one more for whatever lies in no room.
Result<std::vector<OutputFile>> toWorldFiles(const Recipe& recipe, const Artifact& artifact,
                                             const std::filesystem::path& file);

} // namespace seedscope::tiled
