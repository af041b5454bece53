#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

namespace seedscope {

using Seed = std::uint64_t;

/// A whole number that fits 64 unsigned bits is itself; any other text is hashed.
Seed parseSeed(std::string_view text);

/// A PCG32 generator. The standard library's distributions differ between implementations, so
/// every draw that reaches a result is defined here.
class Random {
public:
    /// Each stage of a generator names its own stream, so that drawing more in one stage does not
    /// move the others. `index` tells apart the many streams of one stage.
    Random(Seed seed, std::string_view stream, std::int64_t index = 0);

    std::uint32_t next() {
        const std::uint64_t old = state_;
        state_ = old * 6364136223846793005ULL + increment_;
        const auto mixed = static_cast<std::uint32_t>(((old >> 18U) ^ old) >> 27U);
        return std::rotr(mixed, static_cast<int>(old >> 59U));
    }

    /// From 0 to `count` - 1. The bias, under count / 2^32, is far below what a sweep can see.
    int below(std::size_t count) {
        return static_cast<int>((std::uint64_t{next()} * count) >> 32U);
    }

    /// Includes both ends.
    int between(int least, int most) { return least + below(most - least + 1); }

    /// At least 0 and below 1.
    double unit() { return next() * 0x1p-32; }

    double uniform(double from, double to) { return from + (to - from) * unit(); }

    bool chance(double share) { return unit() < share; }

    /// One of the items, in proportion to `weightOf`; null if all weigh nothing.
    template <class Items, class WeightOf>
    const typename Items::value_type* weighted(const Items& items, const WeightOf& weightOf) {
        double left = 0;
        for (const auto& item : items) {
            left += weightOf(item);
        }
        left *= unit();
        const typename Items::value_type* chosen = nullptr;
        for (auto item = items.begin(); item != items.end() && left >= 0; ++item) {
            if (const double weight = weightOf(*item); weight > 0) {
                chosen = &*item;
                left -= weight;
            }
        }
        return chosen;
    }

    template <class T>
    void shuffle(std::span<T> items) {
        for (std::size_t left = items.size(); left > 1; --left) {
            std::swap(items[left - 1], items[below(left)]);
        }
    }

private:
    std::uint64_t state_;
    std::uint64_t increment_;
};

} // namespace seedscope
