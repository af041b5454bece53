#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <vector>

namespace seedscope::bench {

inline double secondsFor(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline double percentile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

/// Both return the seconds that one job took. They take turns, so that a busy moment slows both,
/// and the medians are compared.
inline void sideBySide(benchmark::State& state, const std::function<double()>& ours,
                       const std::function<double()>& peer) {
    std::vector<double> ourTimes;
    std::vector<double> peerTimes;
    while (state.KeepRunning()) {
        peerTimes.push_back(peer());
        state.SetIterationTime(ourTimes.emplace_back(ours()));
    }
    state.counters["ours_ms"] = percentile(ourTimes, 0.5) * 1000;
    state.counters["peer_ms"] = percentile(peerTimes, 0.5) * 1000;
    state.counters["times_faster"] = percentile(peerTimes, 0.5) / percentile(ourTimes, 0.5);
}

inline void inTurns(benchmark::internal::Benchmark* benchmark) {
    benchmark->Iterations(7)->UseManualTime()->Unit(benchmark::kMillisecond);
}

} // namespace seedscope::bench
