#include "genlib/explore/trial.h"

#include "genlib/core/parallel.h"

#include <cmath>
#include <numeric>

namespace seedscope {

Trial::Trial(Recipe recipe, Seed firstSeed, AssetCache& assets)
    : recipe_(std::move(recipe)), plan_(Plan::prepare(recipe_, assets, ChangedAssets::Warn)),
      firstSeed_(firstSeed) {}

bool Trial::extend(std::span<Trial* const> trials, int seeds, const Workbench& bench) {
    struct Run {
        Trial* trial;
        Seed seed;
        std::vector<double> metrics;
    };
    std::vector<Run> runs;
    for (Trial* trial : trials) {
        for (auto row = std::ssize(trial->rows_); row < seeds; ++row) {
            runs.push_back({trial, trial->firstSeed_ + row});
        }
    }
    parallelFor(bench.threads, static_cast<int>(runs.size()), [&](int i) {
        const Result<Plan>& plan = runs[i].trial->plan_;
        if (plan && !bench.stop.stop_requested()) {
            if (Result<Artifact> made = plan->run(runs[i].seed, {.stop = bench.stop})) {
                runs[i].metrics = std::move(made->metrics);
            }
        }
    });
    if (bench.stop.stop_requested()) {
        return false;
    }
    for (Run& run : runs) {
        run.trial->rows_.push_back(std::move(run.metrics));
    }
    return true;
}

int Trial::failures() const {
    return static_cast<int>(
        std::ranges::count_if(rows_, [](const auto& row) { return row.empty(); }));
}

Spread Trial::spreadOf(std::size_t metric) const {
    std::vector<double> values;
    for (const std::vector<double>& row : rows_) {
        if (!row.empty()) {
            values.push_back(row[metric]);
        }
    }
    if (values.empty()) {
        return {};
    }
    std::ranges::sort(values);
    const auto count = static_cast<double>(values.size());
    // Rounding in the sum could put the mean of equal values beside them.
    const double mean = std::clamp(std::accumulate(values.begin(), values.end(), 0.0) / count,
                                   values.front(), values.back());
    double squares = 0;
    for (const double value : values) {
        squares += (value - mean) * (value - mean);
    }
    const auto at = [&](double share) { return values[std::lround(share * (count - 1))]; };
    return {mean, std::sqrt(squares / count), at(0.05), at(0.25), at(0.5), at(0.75), at(0.95)};
}

std::vector<Trial*> pointersTo(std::span<Trial> trials) {
    std::vector<Trial*> pointers(trials.size());
    std::ranges::transform(trials, pointers.begin(), [](Trial& trial) { return &trial; });
    return pointers;
}

} // namespace seedscope
