#pragma once

#include "genlib/core/random.h"
#include "netdebug/sandbox/game/entity.h"
#include "netdebug/sandbox/game/route.h"

namespace seedscope::sandbox {

/// A bot's hand on the stick: it walks to a far tile, rests, and picks another.
class Pilot {
public:
    Pilot(const GridLayer& tiles, Seed seed) : tiles_(&tiles), random_(seed, "pilot") {}

    Command steer(Point position, double now);

    /// Nothing while it rests.
    [[nodiscard]] const std::optional<Route>& route() const { return route_; }

private:
    const GridLayer* tiles_;
    Random random_;
    std::optional<Route> route_;
    double restsUntil_ = 0;
};

} // namespace seedscope::sandbox
