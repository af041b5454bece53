#pragma once

#include "genlib/core/recipe.h"

// Files that a recipe carries with it, in place of a folder.
namespace seedscope {

/// Files that decode the same, and tell nothing of this machine. Those that a Tiled file names by
/// a private path get a place beside the folder, and the Tiled file then names that.
AssetFilesPointer portable(const AssetFiles& files);

/// Refuses a name that some system would take for a place other than in or near the folder.
Result<void> checkNames(const AssetFiles& files);

/// Null unless the parameter names a bundled set that this version has.
AssetFilesPointer bundledFilesOf(const Recipe& recipe, const std::string& key);

/// What a capture stores: the held files, or else the bundled ones, which may change one day.
AssetFilesPointer storedFilesOf(const Recipe& recipe, const std::string& key);

/// Writes the held assets into a new folder beside `file`, and gives the recipe that names them
/// there. It replaces nothing. A folder that an earlier call made serves again if it is unchanged.
Result<Recipe> unpackAssets(Recipe recipe, const std::filesystem::path& file);

} // namespace seedscope
