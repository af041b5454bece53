// From a probe's bytes to stored chunks, beside two parsers that only parse the same lines.
#include "genlib/core/text.h"
#include "netdebug/diagnosis/alignment.h"
#include "tests/bench/take.h"

#include <benchmark/benchmark.h>
#include <nlohmann/json.hpp>
#include <simdjson.h>

namespace seedscope {
namespace {

constexpr double frameRate = 60;

/// A crowd that walks in curves, at three decimals.
std::string crowd(std::string_view role, int entities, int frames, double lag = 0) {
    std::string text =
        fmt::format(R"({{"type":"hello","v":1,"role":"{0}","name":"{0}","epoch":0}})", role) + '\n';
    for (int frame = 0; frame < frames; ++frame) {
        const double t = frame / frameRate;
        text += fmt::format(R"({{"type":"frame","t":{:.5f},"e":[)", t);
        for (int id = 0; id < entities; ++id) {
            text += fmt::format(R"({{"id":{},"p":[{:.3f},{:.3f}]}},)", id,
                                id % 100 * 20 + 90 * std::sin(0.7 * (t - lag) + id),
                                id * 0.2 + 90 * std::cos(0.4 * (t - lag) + id));
        }
        text.back() = ']';
        text += "}\n";
    }
    return text;
}

void ingest(Trace& trace, std::string_view text) {
    constexpr std::size_t socketRead = std::size_t{256} << 10U;
    protocol::StreamReader reader;
    Trace::Stream stream;
    for (std::size_t at = 0; at < text.size(); at += socketRead) {
        for (protocol::Line& line : reader.read(text.substr(at, socketRead))) {
            trace.write(stream, std::move(line));
        }
    }
}

template <class Read>
void measure(benchmark::State& state, Read read) {
    constexpr int entities = 1000;
    constexpr int frames = 600;
    const std::string text = crowd("server", entities, frames);
    for ([[maybe_unused]] auto iteration : state) {
        read(text);
    }
    state.SetBytesProcessed(state.iterations() * std::ssize(text));
    state.SetItemsProcessed(state.iterations() * entities * frames);
}

void ingestWhole(benchmark::State& state) {
    measure(state, [&](const std::string& text) {
        bench::Take take;
        take.write(text);
        if (!take.recorder->finish() || take.skippedLines()) {
            state.SkipWithError("not all was recorded");
        }
    });
}

void ingestPeerNlohmann(benchmark::State& state) {
    measure(state, [](const std::string& text) {
        for (const std::string_view line : split(trimmed(text), '\n')) {
            benchmark::DoNotOptimize(nlohmann::json::parse(line));
        }
    });
}

void ingestPeerSimdjson(benchmark::State& state) {
    simdjson::dom::parser parser;
    measure(state, [&](const std::string& text) {
        for (const std::string_view line : split(trimmed(text), '\n')) {
            benchmark::DoNotOptimize(parser.parse(line.data(), line.size()).value());
        }
    });
}

void ingestLagFit(benchmark::State& state) {
    constexpr int frames = 240;
    Trace trace;
    ingest(trace, crowd("server", static_cast<int>(state.range()), frames));
    ingest(trace, crowd("client", static_cast<int>(state.range()), frames, 0.15));
    for ([[maybe_unused]] auto iteration : state) {
        const auto alignment =
            align(trace.peers().begin()->second, trace.peers().rbegin()->second, "");
        state.counters["lag"] = alignment.value().lag(protocol::Mode::Interpolated).value();
    }
}

BENCHMARK(ingestWhole)
    ->Name("ingest/seedscope")
    ->MeasureProcessCPUTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(ingestPeerNlohmann)->Name("ingest/nlohmann-parse-only")->Unit(benchmark::kMillisecond);
BENCHMARK(ingestPeerSimdjson)->Name("ingest/simdjson-parse-only")->Unit(benchmark::kMillisecond);
BENCHMARK(ingestLagFit)
    ->Name("ingest/lag-fit")
    ->Arg(100)
    ->Arg(10'000)
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace seedscope
