// A .seedcap beside zstd -3 of the same lines, and how a long one opens and seeks.
#include "genlib/core/text.h"
#include "netdebug/capture/open_trace.h"
#include "tests/bench/crowds.h"
#include "tests/bench/take.h"
#include "tests/bench/timing.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>
#include <zstd.h>

#include <fstream>
#include <malloc.h>
#include <unistd.h>

namespace seedscope::bench {
namespace {

/// Counts what `zstd -3` would write.
class Baseline {
public:
    std::size_t add(std::string_view text, ZSTD_EndDirective then = ZSTD_e_continue) {
        ZSTD_inBuffer in{text.data(), text.size(), 0};
        std::size_t left = 0;
        do {
            ZSTD_outBuffer out{buffer_.data(), buffer_.size(), 0};
            left = ZSTD_compressStream2(context_.get(), &out, &in, then);
            bytes_ += out.pos;
        } while (in.pos < in.size || (then == ZSTD_e_end && left > 0));
        return bytes_;
    }

private:
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
    std::string buffer_ = std::string(ZSTD_CStreamOutSize(), '\0');
    std::size_t bytes_ = 0;
};

/// A live recording commits after each half second of the game.
void size(benchmark::State& state, const Scenario& scenario, bool live) {
    constexpr int longestLive = 300;
    for ([[maybe_unused]] auto iteration : state) {
        Take take;
        Baseline baseline;
        const Script script = scenario.start();
        const int frames =
            frameRate * (live ? std::min(scenario.seconds, longestLive) : scenario.seconds);
        for (int frame = 0; frame < frames; ++frame) {
            const std::string text = (frame == 0 ? helloOf("server") : "") + script(frame);
            baseline.add(text);
            take.write(text);
            if (live && frame % (frameRate / 2) == 0) {
                test::must(take.recorder->flush());
            }
        }
        test::must(take.recorder->finish());
        const auto ours = static_cast<double>(file_size(take.file));
        const auto theirs = static_cast<double>(baseline.add({}, ZSTD_e_end));
        state.counters["ours_kB"] = ours / 1000;
        state.counters["zstd_kB"] = theirs / 1000;
        state.counters["times_smaller"] = theirs / ours;
        if (take.skippedLines()) {
            state.SkipWithError("lines were skipped");
        }
    }
}

/// Of every thread, so that packing and committing count although they run beside the reading.
double processorSecondsFor(const std::function<void()>& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// From bytes to a finished file, beside nlohmann_json only parsing the same lines.
void ingest(benchmark::State& state, const Scenario& scenario) {
    constexpr std::size_t enough = 30'000'000;
    const Script script = scenario.start();
    std::string text = helloOf("server");
    for (int frame = 0; text.size() < enough; ++frame) {
        text += script(frame);
    }
    const auto record = [&] {
        Take take;
        take.write(text);
        if (!take.recorder->finish() || take.skippedLines()) {
            state.SkipWithError("not all was recorded");
        }
    };
    const auto parse = [&] {
        for (const std::string_view line : split(trimmed(text), '\n')) {
            benchmark::DoNotOptimize(nlohmann::json::parse(line));
        }
    };
    sideBySide(
        state, [&] { return processorSecondsFor(record); },
        [&] { return processorSecondsFor(parse); });
}

double residentMegabytes() {
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
}

/// Past the parser, which would take most of the time.
void recordAnHour(Take& take) {
    constexpr int entities = 1000;
    constexpr std::size_t bytesOfEntity = 33;
    const auto rounded = [](double value) {
        return static_cast<double>(static_cast<std::int64_t>(value * 1000)) / 1000;
    };
    take.write(helloOf("server"));
    Walkers walkers(entities);
    for (int number = 0; number < 3600 * frameRate; ++number) {
        protocol::Frame frame{.tick = number};
        frame.entities.reserve(entities);
        for (const Vec3& place : walkers.step()) {
            frame.entities.push_back(
                {{frame.entities.size()}, {rounded(place.x), rounded(place.y)}});
        }
        take.trace.write(take.stream, {number + 2, entities * bytesOfEntity,
                                       protocol::Timed{static_cast<double>(number) / frameRate, "",
                                                       std::move(frame)}});
    }
    test::must(take.recorder->finish());
}

void anHour(benchmark::State& state) {
    Take take;
    recordAnHour(take);
    malloc_trim(0);
    for ([[maybe_unused]] auto iteration : state) {
        std::unique_ptr<Trace> trace;
        state.counters["open_ms"] =
            1000 * secondsFor([&] { trace = openTrace({&take.file, 1}).value(); });
        const FrameStore& frames = *trace->peers().begin()->second.frames("");
        std::mt19937 random(1);
        std::vector<double> seeks;
        double memory = 0;
        while (seeks.size() < 500) {
            const double t =
                frames.lastTime() * static_cast<double>(random()) / std::mt19937::max();
            seeks.push_back(1000 * secondsFor([&] {
                                benchmark::DoNotOptimize(frames.at(t).value().position(999));
                            }));
            memory = std::max(memory, residentMegabytes());
        }
        state.counters["seek_ms"] = percentile(seeks, 0.5);
        state.counters["seek_p99_ms"] = percentile(seeks, 0.99);
        state.counters["memory_MB"] = memory;
        state.counters["file_MB"] = static_cast<double>(file_size(take.file)) / 1e6;
    }
}

[[maybe_unused]] const bool registered = [] {
    for (const bool live : {false, true}) {
        for (const Scenario& scenario : scenarios()) {
            const std::string name =
                fmt::format("capture/{}/{}", live ? "live-size" : "size", scenario.name);
            benchmark::RegisterBenchmark(name.c_str(), size, scenario, live)
                ->Iterations(1)
                ->Unit(benchmark::kSecond);
        }
    }
    for (const Scenario& scenario : scenarios()) {
        if (scenario.timed) {
            benchmark::RegisterBenchmark(("capture/ingest/" + scenario.name).c_str(), ingest,
                                         scenario)
                ->Apply(inTurns);
        }
    }
    return true;
}();

BENCHMARK(anHour)->Name("capture/an-hour-of-1000")->Iterations(1)->Unit(benchmark::kSecond);

} // namespace
} // namespace seedscope::bench
