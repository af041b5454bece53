#include "genlib/formats/recipe_json.h"

#include "genlib/core/files.h"
#include "genlib/core/text.h"
#include "genlib/explore/goal.h"
#include "genlib/formats/held_assets.h"
#include "genlib/formats/json.h"
#include "genlib/generators/registry.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace seedscope {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr int formatVersion = 1;
constexpr std::size_t mostFileBytes = std::size_t{1} << 20U;

bool namesFolder(const Param& param, std::string_view text) {
    return std::holds_alternative<AssetParam>(param.type) && !text.empty() && !isBundled(text);
}

/// `..` leads out of where a folder really is, which a symbolic link on the way may hide.
std::string relativeTo(const fs::path& folder, const fs::path& path) {
    std::error_code ignored;
    const fs::path base = absolutePath("", folder);
    const fs::path plain = path.lexically_proximate(base);
    const bool works = !fs::exists(path, ignored) || fs::equivalent(base / plain, path, ignored);
    return (works ? plain : fs::proximate(path, base, ignored)).generic_string();
}

std::string object(const std::vector<std::string>& members) {
    return members.empty() ? "{}" : fmt::format("{{\n    {}\n  }}", fmt::join(members, ",\n    "));
}

std::string textOf(const json& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
}

Result<json> section(const json& document, const char* key) {
    json found = document.value(key, json::object());
    if (!found.is_object()) {
        return badInput("\"{}\" should be an object of names and values.", key);
    }
    return found;
}

Result<void> checkOutline(const json& document) {
    if (const json format = document.value("format", json(formatVersion));
        textOf(format) != std::to_string(formatVersion)) {
        return badInput("it has format {}, and this version of Seedscope reads format {}.",
                        inQuotes(textOf(format)), formatVersion);
    }
    const std::vector<std::string> known = {"format", "generator", "revision", "seed",
                                            "params", "assets",    "goals"};
    for (const auto& [key, value] : document.items()) {
        if (std::ranges::count(known, key) == 0) {
            return badInput("{}", unknownName("key", key, known));
        }
    }
    if (!document.contains("generator")) {
        return badInput("it names no \"generator\". Choose from {}.",
                        listed(namesOf(generators(), &Generator::name)));
    }
    return {};
}

Result<Seed> readSeed(const json& seed) {
    // A larger number has already been rounded by the parser.
    if (!seed.is_string() && !seed.is_number_unsigned()) {
        return badInput("the seed cannot be {}: use a whole number below 2^64, or text in quotes.",
                        inQuotes(seed.dump()));
    }
    return parseSeed(textOf(seed));
}

/// Nothing without goals, so that version 0.2 can read such a file.
std::string goalsMember(const Recipe& recipe) {
    std::vector<std::string> goals;
    for (const auto& [name, goal] : recipe.goals) {
        std::vector<std::string> targets;
        for (const auto& [metric, range] : goal) {
            targets.push_back(fmt::format(R"({}: "{}")", jsonString(metric), toText(range)));
        }
        goals.push_back(fmt::format(R"({{"name": {}, "targets": {{{}}}}})", jsonString(name),
                                    fmt::join(targets, ", ")));
    }
    return goals.empty()
               ? ""
               : fmt::format(",\n  \"goals\": [\n    {}\n  ]", fmt::join(goals, ",\n    "));
}

Result<Goal> readTargets(const json& entry, const Generator& generator) {
    Goal goal;
    for (const auto& [metric, range] : entry.items()) {
        SEEDSCOPE_CHECK(addTarget(goal, generator, metric, textOf(range)));
    }
    return goal;
}

Result<void> readGoals(const json& goals, Recipe& recipe) {
    const auto isGoal = [](const json& goal) {
        return goal.is_object() && goal.size() == 2 && goal.value("name", json()).is_string() &&
               goal.value("targets", json()).is_object();
    };
    if (!goals.is_array() || !std::all_of(goals.begin(), goals.end(), isGoal)) {
        return badInput(R"("goals" should be a list like )"
                        R"([{{"name": "maze-like", "targets": {{"loops": "2..5"}}}}].)");
    }
    for (const json& entry : goals) {
        const std::string name(trimmed(textOf(entry["name"])));
        SEEDSCOPE_TRY(goal, within("goal " + inQuotes(name),
                                   readTargets(entry["targets"], *recipe.generator)));
        if (!recipe.goals.try_emplace(name, goal).second) {
            return badInput("two goals are named {}: rename one.", inQuotes(name));
        }
    }
    return {};
}

} // namespace

std::string toRecipeJson(const Recipe& recipe, const fs::path& folder) {
    std::vector<std::string> params;
    for (const Param& param : recipe.params()) {
        Value value = recipe.values.at(param.key);
        if (const std::string text = toText(value); namesFolder(param, text)) {
            value = relativeTo(folder, text);
        }
        params.push_back(fmt::format("{}: {}", jsonString(param.key), toJson(value)));
    }
    std::vector<std::string> assets;
    assets.reserve(recipe.assetDigests.size());
    for (const auto& [key, digest] : recipe.assetDigests) {
        assets.push_back(fmt::format(R"("{}": "{}")", key, digest));
    }
    // The seed is text because JavaScript and many JSON tools round numbers past 2^53.
    return fmt::format(R"({{
  "format": {},
  "generator": "{}",
  "revision": {},
  "seed": "{}",
  "params": {},
  "assets": {}{}
}}
)",
                       formatVersion, recipe.generator->name, recipe.revision, recipe.seed,
                       object(params), object(assets), goalsMember(recipe));
}

Result<Recipe> parseRecipeJson(std::string_view text, const fs::path& folder) {
    SEEDSCOPE_TRY(document, parseUsersJson(text));
    SEEDSCOPE_CHECK(checkOutline(document));
    SEEDSCOPE_TRY(generator, findGenerator(textOf(document["generator"])));
    Recipe recipe(*generator);
    SEEDSCOPE_CHECK(recipe.setRevision(textOf(document.value("revision", json(recipe.revision)))));
    SEEDSCOPE_TRY(seed, readSeed(document.value("seed", json(recipe.seed))));
    recipe.seed = seed;

    SEEDSCOPE_TRY(params, section(document, "params"));
    for (const auto& [key, value] : params.items()) {
        SEEDSCOPE_TRY(param, generator->param(key));
        if (!value.is_string() && !value.is_number()) {
            return badInput("{} cannot be {}: use {}.", param.key, inQuotes(value.dump()),
                            param.allowed());
        }
        std::string typed(trimmed(textOf(value)));
        if (namesFolder(param, typed)) {
            std::ranges::replace(typed, '\\', '/'); // as typed on Windows
            typed = absolutePath(typed, folder).string();
        }
        SEEDSCOPE_CHECK(recipe.set(key, typed));
    }
    SEEDSCOPE_TRY(assets, section(document, "assets"));
    for (const auto& [key, digest] : assets.items()) {
        SEEDSCOPE_CHECK(recipe.setAssetDigest(key, textOf(digest)));
    }
    SEEDSCOPE_CHECK(readGoals(document.value("goals", json::array()), recipe));
    return recipe;
}

Result<void> saveRecipe(const Recipe& recipe, const fs::path& file) {
    SEEDSCOPE_TRY(unpacked, unpackAssets(recipe, file));
    return writeFile(file, toRecipeJson(unpacked, file.parent_path()));
}

Result<Recipe> loadRecipe(const fs::path& file) {
    SEEDSCOPE_TRY(text, readFile(file, mostFileBytes));
    std::error_code ignored;
    return within(file.string(), parseRecipeJson(text, fs::canonical(file, ignored).parent_path()));
}

} // namespace seedscope
