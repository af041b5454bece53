#include "genlib/explore/shrink.h"
#include "netdebug/capture/capture.h"
#include "tests/support/command_line.h"
#include "tests/support/worlds.h"

#include <benchmark/benchmark.h>

namespace seedscope::bench {
namespace {

using namespace test;

/// The real program, on a folder of 30-room dungeons with a seed each.
void replayFolder(benchmark::State& state) {
    const Folder folder;
    AssetCache cache;
    for (Seed seed = 0; std::cmp_less(seed, state.range(0)); ++seed) {
        const Plan plan = must(Plan::prepare(recipeOf("jigsaw").withSeed(seed), cache));
        must(writeCapture({.seed = must(captureSeed(plan, "unreachable == 0"))},
                          folder.at(QString("%1.seedcap").arg(seed))));
    }
    while (state.KeepRunning()) {
        if (runCli({"replay", ".", "--junit", "report.xml"}, folder.path()).status != 0) {
            state.SkipWithError("the captures did not replay");
        }
    }
    state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(replayFolder)
    ->Arg(1000)
    ->Arg(10000)
    ->Iterations(3)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

void shrinkDungeon(benchmark::State& state) {
    const Plan plan = planOf("jigsaw", {"room_count=150", "base=hub", "locks=2"});
    const Expression where = must(Expression::parse("dead_ends >= 20", *plan.recipe().generator));
    while (state.KeepRunning()) {
        state.counters["steps"] = must(shrink(plan, where)).steps;
    }
}
BENCHMARK(shrinkDungeon)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace seedscope::bench
