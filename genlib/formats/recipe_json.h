#pragma once

#include "genlib/core/recipe.h"

#include <filesystem>

namespace seedscope {

/// Stable JSON with one value a line. Asset paths are written relative to `folder`.
std::string toRecipeJson(const Recipe& recipe, const std::filesystem::path& folder);

/// Relative asset paths start from `folder`. Reads no file.
Result<Recipe> parseRecipeJson(std::string_view text, const std::filesystem::path& folder);

/// Held assets go into a new folder beside the file.
Result<void> saveRecipe(const Recipe& recipe, const std::filesystem::path& file);
Result<Recipe> loadRecipe(const std::filesystem::path& file);

} // namespace seedscope
