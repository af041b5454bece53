#include "tests/family/plot.h"

#include <algorithm>

namespace seedscope::family {

void scaleWalk(Plot& plot, int index, double ratio, int fromTick) {
    std::vector<Vec3>& walk = plot.physics(index).walk;
    std::for_each(walk.begin() + fromTick, walk.end(), [&](Vec3& step) { step = step * ratio; });
    plot.fault.value = ratio;
}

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

namespace {

using enum Measure;

template <Actors (Plot::*Choose)(), bool Resyncs>
bool speed(Plot& plot) {
    const Actors actors = (plot.*Choose)();
    const double ratio = anyRatio(plot.random, 1.07, 1.8);
    const int from = plot.random.chance(0.3) ? plot.tickBetween(0.1, 0.5) : 0;
    const double every = plot.random.uniform(0.5, 3);
    for (const int index : actors) {
        scaleWalk(plot, index, ratio, from);
        if (Resyncs) {
            plot.resyncEvery(index, every);
        }
    }
    return plot.report(actors, Given, 1);
}

bool shift(Plot& plot, const Actors& actors) {
    const Vec3 way = anyHeading(plot.random);
    const Vec3 by = way * logUniform(plot.random, 0.35, 6);
    for (const int index : actors) {
        plot.replica(index).distort = [by](double, Shown& shown) { shown.p = shown.p + by; };
    }
    return plot.report(actors, Largest, 3);
}

bool wrongPivot(Plot& plot) {
    return shift(plot, plot.random.chance(0.15) ? plot.one(Role::Prop) : plot.oneOrKind());
}

bool wrongSpawn(Plot& plot) {
    const Actors actors = plot.one();
    if (actors.empty() || plot.actor(actors[0]).role == Role::Player) {
        return false;
    }
    plot.actor(actors[0]).born = plot.tickBetween(0.1, 0.5);
    return shift(plot, actors);
}

/// One side is displaced within a tick, and from then on both move alike.
template <bool OnServer>
bool displacement(Plot& plot) {
    const Actors actors = plot.one();
    for (const int index : actors) {
        Physics& own = plot.physics(index);
        const Vec3 way = anyHeading(plot.random);
        const Vec3 by = way * logUniform(plot.random, 0.5, 6);
        const int tick = plot.tickBetween(0.2, 0.7);
        (OnServer ? plot.actor(index).physics : own).push[tick] = by;
        plot.actor(index).move();
        if (plot.scene.nearBreak({plot.scene.ticks[tick].ran, plot.scene.ticks[tick].ran})) {
            return false;
        }
    }
    return plot.report(actors, Last, 2);
}

/// The client keeps the old heading until the next change of velocity.
bool missedTurn(Plot& plot) {
    const Actors actors = plot.one();
    if (actors.empty()) {
        return false;
    }
    std::vector<Vec3>& walk = plot.physics(actors[0]).walk;
    const auto sharp = [](const Vec3& from, const Vec3& to) {
        return length(from) > 0 && length(to) > 0 && distance(from, to) > 0.7 * length(from);
    };
    const auto last = walk.begin() + plot.tickBetween(0.7, 0.7);
    const auto turn = std::adjacent_find(walk.begin() + plot.tickBetween(0.2, 0.6), last, sharp);
    if (turn == last) {
        return false;
    }
    std::fill(turn + 1, std::adjacent_find(turn + 1, last, std::not_equal_to()) + 1, *turn);
    const double time = plot.scene.ticks[turn - walk.begin()].ran;
    return !plot.scene.nearBreak({time, time}) && plot.report(actors, Last, 2);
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

/// A slowing spell that one side ends too late, or never hears of.
bool speedForAWhile(Plot& plot) {
    const Actors actors = plot.random.chance(0.4) ? plot.predicted() : plot.one();
    for (const int index : actors) {
        const double ratio = anyRatio(plot.random, 1.15, 2);
        const int from = plot.tickBetween(0.1, 0.4);
        const int to = plot.tickBetween(0.7, 0.9);
        scaleWalk(plot, index, 1 / ratio, to);
        scaleWalk(plot, index, ratio, from);
        plot.replica(index).resyncs = {to};
    }
    return plot.report(actors, Given, 1);
}

/// Every change of velocity comes with the true position.
bool speedWithinLegs(Plot& plot) {
    const Actors actors = plot.oneOrKind();
    const double ratio = anyRatio(plot.random, 1.1, 1.6);
    for (const int index : actors) {
        scaleWalk(plot, index, ratio);
        const std::vector<Vec3>& walk = plot.actor(index).physics.walk;
        for (int tick = 1; tick < std::ssize(walk); ++tick) {
            if (distance(walk[tick], walk[tick - 1]) > 0.5 * length(walk[tick])) {
                plot.replica(index).resyncs.push_back(tick);
            }
        }
    }
    return plot.report(actors, Given, 1);
}

/// Drawn from the feet and not the middle; the player's own body too, at times.
bool raised(Plot& plot) {
    const Actors actors = plot.random.chance(0.35) ? plot.predicted() : plot.oneOrKind();
    const double height = plot.random.uniform(0.5, 1.2);
    const Vec3 by = plot.style.axes == Axes::Flat ? Vec3{0, height, 0} : Vec3{0, 0, height};
    for (const int index : actors) {
        plot.replica(index).distort = [by](double, Shown& shown) { shown.p = shown.p + by; };
    }
    return plot.report(actors, Largest, 3);
}

/// A crate is carried elsewhere, and the client never hears of it.
bool propMoved(Plot& plot) {
    const Actors actors = plot.one(Role::Prop);
    for (const int index : actors) {
        plot.physics(index);
        const Vec3 way = anyHeading(plot.random);
        const Vec3 by = way * logUniform(plot.random, 0.6, 8);
        teleport(plot.actor(index), plot.tickBetween(0.2, 0.7), by);
        plot.actor(index).move();
    }
    if (!plot.report(actors, Last, 2)) {
        return false;
    }
    // With the flag left on the server alone, the client shows no sign of the move.
    plot.replica(actors[0]).distort = [](double, Shown& shown) { shown.teleport = false; };
    return true;
}

/// Wrong until a keyframe, some seconds on.
bool untilKeyframe(Plot& plot) {
    const Actors actors = plot.one();
    for (const int index : actors) {
        const int tick = plot.tickBetween(0.15, 0.4);
        const Vec3 way = anyHeading(plot.random);
        plot.physics(index).push[tick] = way * logUniform(plot.random, 0.6, 4);
        plot.replica(index).resyncs = {tick + plot.style.ticksIn(plot.random.uniform(3.5, 6))};
    }
    return plot.report(actors, Largest, 3);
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

} // namespace

void addMotionFaults(Repertoire& repertoire) {
    using enum Scope;
    repertoire.plantings.insert(
        repertoire.plantings.end(),
        {{"speed-mismatch", "drifting", Entity, speed<&Plot::oneOrKind, false>},
         {"speed-mismatch", "resynchronised", Entity, speed<&Plot::oneOrKind, true>},
         {"speed-mismatch", "predicted", Entity, speed<&Plot::predicted, false>},
         {"speed-mismatch", "for-a-while", Entity, speedForAWhile},
         {"speed-mismatch", "within-legs", Entity, speedWithinLegs},
         {"offset", "pivot", Entity, wrongPivot},
         {"offset", "spawn", Entity, wrongSpawn},
         {"offset", "raised", Entity, raised},
         {"lost-update", "bad-delta", Entity, displacement<false>},
         {"lost-update", "missed-move", Entity, displacement<true>},
         {"lost-update", "missed-turn", Entity, missedTurn},
         {"lost-update", "prop-moved", Entity, propMoved},
         {"lost-update", "until-keyframe", Entity, untilKeyframe},
         {"stale-velocity", "running-on", Entity, runningOn<&Plot::oneOrKind>},
         {"stale-velocity", "vibrating", Entity, vibrating},
         {"stale-velocity", "predicted", Entity, runningOn<&Plot::predicted>},
         {"stale-velocity", "swaying", Entity, swaying},
         {"stale-velocity", "runaway", Entity, runaway}});
}

} // namespace seedscope::family
