// From a probe's bytes to stored chunks, beside two parsers that only parse the same lines.
#include "genlib/core/text.h"
#include "tests/bench/crowds.h"
#include "tests/bench/take.h"

#include <benchmark/benchmark.h>
#include <nlohmann/json.hpp>
#include <simdjson.h>

namespace seedscope {
namespace {

/// A crowd that walks in curves, at three decimals.
std::string crowd(int entities, int frames) {
    std::string text = bench::helloOf("server");
    for (int frame = 0; frame < frames; ++frame) {
        const double t = static_cast<double>(frame) / bench::frameRate;
        text += fmt::format(R"({{"type":"frame","t":{:.5f},"e":[)", t);
        for (int id = 0; id < entities; ++id) {
            text += fmt::format(R"({{"id":{},"p":[{:.3f},{:.3f}]}},)", id,
                                id % 100 * 20 + 90 * std::sin(0.7 * t + id),
                                id * 0.2 + 90 * std::cos(0.4 * t + id));
        }
        text.back() = ']';
        text += "}\n";
    }
    return text;
}

template <class Read>
void measure(benchmark::State& state, Read read) {
    constexpr int entities = 1000;
    constexpr int frames = 600;
    const std::string text = crowd(entities, frames);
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

BENCHMARK(ingestWhole)
    ->Name("ingest/seedscope")
    ->MeasureProcessCPUTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(ingestPeerNlohmann)->Name("ingest/nlohmann-parse-only")->Unit(benchmark::kMillisecond);
BENCHMARK(ingestPeerSimdjson)->Name("ingest/simdjson-parse-only")->Unit(benchmark::kMillisecond);

} // namespace
} // namespace seedscope
