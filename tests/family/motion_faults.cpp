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

std::vector<int> knockApart(Plot& plot, int index, double ratio, double slowness, bool upward) {
    Actor& actor = plot.actor(index);
    // Its other pushes go, since the same fault would change those too.
    std::ranges::fill(actor.physics.push, Vec3{});
    std::ranges::fill(actor.leaps, 0);
    Physics& own = plot.physics(index);
    const int count = plot.random.between(1, 3);
    const bool stuns = plot.random.chance(0.7);
    const double seconds = plot.random.uniform(0.35, 0.7);
    std::vector<int> ends;
    for (int number = 0; number < count; ++number) {
        const int tick =
            plot.tickBetween((number + 0.2) / (count + 0.3), (number + 0.5) / (count + 0.3));
        const Vec3 way = upward ? Vec3{0, 0, 1} : anyHeading(plot.random);
        const Vec3 by = way * (plot.style.speed * seconds * plot.random.uniform(1.5, 3));
        knock(actor.physics, tick, plot.style.ticksIn(seconds), by, stuns);
        knock(own, tick, plot.style.ticksIn(seconds * slowness), by * ratio, false);
        ends.push_back(tick + plot.style.ticksIn(seconds * std::max(1.0, slowness)));
    }
    own.walk = actor.physics.walk;
    actor.move();
    plot.fault.value = ratio;
    return ends;
}

bool obstruct(Plot& plot, int index, bool onServer, double slant) {
    Actor& actor = plot.actor(index);
    Physics& own = plot.physics(index);
    const int count = plot.random.between(1, 3);
    for (int number = 0; number < count; ++number) {
        const int tick =
            plot.tickBetween((number + 0.1) / (count + 0.3), (number + 0.5) / (count + 0.3));
        const int ticks = plot.style.ticksIn(plot.random.uniform(0.5, 1.4));
        const auto wall = wallAhead(actor, tick, ticks, slant * oneOf(plot.random, {-1, 1}));
        // It has to be under way, or the wall would look like a start that was missed.
        const int before = std::max(0, tick - plot.style.ticksIn(0.2));
        if (!wall || dot(actor.physics.walk[before], actor.physics.walk[tick]) <= 0 ||
            actor.leaps[tick] != actor.leaps[std::min(wall->to, plot.scene.lastTick())]) {
            continue;
        }
        (onServer ? actor.physics : own).walls.push_back(*wall);
        actor.move();
        plot.replica(index).resyncs.push_back(wall->to);
    }
    return !plot.replica(index).resyncs.empty();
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

/// With other friction a push lasts longer as well as going further.
template <bool Friction>
bool impulse(Plot& plot) {
    const Actors actors = plot.oneOrKind();
    const double ratio = anyRatio(plot.random, 1.2, 2.2);
    const bool resyncs = plot.random.chance(0.6);
    for (const int index : actors) {
        for (const int end : knockApart(plot, index, ratio, Friction ? ratio : 1)) {
            if (resyncs) {
                plot.replica(index).resyncs.push_back(end + plot.style.ticksIn(0.6));
            }
        }
    }
    return plot.report(actors, Given, 0.6);
}

bool predictedImpulse(Plot& plot) {
    const Actors actors = plot.predicted();
    for (const int index : actors) {
        knockApart(plot, index, anyRatio(plot.random, 1.3, 2.2), 1);
    }
    return plot.report(actors, Given, 0.3);
}

/// The server's entity always slides: one that it stopped dead would have a stale velocity too.
template <bool OnServer, bool Predicted>
bool collision(Plot& plot) {
    const Actors actors = Predicted ? plot.predicted() : plot.one();
    const double slant = OnServer || plot.random.chance(0.4) ? plot.random.uniform(0.35, 0.9) : 0;
    return !actors.empty() && obstruct(plot, actors[0], OnServer, slant) &&
           plot.report(actors, Largest, 0.4);
}

} // namespace

void addMotionFaults(Repertoire& repertoire) {
    constexpr Scope entity = Scope::Entity;
    repertoire.plantings.insert(
        repertoire.plantings.end(),
        {{"speed-mismatch", "drifting", entity, speed<&Plot::oneOrKind, false>},
         {"speed-mismatch", "resynchronised", entity, speed<&Plot::oneOrKind, true>},
         {"speed-mismatch", "predicted", entity, speed<&Plot::predicted, false>},
         {"offset", "pivot", entity, wrongPivot},
         {"offset", "spawn", entity, wrongSpawn},
         {"lost-update", "bad-delta", entity, displacement<false>},
         {"lost-update", "missed-move", entity, displacement<true>},
         {"lost-update", "missed-turn", entity, missedTurn},
         {"stale-velocity", "running-on", entity, runningOn<&Plot::oneOrKind>},
         {"stale-velocity", "vibrating", entity, vibrating},
         {"stale-velocity", "predicted", entity, runningOn<&Plot::predicted>},
         {"impulse-mismatch", "strength", entity, impulse<false>},
         {"impulse-mismatch", "friction", entity, impulse<true>},
         {"impulse-mismatch", "predicted", entity, predictedImpulse},
         {"collision-mismatch", "client-stopped", entity, collision<false, false>},
         {"collision-mismatch", "server-stopped", entity, collision<true, false>},
         {"collision-mismatch", "predicted-through", entity, collision<true, true>}});
}

} // namespace seedscope::family
