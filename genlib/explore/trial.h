#pragma once

#include "genlib/core/plan.h"

namespace seedscope {

/// What an experiment on recipes may use. No number of threads changes its answer.
struct Workbench {
    AssetCache& assets;
    int threads = 1;
    std::stop_token stop;
};

/// One metric over the seeds that did not fail. All is 0 if there are none.
struct Spread {
    double mean = 0;
    double deviation = 0;
    double low = 0; ///< Nine seeds in ten lie between `low` and `high`.
    double lowerQuartile = 0;
    double median = 0;
    double upperQuartile = 0;
    double high = 0;
};

/// A recipe, and the metrics of as many seeds as have been tried on it.
class Trial {
public:
    /// A recipe that cannot be prepared fails every seed.
    Trial(Recipe recipe, Seed firstSeed, AssetCache& assets);

    /// Brings each up to `seeds`. False if it was stopped, and then they are as they were.
    static bool extend(std::span<Trial* const> trials, int seeds, const Workbench& bench);

    [[nodiscard]] const Recipe& recipe() const { return recipe_; }
    [[nodiscard]] const Result<Plan>& plan() const { return plan_; }

    /// By seed. That of a failed seed is empty.
    [[nodiscard]] const std::vector<std::vector<double>>& rows() const { return rows_; }
    [[nodiscard]] int failures() const;
    [[nodiscard]] Spread spreadOf(std::size_t metric) const;

private:
    Recipe recipe_;
    Result<Plan> plan_;
    Seed firstSeed_;
    std::vector<std::vector<double>> rows_;
};

/// For `Trial::extend`.
std::vector<Trial*> pointersTo(std::span<Trial> trials);

} // namespace seedscope
