// A server and a client, each with its probe, into the real `seedscope record` over sockets.
#include "netdebug/sdk/seedscope_probe.h"
#include "tests/bench/crowds.h"
#include "tests/support/command_line.h"

#include <QTemporaryDir>

#include <benchmark/benchmark.h>

#include <sys/resource.h>

namespace seedscope::bench {
namespace {

double processorSecondsOfChildren() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

void twoCrowds(benchmark::State& state) {
    using namespace std::chrono_literals;
    constexpr int seconds = 10;
    const QTemporaryDir folder;
    std::array<probe::Probe, 2> probes;
    const auto address = [](probe::Probe& probe, const probe::Options& options) {
        return QString("127.0.0.1:%1").arg(probe.listen(options, {.port = 0}).port);
    };
    const double processorBefore = processorSecondsOfChildren();
    QProcess recorder;
    recorder.start(test::program("seedscope"),
                   {"record", "--json", "-o", folder.filePath("run.seedcap"), "--attach",
                    address(probes[0], {.role = probe::Role::Server, .name = "server"}), "--attach",
                    address(probes[1], {.name = "p1"})});
    for (QByteArray news; news.count("is connected") < 2 && !recorder.waitForFinished(50);) {
        news += recorder.readAllStandardError();
    }
    Walkers walkers(10'000);
    for ([[maybe_unused]] auto iteration : state) {
        const auto start = std::chrono::steady_clock::now();
        for (int number = 0; number < seconds * frameRate; ++number) {
            std::this_thread::sleep_until(start + number * 1'000'000us / frameRate);
            const std::vector<Vec3>& places = walkers.step();
            for (const probe::Probe& probe : probes) {
                auto frame = probe.now().frame();
                for (std::uint32_t id = 0; frame && id < places.size(); ++id) {
                    frame.entity(id, {places[id].x, places[id].y});
                }
            }
        }
    }
    std::this_thread::sleep_for(500ms);
    recorder.terminate();
    recorder.waitForFinished();
    int missing = 2 * seconds * frameRate;
    for (const auto& peer :
         QJsonDocument::fromJson(recorder.readAllStandardOutput())["peers"].toArray()) {
        missing -= peer.toObject()["frames"].toInt();
    }
    state.counters["frames_dropped"] = missing;
    state.counters["recorder_cores"] = (processorSecondsOfChildren() - processorBefore) / seconds;
}

BENCHMARK(twoCrowds)->Name("capture/live-2x10000")->Iterations(1)->Unit(benchmark::kSecond);

} // namespace
} // namespace seedscope::bench
