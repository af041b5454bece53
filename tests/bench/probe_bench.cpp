// What a frame costs the thread of the game that reports it.
#include "netdebug/sdk/seedscope_probe.h"

#include <benchmark/benchmark.h>

namespace seedscope {
namespace {

using namespace std::chrono_literals;

struct Monster {
    std::uint32_t id = 0;
    float x = 0;
    float y = 0;
    int health = 100;
};

/// Stands in for a studio: reads a probe's stream over loopback and counts the lines.
class Listener {
public:
    explicit Listener(std::uint16_t port) : socket_(::socket(AF_INET, SOCK_STREAM, 0)) {
        auto address = *probe::detail::SocketAddress::of({"127.0.0.1", port});
        connected_ = ::connect(socket_, address.data(), address.size) == 0;
        reader_ = std::jthread([this] {
            std::vector<char> bytes(1U << 16U);
            for (long count = 0; (count = ::recv(socket_, bytes.data(), bytes.size(), 0)) > 0;) {
                lines_ += std::count(bytes.begin(), bytes.begin() + count, '\n');
            }
        });
    }
    ~Listener() {
        ::shutdown(socket_, SHUT_RDWR);
        reader_.join();
        ::close(socket_);
    }

    [[nodiscard]] bool connected() const { return connected_; }

    void awaitLines(long count) const {
        while (lines_ < count) {
            std::this_thread::sleep_for(200us);
        }
    }

private:
    int socket_;
    bool connected_ = false;
    std::atomic<long> lines_ = 0;
    std::jthread reader_;
};

std::vector<Monster> crowd(std::size_t count) {
    std::vector<Monster> monsters(count);
    for (std::uint32_t id = 0; Monster & monster : monsters) {
        monster = {id, id * 0.37F, id * 0.11F};
        ++id;
    }
    return monsters;
}

void reportPositions(const probe::Probe& probe, const std::vector<Monster>& monsters) {
    if (auto frame = probe.now().frame()) {
        for (const Monster& monster : monsters) {
            frame.entity(monster.id, {monster.x, monster.y});
        }
    }
}

void reportDescribed(const probe::Probe& probe, const std::vector<Monster>& monsters) {
    if (auto frame = probe.now().frame()) {
        for (const Monster& monster : monsters) {
            frame.entity(monster.id, {monster.x, monster.y})
                .kind("monster")
                .box(16, 16)
                .prop("hp", monster.health);
        }
    }
}

/// Each frame arrives before the next is timed, so none is dropped, and its buffer comes back
/// from the probe's thread as it does in a game.
void probeFrame(benchmark::State& state, decltype(reportPositions)* report) {
    const std::vector<Monster> monsters = crowd(state.range(0));
    probe::Probe probe;
    const Listener listener(probe.listen({.name = "bench"}, {.port = 0}).port);
    if (!listener.connected()) {
        state.SkipWithError("cannot attach to the probe");
        return;
    }
    long lines = 1;
    listener.awaitLines(lines);
    while (lines < 10) { // Until the buffers have grown.
        report(probe, monsters);
        listener.awaitLines(++lines);
    }
    double seconds = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        const double start = probe.time();
        report(probe, monsters);
        const double spent = probe.time() - start;
        state.SetIterationTime(spent);
        seconds += spent;
        listener.awaitLines(++lines);
    }
    state.counters["ns_per_entity"] = {seconds * 1e9 / monsters.size(),
                                       benchmark::Counter::kAvgIterations};
}

void probeFrameWithNoListener(benchmark::State& state) {
    const std::vector<Monster> monsters = crowd(10'000);
    probe::Probe probe;
    probe.listen({.name = "bench"}, {.port = 0});
    for ([[maybe_unused]] const auto iteration : state) {
        reportDescribed(probe, monsters);
    }
}

void crowds(benchmark::internal::Benchmark* family) {
    family->Arg(1000)->Arg(10'000)->Iterations(300)->UseManualTime();
    family->Unit(benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(probeFrame, positions, reportPositions)->Apply(crowds);
BENCHMARK_CAPTURE(probeFrame, kind_box_prop, reportDescribed)->Apply(crowds);
BENCHMARK(probeFrameWithNoListener);

} // namespace
} // namespace seedscope
