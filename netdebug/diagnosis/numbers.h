#pragma once

#include "netdebug/protocol/vec3.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <numeric>
#include <span>
#include <vector>

namespace seedscope {

inline constexpr double never = std::numeric_limits<double>::infinity();

inline double dot(const Vec3& a, const Vec3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline double length(const Vec3& a) {
    return std::sqrt(dot(a, a));
}

/// Of length 1, or nothing at all for nothing.
inline Vec3 direction(const Vec3& a) {
    return a == Vec3{} ? a : a * (1 / length(a));
}

inline double cosine(const Vec3& a, const Vec3& b) {
    return dot(direction(a), direction(b));
}

/// The value that `share` of the others lie below. 0 if there are none.
inline double quantile(std::vector<double> values, double share) {
    if (values.empty()) {
        return 0;
    }
    const auto place = values.begin() + std::lround(share * double(values.size() - 1));
    std::ranges::nth_element(values, place);
    return *place;
}

inline double median(std::vector<double> values) {
    return quantile(std::move(values), 0.5);
}

template <class Items, class Read>
double medianOf(const Items& items, Read read) {
    std::vector<double> values;
    values.reserve(std::size(items));
    for (const auto& item : items) {
        values.push_back(std::invoke(read, item));
    }
    return median(std::move(values));
}

struct Interval {
    double from = 0;
    double to = 0;

    [[nodiscard]] double seconds() const { return to - from; }
    [[nodiscard]] bool holds(double t) const { return t >= from && t <= to; }
    [[nodiscard]] bool meets(const Interval& other) const {
        return from <= other.to && other.from <= to;
    }
};

template <class Item>
struct Stretch {
    std::span<const Item> items;
    double score = 0;
};

/// The unbroken run of items whose votes have the highest sum: where a fault began and ended.
template <class Item, class Vote>
Stretch<Item> bestStretch(const std::vector<Item>& items, Vote vote) {
    Stretch<Item> best;
    double score = 0;
    std::size_t first = 0;
    for (std::size_t i = 0; i < items.size(); ++i) {
        score += vote(items[i]);
        if (score <= 0) {
            score = 0;
            first = i + 1;
        } else if (score > best.score) {
            best = {std::span(items).subspan(first, i + 1 - first), score};
        }
    }
    return best;
}

} // namespace seedscope
