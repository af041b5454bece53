#include "genlib/core/plan.h"

namespace seedscope {
namespace {

Result<void> checkOrder(const Param& param, const Values& values) {
    if (param.notAbove.empty() || values.at(param.key) <= values.at(param.notAbove)) {
        return {};
    }
    return badInput("{0} ({1}) is above {2} ({3}). Lower {0} to {3}, or raise {2} to {1}.",
                    param.key, toText(values.at(param.key)), param.notAbove,
                    toText(values.at(param.notAbove)));
}

} // namespace

Result<Plan> Plan::prepare(const Recipe& recipe, AssetCache& cache, ChangedAssets changedAssets) {
    const Generator& generator = *recipe.generator;
    Plan plan(recipe);
    if (recipe.revision != generator.revision) {
        plan.differences_.push_back(fmt::format(
            "This was made with revision {} of {}, and this is revision {}: the result may differ.",
            recipe.revision, generator.name, generator.revision));
        plan.recipe_.revision = generator.revision;
    }
    for (const Param& param : recipe.params()) {
        // A program may have written to `values` directly, and generators trust their inputs.
        const auto given = recipe.values.find(param.key);
        SEEDSCOPE_TRY(value, param.parse(toText(given == recipe.values.end() ? param.initial()
                                                                             : given->second)));
        plan.recipe_.values[param.key] = std::move(value);
        SEEDSCOPE_CHECK(plan.loadAsset(param, cache, changedAssets));
    }
    plan.inputs_.values = plan.recipe_.values;
    for (const Param& param : generator.params) {
        SEEDSCOPE_CHECK(checkOrder(param, plan.inputs_.values));
    }
    SEEDSCOPE_TRY(runner, generator.prepare(plan.inputs_));
    plan.runner_ = std::move(runner);
    return plan;
}

Result<void> Plan::loadAsset(const Param& param, AssetCache& cache, ChangedAssets changedAssets) {
    const auto* declared = std::get_if<AssetParam>(&param.type);
    if (declared == nullptr) {
        return {};
    }
    const auto& location = std::get<std::string>(recipe_.values.at(param.key));
    SEEDSCOPE_TRY(
        asset, within(param.key, cache.load(*declared->type, location, recipe_.held(param.key))));

    const std::string expected = std::exchange(recipe_.assetDigests[param.key], asset->digest);
    if (!expected.empty() && expected != asset->digest) {
        std::string message =
            fmt::format("The files of {} in {} differ from those that this was made with (digest "
                        "{}, expected {}), so the seed gives another result.",
                        param.key, location, asset->digest, expected);
        if (changedAssets == ChangedAssets::Refuse) {
            return tl::unexpected(Error{Failure::ChangedAssets, std::move(message)});
        }
        differences_.push_back(std::move(message));
    }
    inputs_.assets[param.key] = asset;
    return {};
}

std::vector<std::string> Plan::warnings() const {
    std::vector<std::string> all = differences_;
    for (const auto& [key, asset] : inputs_.assets) {
        all.insert(all.end(), asset->warnings.begin(), asset->warnings.end());
    }
    all.insert(all.end(), inputs_.warnings.begin(), inputs_.warnings.end());
    return all;
}

std::vector<Param> panelParams(const Recipe& recipe, AssetCache& cache) {
    std::vector<Param> params = recipe.params();
    Inputs inputs{.values = recipe.values};
    for (const Param& param : params) {
        if (const auto* declared = std::get_if<AssetParam>(&param.type)) {
            const Result<AssetPointer> asset =
                cache.load(*declared->type, inputs.text(param.key), recipe.held(param.key));
            if (!asset) {
                return params;
            }
            inputs.assets[param.key] = *asset;
        }
    }
    if (recipe.generator->adapt != nullptr) {
        recipe.generator->adapt(params, inputs);
    }
    return params;
}

Result<Artifact> generate(const Recipe& recipe, const RunOptions& options) {
    AssetCache cache;
    SEEDSCOPE_TRY(plan, Plan::prepare(recipe, cache));
    return plan.run(recipe.seed, options);
}

} // namespace seedscope
