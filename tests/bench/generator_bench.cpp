#include "genlib/noise/fractal_noise.h"
#include "tests/bench/timing.h"
#include "tests/support/command_line.h"
#include "tests/support/worlds.h"

#include <libnoise/noise.h>

namespace seedscope::bench {
namespace {

constexpr int side = 1024;

double libnoiseSeconds(double cycles) {
    noise::module::Perlin perlin;
    perlin.SetOctaveCount(6);
    perlin.SetFrequency(cycles / side);
    Raster<float> field(side, side);
    return secondsFor([&] {
        for (const Cell tile : cellsOf(field)) {
            field[tile] = static_cast<float>(perlin.GetValue(tile.x + 0.5, 0, tile.y + 0.5));
        }
        benchmark::DoNotOptimize(field.row(0));
    });
}

/// 1024², 6 octaves, one thread; the argument is cycles across the map.
void noiseBesideLibnoise(benchmark::State& state) {
    constexpr int repeats = 20;
    const auto cycles = static_cast<double>(state.range());
    Seed seed = 0;
    const auto fields = [&] {
        for (int i = 0; i < repeats; ++i) {
            benchmark::DoNotOptimize(
                fractalNoise({side, side}, octavesOf({.step = cycles / side}, ++seed)));
        }
    };
    sideBySide(
        state, [&] { return secondsFor(fields) / repeats; },
        [&] { return libnoiseSeconds(cycles); });
}
BENCHMARK(noiseBesideLibnoise)
    ->Arg(1)
    ->Arg(4)
    ->Arg(16)
    ->Arg(61)
    ->Arg(150)
    ->Arg(300)
    ->Arg(600)
    ->Arg(1024)
    ->Arg(4096)
    ->Apply(inTurns);

/// The real program, its start included, against libnoise's bare noise.
void islandSweepBesideLibnoise(benchmark::State& state) {
    constexpr int seeds = 200;
    const auto sweep = [&] {
        if (test::runCli({"sweep", "island", "--seeds", QString("1..%1").arg(seeds), "--threads",
                          "1", "--set", "width=1024", "--set", "height=1024", "--set",
                          "mask=radial"})
                .status != 0) {
            throw std::runtime_error("the sweep failed");
        }
    };
    sideBySide(state, [&] { return secondsFor(sweep) / seeds; }, [] { return libnoiseSeconds(4); });
}
BENCHMARK(islandSweepBesideLibnoise)->Apply(inTurns);

void generator(benchmark::State& state, const char* name, const test::Assignments& assignments) {
    const Plan plan = test::planOf(name, assignments);
    for (Seed seed = 0; state.KeepRunning(); ++seed) {
        benchmark::DoNotOptimize(test::must(plan.run(seed)));
    }
}

// Each at its usual size and at ten times that.
BENCHMARK_CAPTURE(generator, island_512, "island", {})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(generator, island_1620, "island", {"width=1620", "height=1620"})
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(generator, island_rolling, "island", {"mask=rolling"})
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(generator, streams_12, "streams", {})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(generator, streams_120, "streams", {"stream_count=120"})
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace seedscope::bench
