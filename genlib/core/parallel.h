#pragma once

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace seedscope {

inline int availableThreads() {
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

/// Calls `work(i)` for each `i` below `count`, in any order, on at most `threads` threads of which
/// the caller's is one.
template <class Work>
void parallelFor(int threads, int count, const Work& work) {
    std::atomic<int> next = 0;
    const auto drain = [&] {
        for (int i = next++; i < count; i = next++) {
            work(i);
        }
    };
    std::vector<std::jthread> others;
    for (int i = 1; i < std::min(threads, count); ++i) {
        others.emplace_back(drain);
    }
    drain();
}

} // namespace seedscope
