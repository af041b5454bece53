#include "app/cli/commands.h"

#include "genlib/core/text.h"
#include "netdebug/capture/seed_source.h"

namespace seedscope::cli {
namespace {

void warnOf(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) {
        fmt::print(stderr, "seedscope: warning: {}\n", warning);
    }
}

} // namespace

Result<Recipe> withChanges(Recipe recipe, const SourceOptions& options) {
    if (options.preset) {
        SEEDSCOPE_TRY(
            preset, findNamed(recipe.generator->presets, &Preset::name, *options.preset, "preset"));
        Recipe fresh = Recipe(*recipe.generator, *preset).withSeed(recipe.seed);
        fresh.goals = std::move(recipe.goals);
        recipe = std::move(fresh);
    }
    if (options.seed) {
        if (trimmed(*options.seed).empty()) {
            return badInput("--seed is empty: give a whole number, or any text to be hashed.");
        }
        recipe.seed = parseSeed(*options.seed);
    }
    for (const std::string& assignment : options.assignments) {
        SEEDSCOPE_CHECK(within("--set", recipe.assign(assignment)));
    }
    return recipe;
}

Result<Recipe> openAndWarn(const std::string& source) {
    std::vector<std::string> warnings;
    Result<Recipe> recipe = openRecipe(source, ".", &warnings);
    warnOf(warnings);
    return recipe;
}

Result<Plan> preparePlan(const SourceOptions& options) {
    SEEDSCOPE_TRY(opened, openAndWarn(options.source));
    SEEDSCOPE_TRY(recipe, withChanges(opened, options));
    // Who names another folder may mean other files, but is still told if they are.
    const bool replaced =
        std::exchange(recipe.assetDigests, opened.assetDigests) != opened.assetDigests;
    AssetCache cache;
    Result<Plan> plan = Plan::prepare(
        recipe, cache,
        replaced || options.acceptChangedAssets ? ChangedAssets::Warn : ChangedAssets::Refuse);
    if (plan) {
        warnOf(plan->warnings());
    } else if (plan.error().kind == Failure::ChangedAssets) {
        plan.error().message += " Restore them, or pass --accept-changed-assets.";
    }
    return plan;
}

} // namespace seedscope::cli
