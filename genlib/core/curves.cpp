#include "genlib/core/curves.h"

namespace seedscope {
namespace {

/// Halves the segment until its box is too far away or one of its points is near enough. Solving
/// the cubic would need trigonometry, which differs between math libraries.
bool search(const Segment& segment, Point place, double squaredDistance, int halvingsLeft) {
    const Rect box = segment.box();
    const Point nearestInBox = {std::clamp(place.x, box.x, box.x + box.width),
                                std::clamp(place.y, box.y, box.y + box.height)};
    const auto isNear = [&](Point point) {
        return dot(point - place, point - place) < squaredDistance;
    };
    if (!isNear(nearestInBox)) {
        return false;
    }
    const Point first = midpoint(segment.from, segment.control);
    const Point second = midpoint(segment.control, segment.to);
    const Point middle = midpoint(first, second);
    if (isNear(segment.from) || isNear(middle) || isNear(segment.to)) {
        return true;
    }
    return halvingsLeft > 0 &&
           (search({segment.from, first, middle}, place, squaredDistance, halvingsLeft - 1) ||
            search({middle, second, segment.to}, place, squaredDistance, halvingsLeft - 1));
}

} // namespace

Rect Segment::box() const {
    const auto [left, right] = std::minmax({from.x, control.x, to.x});
    const auto [top, bottom] = std::minmax({from.y, control.y, to.y});
    return {left, top, right - left, bottom - top};
}

bool Segment::comesWithin(Point place, double squaredDistance) const {
    constexpr int mostHalvings = 12;
    return search(*this, place, squaredDistance, mostHalvings);
}

} // namespace seedscope
