#include "netdebug/sandbox/game/pilot.h"

#include "netdebug/sandbox/game/movement.h"

namespace seedscope::sandbox {
namespace {

constexpr int longestWalk = 60;

} // namespace

Command Pilot::steer(Point position, double now) {
    const Cell here = cellAt(position);
    // A correction may also have carried it off the route.
    if (route_ && route_->stepsFrom(here).value_or(0) == 0) {
        route_.reset();
        restsUntil_ = now + random_.uniform(0.4, 1.4);
    }
    if (!route_) {
        if (now < restsUntil_) {
            return {};
        }
        const Route around(*tiles_, here, longestWalk);
        const auto distant = around.reached().subspan(around.reached().size() / 3);
        route_.emplace(*tiles_, distant[random_.below(distant.size())], longestWalk);
    }
    const Point ahead = (route_->waypoint(position) - position) * Command::fullTilt;
    const Point tilt = towards({}, ahead * 2, Command::fullTilt);
    return {static_cast<std::int8_t>(tilt.x), static_cast<std::int8_t>(tilt.y)};
}

} // namespace seedscope::sandbox
