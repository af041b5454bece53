#pragma once

#include "genlib/core/recipe.h"

#include <filesystem>

namespace seedscope {

/// The recipe that a user means by a generator's name, a seed link or a `.recipe` file.
///
/// A link from a colleague names a folder on their machine. Where that folder is missing, the same
/// one is looked for around `nearby`; the link's digest tells whether it holds the same files.
Result<Recipe> openSource(std::string_view source, const std::filesystem::path& nearby = ".");

/// Looks around `nearby` for each folder that is neither held nor where the recipe says.
Recipe withNearbyAssets(Recipe recipe, const std::filesystem::path& nearby);

} // namespace seedscope
