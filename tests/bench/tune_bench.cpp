#include "genlib/core/parallel.h"
#include "genlib/core/pushing.h"
#include "genlib/explore/tune.h"
#include "genlib/generators/registry.h"
#include "tests/support/test.h"

#include <benchmark/benchmark.h>

namespace seedscope::bench {
namespace {

using test::must;

constexpr int goalsTried = 20;
constexpr int seeds = 500;

Recipe withRandomValues(Recipe recipe, std::span<const Knob> knobs, int count, Random& random) {
    for (int i = 0; i < count; ++i) {
        const Knob& knob = knobs[random.below(knobs.size())];
        setPushing(recipe.values, knob.param(), knob.at(random.below(knob.stops())),
                   recipe.generator->params);
    }
    return recipe;
}

/// Ranges on three metrics that a hidden recipe meets in 98% of its seeds or more, and that `start`
/// meets in under half. So the goal is known to be in reach, and not reached.
Aim hiddenAim(const Trial& start, std::span<const Knob> knobs, const Workbench& bench,
              Random& random) {
    const std::vector<Metric>& metrics = start.recipe().generator->metrics;
    while (true) {
        Trial hidden(withRandomValues(start.recipe(), knobs, 4, random), 1, bench.assets);
        Trial::extend(std::array{&hidden}, 8, bench);
        if (hidden.failures() > 0) {
            continue;
        }
        Trial::extend(std::array{&hidden}, seeds, bench);
        Aim aim;
        while (aim.ranges.size() < 3) {
            const int metric = random.below(metrics.size());
            const Spread spread = hidden.spreadOf(metric);
            const double margin = 3 * spread.deviation + std::abs(spread.mean) / 20;
            aim.ranges[metrics[metric].key] = {spread.mean - margin, spread.mean + margin};
        }
        const Judge judge = must(Judge::of(aim, start));
        if (judge.standing(hidden).share >= 0.98 && judge.standing(start).share < 0.5) {
            return aim;
        }
    }
}

void tuneToHiddenGoals(benchmark::State& state, const char* generator) {
    AssetCache assets;
    const Workbench bench{assets, availableThreads()};
    Trial start(Recipe(*must(findGenerator(generator))), 1, assets);
    Trial::extend(std::array{&start}, seeds, bench);
    std::vector<Knob> knobs;
    std::ranges::copy_if(knobsOf(start.recipe(), assets), std::back_inserter(knobs),
                         isUsuallyTuned);
    Random random(2, generator);
    for ([[maybe_unused]] auto iteration : state) {
        state.PauseTiming();
        const Aim aim = hiddenAim(start, knobs, bench, random);
        state.ResumeTiming();
        const Tuning tuning = must(tune(start.recipe(), aim, knobs, bench));
        state.counters["met"] += tuning.after.met ? 1 : 0;
        state.counters["mean share"] += tuning.after.share / goalsTried;
        state.counters["mean moved"] += static_cast<double>(tuning.changes.size()) / goalsTried;
    }
}

void overGoals(benchmark::internal::Benchmark* benchmark) {
    benchmark->Iterations(goalsTried)->UseRealTime()->Unit(benchmark::kSecond);
}

BENCHMARK_CAPTURE(tuneToHiddenGoals, jigsaw, "jigsaw")->Apply(overGoals);
BENCHMARK_CAPTURE(tuneToHiddenGoals, rooms, "rooms")->Apply(overGoals);
BENCHMARK_CAPTURE(tuneToHiddenGoals, digger, "digger")->Apply(overGoals);
BENCHMARK_CAPTURE(tuneToHiddenGoals, streams, "streams")->Apply(overGoals);
BENCHMARK_CAPTURE(tuneToHiddenGoals, island, "island")->Apply(overGoals);

} // namespace
} // namespace seedscope::bench
