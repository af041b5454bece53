#pragma once

#include <QString>

#include <algorithm>

namespace seedscope {

/// In seconds, with both ends in it.
struct TimeRange {
    double from = 0;
    double to = 0;

    [[nodiscard]] double length() const { return to - from; }
    [[nodiscard]] double middle() const { return (from + to) / 2; }
    [[nodiscard]] bool contains(double t) const { return from <= t && t <= to; }
    [[nodiscard]] bool overlaps(TimeRange other) const {
        return from <= other.to && other.from <= to;
    }
    [[nodiscard]] double nearest(double t) const { return std::max(from, std::min(t, to)); }
    [[nodiscard]] TimeRange padded(double by) const { return {from - by, to + by}; }
    [[nodiscard]] TimeRange shifted(double by) const { return {from + by, to + by}; }
    [[nodiscard]] TimeRange cutTo(TimeRange outer) const {
        return {outer.nearest(from), outer.nearest(to)};
    }

    friend bool operator==(const TimeRange&, const TimeRange&) = default;
};

/// Lays a range of time along a row of pixels.
struct TimeScale {
    TimeRange range;
    double left = 0;
    double width = 1;

    [[nodiscard]] double secondsPerPixel() const { return range.length() / width; }
    [[nodiscard]] double timeAt(double x) const {
        return range.from + (x - left) * secondsPerPixel();
    }
    /// Times far out of view stop just outside it, where painting them is still exact.
    [[nodiscard]] double x(double t) const {
        return left + std::clamp((t - range.from) / secondsPerPixel(), -width, 2 * width);
    }
};

/// Seconds on a peer's own clock, as findings and the protocol give them: "12.3 s".
QString timeText(double seconds, int decimals = 1);

/// "4.2 – 15.0 s", or one time if both ends read the same.
QString rangeText(TimeRange range);

/// "169 ms", "4.2 s" or "1 h 5 min".
QString durationText(double seconds);

} // namespace seedscope
