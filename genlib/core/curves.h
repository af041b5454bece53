#pragma once

#include "genlib/core/layers.h"

namespace seedscope {

/// One quadratic Bézier segment.
struct Segment {
    Point from;
    Point control;
    Point to;

    /// Holds the whole segment.
    [[nodiscard]] Rect box() const;

    /// Whether some point of the segment is closer to `place` than the root of `squaredDistance`.
    [[nodiscard]] bool comesWithin(Point place, double squaredDistance) const;
};

inline std::size_t segmentCount(const Curve& curve) {
    return curve.points.size() / 2;
}

inline Segment segmentOf(const Curve& curve, std::size_t index) {
    return {curve.points[2 * index], curve.points[2 * index + 1], curve.points[2 * index + 2]};
}

} // namespace seedscope
