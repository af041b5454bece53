#include "netdebug/diagnosis/align/lag_track.h"

namespace seedscope {
namespace {

constexpr std::size_t neighbours = 3;
constexpr double leastLeap = 0.12;
constexpr double leapReach = 0.75;

} // namespace

void LagTrack::add(const ShiftFit& fit) {
    if (!empty() && fit.t <= knots_.back().t) {
        return;
    }
    straight_ =
        fit.straight &&
        (empty() || (straight_ && distance(*fit.straight, *newest_.straight) < fit.speed / 4));
    newest_ = fit;
    knots_.push_back({fit.t, fit.shift, fit.shift, fit.speed});
    speed_ =
        medianOf(std::span(knots_).last(std::min<std::size_t>(knots_.size(), 15)), &Knot::speed);
    // As many neighbours on each side, or a lag that drifts would be bent at the ends.
    for (std::size_t reach = 1; reach <= neighbours && 2 * reach < knots_.size(); ++reach) {
        const auto around = std::span(knots_).last(2 * reach + 1);
        around[reach].shift = medianOf(around, &Knot::fitted);
    }
}

double LagTrack::shiftAt(double clientTime) const {
    const auto next = std::ranges::upper_bound(knots_, clientTime, {}, &Knot::t);
    if (next == knots_.begin() || next == knots_.end()) {
        return (next == knots_.end() ? knots_.back() : knots_.front()).shift;
    }
    const Knot& last = *std::prev(next);
    return std::lerp(last.shift, next->shift, (clientTime - last.t) / (next->t - last.t));
}

std::vector<Interval> LagTrack::leaps(const Interval& clientTimes) const {
    std::vector<Interval> leaps;
    auto knot = std::ranges::lower_bound(knots_, clientTimes.from - 2, {}, &Knot::t);
    for (; knot != knots_.end() && knot + 1 != knots_.end() && knot->t < clientTimes.to; ++knot) {
        const Knot& next = knot[1];
        if (std::abs(next.shift - knot->shift) > leastLeap) {
            const double end = next.t + std::max(knot->shift, next.shift) + leapReach;
            leaps.push_back({std::max(knot->serverTime() - leapReach, end - 4), end});
        }
    }
    return leaps;
}

double LagTrack::shiftAtServerTime(double serverTime) const {
    double shift = knots_.back().shift;
    for (int round = 0; round < 3; ++round) {
        shift = shiftAt(serverTime - shift);
    }
    return shift;
}

} // namespace seedscope
