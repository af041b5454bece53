#include "netdebug/capture/open_trace.h"
#include "netdebug/diagnosis/monitor.h"
#include "tests/bench/crowds.h"
#include "tests/bench/take.h"
#include "tests/bench/timing.h"
#include "tests/support/test.h"

namespace seedscope::bench {
namespace {

constexpr int lagFrames = 9;
constexpr std::size_t wrongEntity = 7;

} // namespace

void recordPair(Take& take, int entities, int seconds) {
    Trace::Stream client;
    take.write(helloOf("server"));
    for (protocol::Line& line : protocol::StreamReader().read(helloOf("client"))) {
        take.trace.write(client, std::move(line));
    }
    Walkers walkers(entities);
    std::optional<Vec3> start;
    for (int number = 0; number < seconds * frameRate; ++number) {
        const std::vector<Vec3>& places = walkers.step();
        start = start.value_or(places[wrongEntity]);
        for (const bool shown : {false, true}) {
            protocol::Frame frame;
            frame.entities.reserve(entities);
            for (Vec3 place : places) {
                if (shown && frame.entities.size() == wrongEntity) {
                    place = mix(*start, place, 1.1);
                }
                frame.entities.push_back(
                    {{frame.entities.size()},
                     {std::round(place.x * 1000) / 1000, std::round(place.y * 1000) / 1000}});
            }
            const double t = static_cast<double>(number + (shown ? lagFrames : 0)) / frameRate;
            take.trace.write(
                shown ? client : take.stream,
                {number + 2, places.size() * 33, protocol::Timed{t, "", std::move(frame)}});
        }
    }
    test::must(take.recorder->finish());
}

namespace {

/// From the file, so unpacking is counted.
void diagnosis(benchmark::State& state) {
    const auto seconds = static_cast<int>(state.range(1));
    Take take;
    recordPair(take, static_cast<int>(state.range(0)), seconds);
    for ([[maybe_unused]] auto iteration : state) {
        const auto trace = openTrace({&take.file, 1}).value();
        Monitor monitor;
        std::vector<double> steps;
        for (bool busy = true; busy;) {
            steps.push_back(secondsFor([&] { busy = monitor.update(*trace); }));
        }
        if (monitor.findings().size() != 1 || monitor.findings()[0].cause != Cause::SpeedMismatch) {
            state.SkipWithError("the planted fault was not the one finding");
        }
        state.counters["times_real_time"] = seconds / std::reduce(steps.begin(), steps.end());
        state.counters["step_p99_ms"] = 1000 * quantile(steps, 0.99);
    }
}

BENCHMARK(diagnosis)
    ->Name("diagnosis")
    ->ArgNames({"entities", "seconds"})
    ->Args({10, 600})
    ->Args({1000, 60})
    ->Args({1000, 600})
    ->Args({10'000, 60})
    ->Iterations(1)
    ->Unit(benchmark::kSecond);

} // namespace
} // namespace seedscope::bench
