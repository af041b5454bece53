#include "genlib/core/parallel.h"
#include "genlib/explore/sweep.h"
#include "tests/bench/timing.h"
#include "tests/support/worlds.h"

#include <QProcess>

namespace seedscope::bench {
namespace {

struct SweepCost {
    double seconds = 0;
    double peakMegabytes = 0;
};

/// Of the real command, from its start to its end.
SweepCost costOf(const QString& generator, std::int64_t seeds, const QString& options) {
    const test::Folder folder;
    QProcess process;
    process.setWorkingDirectory(folder.path());
    process.setStandardOutputFile(QProcess::nullDevice());
    process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    SweepCost cost;
    cost.seconds = secondsFor([&] {
        process.start(
            test::program("seedscope"),
            QProcess::splitCommand(
                QString("sweep %1 --seeds 1..%2 %3").arg(generator).arg(seeds).arg(options)));
        // A child's `ru_maxrss` would begin at this program's own.
        while (!process.waitForFinished(100) && process.state() != QProcess::NotRunning) {
            const QString status =
                test::bytesOf(QString("/proc/%1/status").arg(process.processId()));
            const double kilobytes = status.section("VmHWM:", 1).section("kB", 0, 0).toDouble();
            cost.peakMegabytes = std::max(cost.peakMegabytes, kilobytes / 1024);
        }
    });
    if (process.error() == QProcess::FailedToStart ||
        process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) {
        throw std::runtime_error("seedscope sweep failed");
    }
    return cost;
}

void once(benchmark::internal::Benchmark* benchmark) {
    benchmark->Iterations(1)->UseManualTime()->Unit(benchmark::kSecond);
}

/// The argument is the number of 30-room dungeons. Each is checked, written and listed as a match.
void sweepDungeons(benchmark::State& state) {
    while (state.KeepRunning()) {
        const SweepCost cost = costOf(
            "jigsaw", state.range(),
            "--set room_count=30 --assert unreachable==0 --where room_count==30 -o all.csv --json");
        state.SetIterationTime(cost.seconds);
        state.counters["peak_MiB"] = cost.peakMegabytes;
    }
}
BENCHMARK(sweepDungeons)->Arg(100000)->Arg(1000000)->Apply(once);

/// The peer only generates, on as many threads, in a program that is already running.
void sweepBesideBareGeneration(benchmark::State& state, const char* generator, int seeds,
                               const char* options) {
    const Plan plan = test::planOf(generator);
    const auto bare = [&] {
        parallelFor(availableThreads(), seeds,
                    [&](int i) { benchmark::DoNotOptimize(plan.run(i + 1)); });
    };
    sideBySide(
        state, [&] { return costOf(generator, seeds, options).seconds; },
        [&] { return secondsFor(bare); });
    state.counters["percent_over"] = 100 * (1 / state.counters["times_faster"] - 1);
}
BENCHMARK_CAPTURE(sweepBesideBareGeneration, jigsaw, "jigsaw", 50000, "")->Apply(inTurns);
BENCHMARK_CAPTURE(sweepBesideBareGeneration, jigsaw_csv, "jigsaw", 50000, "-o all.csv")
    ->Apply(inTurns);
BENCHMARK_CAPTURE(sweepBesideBareGeneration, jigsaw_where, "jigsaw", 50000,
                  "--where dead_ends>8&&loops<2")
    ->Apply(inTurns);
BENCHMARK_CAPTURE(sweepBesideBareGeneration, jigsaw_where_csv, "jigsaw", 50000,
                  "--where dead_ends>8&&loops<2 -o all.csv")
    ->Apply(inTurns);
BENCHMARK_CAPTURE(sweepBesideBareGeneration, streams_csv, "streams", 100000, "-o all.csv")
    ->Apply(inTurns);

/// The argument is the number of threads.
void sweepThreads(benchmark::State& state) {
    constexpr int seeds = 100000;
    while (state.KeepRunning()) {
        const SweepCost cost =
            costOf("jigsaw", seeds, QString("-o all.csv --threads %1").arg(state.range()));
        state.SetIterationTime(cost.seconds);
        state.counters["seeds_a_second"] = seeds / cost.seconds;
        state.counters["peak_MiB"] = cost.peakMegabytes;
    }
}
BENCHMARK(sweepThreads)->RangeMultiplier(2)->Range(1, 64)->Apply(once);

/// Until the first row is handed over and the workers have gone. The argument is their number.
void sweepFirstRow(benchmark::State& state) {
    const Plan plan = test::planOf("jigsaw");
    while (state.KeepRunning()) {
        sweep(plan, {1, 1000000}, static_cast<int>(state.range()),
              [](const SweepRow&) { return false; });
    }
}
BENCHMARK(sweepFirstRow)->Arg(2)->UseRealTime()->Unit(benchmark::kMillisecond);

} // namespace
} // namespace seedscope::bench
