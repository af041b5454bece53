#include "netdebug/capture/capture.h"
#include "tests/support/worlds.h"

#include <benchmark/benchmark.h>

namespace seedscope::bench {
namespace {

/// Writes the capture of a seed, or reads it to a depth.
void capturedSeed(benchmark::State& state, const char* generator, const test::Assignments& values,
                  std::optional<CaptureDepth> depth) {
    const test::Folder folder;
    const std::string file = folder.at("a.seedcap");
    const Capture capture{.seed = test::must(captureSeed(test::planOf(generator, values)))};
    test::must(writeCapture(capture, file));
    while (state.KeepRunning()) {
        if (depth) {
            test::must(readCapture(file, *depth));
        } else {
            test::must(writeCapture(capture, file));
        }
    }
    state.counters["kB"] = static_cast<double>(std::filesystem::file_size(file)) / 1000;
}

[[maybe_unused]] const bool registered = [] {
    const std::tuple<const char*, const char*, test::Assignments> seeds[] = {
        {"30_rooms", "jigsaw", {}},
        {"10000_rooms", "jigsaw", {"room_count=10000"}},
        {"island_2048", "island", {"width=2048", "height=2048"}}};
    const std::pair<const char*, std::optional<CaptureDepth>> jobs[] = {
        {"write", {}}, {"read", CaptureDepth::Whole}, {"outline", CaptureDepth::Outline}};
    for (const auto& [name, generator, values] : seeds) {
        for (const auto& [job, depth] : jobs) {
            benchmark::RegisterBenchmark(fmt::format("capturedSeed/{}/{}", name, job).c_str(),
                                         capturedSeed, generator, values, depth)
                ->Unit(benchmark::kMillisecond);
        }
    }
    return true;
}();

} // namespace
} // namespace seedscope::bench
