#include "netdebug/incident/clipper.h"
#include "netdebug/incident/surroundings.h"
#include "tests/bench/take.h"
#include "tests/bench/timing.h"
#include "tests/support/test.h"

namespace seedscope::bench {
namespace {

/// The steps of `seedscope clip`. The studio and `record --capture-on` take only the last.
void clip(benchmark::State& state) {
    constexpr int entities = 1000;
    constexpr PeerId server = 1;
    const auto seconds = static_cast<int>(state.range(0));
    const TimeSpan range{seconds - 50.0, seconds - 20.0};
    Take take;
    recordPair(take, entities, seconds);
    const std::filesystem::path file = take.folder.filePath("clip.seedcap").toStdString();
    for ([[maybe_unused]] auto iteration : state) {
        OpenedRun run;
        Monitor monitor;
        state.counters["open_s"] = secondsFor([&] { run = test::must(openRun({&take.file, 1})); });
        state.counters["diagnose_s"] =
            secondsFor([&] { monitor = test::must(diagnoseAround(run, server, range)); });
        state.counters["write_s"] = secondsFor([&] {
            test::must(Clipper(*run.trace, monitor, run.store, server).write({}, range, {}, file));
        });
        state.counters["MB"] = static_cast<double>(file_size(file)) / 1e6;
    }
}

BENCHMARK(clip)
    ->Name("clip")
    ->ArgName("seconds")
    ->Arg(120)
    ->Arg(1200)
    ->Iterations(1)
    ->MeasureProcessCPUTime()
    ->Unit(benchmark::kSecond);

} // namespace
} // namespace seedscope::bench
