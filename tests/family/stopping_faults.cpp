#include "tests/family/plot.h"

#include <algorithm>
#include <numbers>

namespace seedscope::family {
namespace {

using enum Measure;

/// Runs on with its last velocity whenever the server's entity stops. False with too few stops.
bool runOn(Plot& plot, int index, double longest) {
    Physics& physics = plot.physics(index);
    const std::vector<Stop> stops = plot.stops(index);
    for (const Stop& stop : stops) {
        const int end = std::min(stop.to, stop.from + plot.style.ticksIn(longest));
        std::fill(&physics.walk[stop.from], &physics.walk[end], stop.step);
        plot.replica(index).resyncs.push_back(end);
    }
    return stops.size() >= 2;
}

template <Actors (Plot::*Choose)()>
bool runningOn(Plot& plot) {
    const Actors actors = (plot.*Choose)();
    const double longest = oneOf(plot.random, {0.6, 9.0, 9.0});
    for (const int index : actors) {
        if (!runOn(plot, index, longest) && index == actors[0]) {
            return false;
        }
    }
    return plot.report(actors, Largest, 0.5);
}

/// The old velocity carries it off, and its position is put right again and again.
bool vibrating(Plot& plot) {
    const Actors actors = plot.oneOrKind();
    const double period = plot.random.uniform(0.1, 0.35) * plot.style.tickRate;
    for (const int index : actors) {
        plot.replica(index).distort = [stops = plot.stops(index), period,
                                       rate = plot.style.tickRate](double tick, Shown& shown) {
            for (const Stop& stop : stops) {
                if (tick >= stop.from && tick < stop.to) {
                    shown.p = shown.p + stop.step * std::fmod(tick - stop.from, period);
                    shown.v = stop.step * rate;
                }
            }
        };
    }
    return plot.report(actors, Largest, 0.4);
}

/// The old velocity and a pull towards the true place take turns.
bool swaying(Plot& plot) {
    const Actors actors = plot.oneOrKind();
    const double period = plot.random.uniform(0.15, 0.45) * plot.style.tickRate;
    for (const int index : actors) {
        plot.replica(index).distort = [stops = plot.stops(index), period](double tick,
                                                                          Shown& shown) {
            for (const Stop& stop : stops) {
                if (tick >= stop.from && tick < stop.to) {
                    shown.p =
                        shown.p + stop.step * std::abs(std::remainder(tick - stop.from, period));
                }
            }
        };
    }
    return plot.report(actors, Largest, 0.4);
}

/// The message that it has come to rest for good is lost.
bool runaway(Plot& plot) {
    const Actors actors = plot.one();
    for (const int index : actors) {
        Physics& own = plot.physics(index);
        Physics& server = plot.actor(index).physics;
        const int tick = plot.tickBetween(0.5, 0.85);
        const Vec3 step{own.walk[tick - 1].x, own.walk[tick - 1].y, 0};
        std::fill(server.walk.begin() + tick, server.walk.end(), Vec3{});
        std::fill(server.push.begin() + tick, server.push.end(), Vec3{});
        own = server;
        std::fill(own.walk.begin() + tick, own.walk.end(), step);
        plot.actor(index).move();
    }
    return plot.report(actors, Largest, 1);
}

/// While the server's entity stands, the client's takes `stepAt(its last step, seconds since)`.
template <class StepAt>
bool restless(Plot& plot, const StepAt& stepAt) {
    const Actors actors = plot.one();
    if (actors.empty()) {
        return false;
    }
    std::vector<Vec3>& walk = plot.physics(actors[0]).walk;
    const std::vector<Stop> stops = plot.stops(actors[0]);
    for (const Stop& stop : stops) {
        for (int tick = stop.from; tick < stop.to; ++tick) {
            walk[tick] = stepAt(stop.step, (tick - stop.from) * plot.style.dt());
        }
        glideBack(plot, actors[0], stop.to);
    }
    return stops.size() >= 2 && plot.report(actors, Largest, 1);
}

/// The last velocity that was sent is one from the middle of braking.
bool creeping(Plot& plot) {
    const double share = plot.random.uniform(0.3, 0.6);
    return restless(plot, [=](const Vec3& step, double) { return step * share; });
}

/// It keeps a rate of turn as well as its speed.
bool circling(Plot& plot) {
    const double rate = anyRatio(plot.random, 1.2, 2) * oneOf(plot.random, {-1.5, 1.5});
    return restless(plot, [=](const Vec3& step, double time) { return turned(step, rate * time); });
}

/// It never brakes, so it overshoots its goal and turns back, again and again.
bool hunting(Plot& plot) {
    const double rate = 2 * std::numbers::pi / plot.random.uniform(0.45, 0.8);
    return restless(plot, [=](const Vec3& step, double time) {
        return step * std::copysign(1.0, std::cos(rate * time));
    });
}

/// At rest its falling speed is never cleared, so it sinks until each update lifts it again.
bool sinking(Plot& plot) {
    const Actors actors = plot.one();
    const double period = plot.random.uniform(0.25, 0.45) * plot.style.tickRate;
    const Vec3 down = plot.style.axes == Axes::Flat ? Vec3{0, -1, 0} : Vec3{0, 0, -1};
    const Vec3 deepest = down * plot.random.uniform(0.6, 1.5);
    for (const int index : actors) {
        plot.replica(index).distort = [=, stops = plot.stops(index)](double tick, Shown& shown) {
            for (const Stop& stop : stops) {
                if (tick >= stop.from && tick < stop.to) {
                    const double share = std::fmod(tick - stop.from, period) / period;
                    shown.p = shown.p + deepest * (share * share);
                }
            }
        };
    }
    return plot.report(actors, Largest, 0.8);
}

} // namespace

void addStoppingFaults(Repertoire& repertoire) {
    using enum Scope;
    repertoire.plantings.insert(
        repertoire.plantings.end(),
        {{"stale-velocity", "running-on", Entity, runningOn<&Plot::oneOrKind>},
         {"stale-velocity", "vibrating", Entity, vibrating},
         {"stale-velocity", "predicted", Entity, runningOn<&Plot::predicted>},
         {"stale-velocity", "swaying", Entity, swaying},
         {"stale-velocity", "runaway", Entity, runaway},
         {"stale-velocity", "creeping", Entity, creeping},
         {"stale-velocity", "hunting", Entity, hunting},
         {"stale-velocity", "circling", Entity, circling},
         {"stale-velocity", "sinking", Entity, sinking}});
}

} // namespace seedscope::family
