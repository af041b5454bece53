#include "tests/bench/timing.h"
#include "tests/support/worlds.h"

#include <QProcess>

#include <malloc.h>

namespace seedscope::bench {
namespace {

/// One of the npm peers, in a Node that keeps running.
class Peer {
public:
    explicit Peer(QByteArray job) : job_(std::move(job)) {
        node_.setEnvironment(QProcess::systemEnvironment()
                             << "NODE_PATH=" SEEDSCOPE_BIN_DIR "/../peers/node_modules");
        node_.setProcessChannelMode(QProcess::ForwardedErrorChannel);
        node_.start("node", {SEEDSCOPE_SOURCE_DIR "/tests/bench/peers/peers.js"});
        seconds(); // warms it up
    }
    Peer(const Peer&) = delete;
    Peer& operator=(const Peer&) = delete;

    ~Peer() {
        node_.closeWriteChannel();
        node_.waitForFinished();
    }

    double seconds() {
        node_.write(job_ + '\n');
        const double answer =
            node_.waitForReadyRead(120000) ? node_.readLine().trimmed().toDouble() : 0;
        if (answer <= 0) {
            throw std::runtime_error("the npm peers did not answer; ./dev bench installs them");
        }
        return answer;
    }

private:
    QByteArray job_;
    QProcess node_;
};

/// Tiles, spawns and the check that all can be walked to are included.
void besideNpm(benchmark::State& state, const char* generator, const test::Assignments& assignments,
               const char* job) {
    constexpr int repeats = 500;
    const Plan plan = test::planOf(generator, assignments);
    Peer peer(job);
    Seed seed = 0;
    const auto dungeons = [&] {
        for (int i = 0; i < repeats; ++i) {
            benchmark::DoNotOptimize(test::must(plan.run(++seed)));
        }
    };
    sideBySide(
        state, [&] { return secondsFor(dungeons) / repeats; }, [&] { return peer.seconds(); });
}

test::Assignments roomsOf(int count) {
    const int side = std::min(static_cast<int>(3 * std::sqrt(count)), 256);
    return {fmt::format("max_width={}", side), fmt::format("max_height={}", side),
            fmt::format("min_rooms={}", count), fmt::format("max_rooms={}", count)};
}

BENCHMARK_CAPTURE(besideNpm, jigsaw_30, "jigsaw", {"room_count=30"}, "dungeon-generator 30")
    ->Apply(inTurns);
BENCHMARK_CAPTURE(besideNpm, jigsaw_100, "jigsaw", {"room_count=100"}, "dungeon-generator 100")
    ->Apply(inTurns);
BENCHMARK_CAPTURE(besideNpm, rooms_30, "rooms", roomsOf(30), "dungeon-generator 30")
    ->Apply(inTurns);
BENCHMARK_CAPTURE(besideNpm, rooms_100, "rooms", roomsOf(100), "dungeon-generator 100")
    ->Apply(inTurns);
BENCHMARK_CAPTURE(besideNpm, digger_80x50, "digger", {}, "rot-js 80 50")->Apply(inTurns);
BENCHMARK_CAPTURE(besideNpm, digger_200x200, "digger", {"width=200", "height=200"},
                  "rot-js 200 200")
    ->Apply(inTurns);

/// The argument is the number of rooms. Each figure should stay level as that grows.
void perRoom(benchmark::State& state, const std::string& generator) {
    const auto rooms = static_cast<int>(state.range());
    const Plan plan = test::planOf(
        generator, generator == "rooms" ? roomsOf(rooms)
                                        : test::Assignments{fmt::format("room_count={}", rooms)});
    double bytes = 0;
    for (Seed seed = 0; state.KeepRunning(); ++seed) {
        const auto allocated = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
        state.PauseTiming();
        const std::size_t before = allocated();
        state.ResumeTiming();
        const Artifact dungeon = test::must(plan.run(seed));
        state.PauseTiming();
        bytes += static_cast<double>(allocated() - before);
        state.ResumeTiming();
    }
    using benchmark::Counter;
    state.counters["time_a_room"] =
        Counter(rooms, Counter::kIsIterationInvariantRate | Counter::kInvert);
    state.counters["result_bytes_a_room"] = Counter(bytes / rooms, Counter::kAvgIterations);
}
BENCHMARK_CAPTURE(perRoom, jigsaw, "jigsaw")
    ->Arg(100)
    ->Arg(1000)
    ->Arg(10000)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(perRoom, rooms, "rooms")
    ->Arg(100)
    ->Arg(1000)
    ->Arg(10000)
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace seedscope::bench
