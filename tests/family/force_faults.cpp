#include "tests/family/plot.h"

#include <algorithm>

namespace seedscope::family {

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

bool launched(Plot& plot) {
    const Actors actors = plot.oneOrKind();
    const double ratio = anyRatio(plot.random, 1.25, 2);
    for (const int index : actors) {
        plot.replica(index).resyncs =
            knockApart(plot, index, ratio, 1, plot.style.axes != Axes::Flat);
    }
    return plot.report(actors, Given, 0.3);
}

/// It coasts to each stop, and further on one side.
bool coasting(Plot& plot) {
    const Actors actors = plot.one();
    const double ratio = anyRatio(plot.random, 1.4, 2.5);
    for (const int index : actors) {
        Physics& own = plot.physics(index);
        for (const Stop& stop : plot.stops(index)) {
            const int ticks = static_cast<int>(0.8 * (stop.to - stop.from) / std::max(1.0, ratio));
            const Vec3 by = stop.step * (ticks / 2.5);
            if (ticks >= 3) {
                knock(plot.actor(index).physics, stop.from, ticks, by, false);
                knock(own, stop.from, std::max(1, static_cast<int>(ticks * ratio)), by * ratio,
                      false);
                plot.replica(index).resyncs.push_back(stop.to);
            }
        }
        plot.actor(index).move();
    }
    plot.fault.value = ratio;
    return plot.report(actors, Given, 0.6);
}

bool predictedBlocked(Plot& plot) {
    const Actors actors = plot.predicted();
    return !actors.empty() && obstruct(plot, actors[0], false, plot.random.uniform(0, 0.6)) &&
           plot.report(actors, Largest, 0.4);
}

/// Only the server has the wall, and the client is not put right for a long time.
bool wallUnheeded(Plot& plot) {
    const Actors actors = plot.one();
    if (actors.empty() || !obstruct(plot, actors[0], true, plot.random.uniform(0.3, 0.7))) {
        return false;
    }
    for (int& tick : plot.replica(actors[0]).resyncs) {
        tick += plot.style.ticksIn(0.9);
    }
    return plot.report(actors, Largest, 0.5);
}

} // namespace

void addForceFaults(Repertoire& repertoire) {
    using enum Scope;
    repertoire.plantings.insert(
        repertoire.plantings.end(),
        {{"impulse-mismatch", "strength", Entity, impulse<false>},
         {"impulse-mismatch", "friction", Entity, impulse<true>},
         {"impulse-mismatch", "predicted", Entity, predictedImpulse},
         {"impulse-mismatch", "launched", Entity, launched},
         {"impulse-mismatch", "coasting", Entity, coasting},
         {"collision-mismatch", "client-stopped", Entity, collision<false, false>},
         {"collision-mismatch", "server-stopped", Entity, collision<true, false>},
         {"collision-mismatch", "predicted-through", Entity, collision<true, true>},
         {"collision-mismatch", "predicted-blocked", Entity, predictedBlocked},
         {"collision-mismatch", "unheeded", Entity, wallUnheeded}});
}

} // namespace seedscope::family
