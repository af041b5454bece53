#pragma once

#include "genlib/core/recipe.h"

namespace seedscope {

enum class ChangedAssets {
    Refuse, ///< Assets that differ from those the recipe was made with are an error.
    Warn,
};

/// A recipe that has been checked and had its assets loaded, ready for any number of seeds.
class Plan {
public:
    static Result<Plan> prepare(const Recipe& recipe, AssetCache& cache,
                                ChangedAssets changedAssets = ChangedAssets::Refuse);

    [[nodiscard]] Result<Artifact> run(Seed seed, const RunOptions& options = {}) const {
        return runner_(seed, options);
    }

    /// The recipe as it runs here, with today's revision and asset digests: the one to save.
    [[nodiscard]] const Recipe& recipe() const { return recipe_; }
    [[nodiscard]] const Inputs& inputs() const { return inputs_; }

    /// Why the result may differ from what the recipe's author saw.
    [[nodiscard]] const std::vector<std::string>& differences() const { return differences_; }

    /// The differences, and what the assets have to say about themselves.
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    explicit Plan(Recipe recipe) : recipe_(std::move(recipe)) {}

    Result<void> loadAsset(const Param& param, AssetCache& cache, ChangedAssets changedAssets);

    Recipe recipe_;
    Inputs inputs_;
    Runner runner_;
    std::vector<std::string> differences_;
};

/// The parameters worth showing with the recipe's assets, even if the recipe cannot run.
std::vector<Param> panelParams(const Recipe& recipe, AssetCache& cache);

/// Prepares the recipe and runs its own seed.
Result<Artifact> generate(const Recipe& recipe, const RunOptions& options = {});

} // namespace seedscope
