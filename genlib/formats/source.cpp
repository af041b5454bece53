#include "genlib/formats/source.h"

#include "genlib/core/files.h"
#include "genlib/formats/link.h"
#include "genlib/formats/recipe_json.h"
#include "genlib/generators/registry.h"

namespace seedscope {
namespace {

namespace fs = std::filesystem;

bool isFolder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

/// The longest end of `missing` that exists in `nearby` or in a folder above it.
fs::path relocated(const fs::path& missing, const fs::path& nearby) {
    constexpr int longestTail = 16;
    std::vector<fs::path> tails;
    for (fs::path rest = missing; rest.has_relative_path() && std::ssize(tails) < longestTail;
         rest = rest.parent_path()) {
        tails.insert(tails.begin(), missing.lexically_relative(rest.parent_path()));
    }
    for (const fs::path& tail : tails) {
        for (fs::path base = nearby; base.has_relative_path(); base = base.parent_path()) {
            if (isFolder(base / tail)) {
                return base / tail;
            }
        }
    }
    return missing;
}

} // namespace

Recipe withNearbyAssets(Recipe recipe, const fs::path& nearby) {
    for (const auto& [key, digest] : recipe.assetDigests) {
        auto& location = std::get<std::string>(recipe.values.at(key));
        if (!recipe.held(key) && !isBundled(location) && !isFolder(location)) {
            location = relocated(absolutePath(location), absolutePath("", nearby)).string();
        }
    }
    return recipe;
}

Result<Recipe> openSource(std::string_view source, const fs::path& nearby) {
    if (isLink(source)) {
        SEEDSCOPE_TRY(recipe, parseLink(source));
        return withNearbyAssets(std::move(recipe), nearby);
    }
    const Result<const Generator*> generator = findGenerator(source);
    if (generator) {
        return Recipe(**generator);
    }
    std::error_code ignored;
    if (source.find_first_of("./") != std::string_view::npos || fs::exists(source, ignored)) {
        return loadRecipe(source);
    }
    return badInput("{} A .recipe file or a seedscope: link works too.", generator.error().message);
}

} // namespace seedscope
