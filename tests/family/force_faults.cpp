#include "tests/family/plot.h"

#include <algorithm>

namespace seedscope::family {
namespace {

using enum Measure;

/// Knocks an actor now and then, and the client's copy `ratio` times as far and `slowness` as long.
std::vector<int> knockApart(Plot& plot, int index, double ratio, double slowness,
                            bool upward = false) {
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

/// Pushes that even friction brings to rest, and that carry the client's copy `ratio` times as far.
void shove(Plot& plot, int index, const std::vector<int>& starts, double seconds, double ratio) {
    Actor& actor = plot.actor(index);
    // Its other pushes go, since the same fault would change those too.
    std::ranges::fill(actor.physics.push, Vec3{});
    std::ranges::fill(actor.leaps, 0);
    Physics& own = plot.physics(index);
    const int ticks = plot.style.ticksIn(seconds);
    for (const int start : starts) {
        const Vec3 way = anyHeading(plot.random);
        const Vec3 first = way * (plot.style.speed * plot.style.dt() * plot.random.uniform(3.5, 5));
        for (int step = 0; step < ticks && start + step < plot.scene.lastTick(); ++step) {
            actor.physics.push[start + step] = first * (1 - static_cast<double>(step) / ticks);
            own.push[start + step] = actor.physics.push[start + step] * ratio;
        }
    }
    actor.move();
    plot.fault.value = ratio;
}

/// Explosions throw several at once, and the client has their mass wrong.
bool blasts(Plot& plot) {
    Actors actors = plot.one();
    std::ranges::copy(plot.one(), std::back_inserter(actors));
    std::ranges::copy(plot.one(Role::Prop), std::back_inserter(actors));
    const std::vector starts{plot.tickBetween(0.15, 0.35), plot.tickBetween(0.6, 0.75)};
    const double seconds = plot.random.uniform(0.5, 0.9);
    const double ratio = anyRatio(plot.random, 1.25, 2);
    for (const int index : actors) {
        shove(plot, index, starts, seconds, ratio);
        for (const int start : starts) {
            glideBack(plot, index, start + plot.style.ticksIn(seconds + 0.8));
        }
    }
    return plot.report(actors, Given, 1);
}

/// A heavy gun kicks the player at every shot.
bool recoil(Plot& plot) {
    const Actors actors = plot.predicted();
    std::vector<int> shots;
    for (int tick = plot.tickBetween(0.1, 0.3); tick < plot.tickBetween(0.9, 0.9);
         tick += plot.style.ticksIn(plot.random.uniform(1.3, 3))) {
        shots.push_back(tick);
    }
    for (const int index : actors) {
        shove(plot, index, shots, 0.35, anyRatio(plot.random, 1.4, 2.2));
    }
    return plot.report(actors, Given, 0.5);
}

/// Puts walls in an actor's way on one side only, and resynchronises after each.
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

/// The server's entity always slides: one that it stopped dead would have a stale velocity too.
template <bool OnServer, bool Predicted>
bool collision(Plot& plot) {
    const Actors actors = Predicted ? plot.predicted() : plot.one();
    const double slant = OnServer || plot.random.chance(0.4) ? plot.random.uniform(0.35, 0.9) : 0;
    return !actors.empty() && obstruct(plot, actors[0], OnServer, slant) &&
           plot.report(actors, Largest, 0.4);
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

/// The client's copy catches on the seams of its own level, briefly and often.
bool snagging(Plot& plot) {
    const Actors actors = plot.one();
    int snags = 0;
    for (const int index : actors) {
        Physics& own = plot.physics(index);
        const double seconds = plot.random.uniform(0.35, 0.55);
        const int last = plot.tickBetween(0.9, 0.9);
        for (int tick = plot.tickBetween(0.1, 0.3); tick < last; ++tick) {
            if (underWay(plot, index, tick, seconds)) {
                own.walls.push_back(
                    *wallAhead(plot.actor(index), tick, plot.style.ticksIn(seconds), 0));
                glideBack(plot, index, own.walls.back().to);
                tick += plot.style.ticksIn(plot.random.uniform(1.8, 4));
                ++snags;
            }
        }
    }
    return snags >= 3 && plot.report(actors, Largest, 0.7);
}

/// A door is shut on the client alone. Its copy waits there, and walks on from there once it opens.
bool shutDoor(Plot& plot) {
    const Actors actors = plot.one();
    const int tick = plot.tickBetween(0.2, 0.6);
    const double seconds = plot.random.uniform(0.9, 1.8);
    if (actors.empty() || !underWay(plot, actors[0], tick, seconds)) {
        return false;
    }
    Physics& own = plot.physics(actors[0]);
    const int opens = tick + plot.style.ticksIn(seconds);
    // Friction holds it, so it does not slide.
    std::fill(&own.walk[tick], &own.walk[opens], Vec3{});
    glideBack(plot, actors[0], opens + plot.style.ticksIn(plot.random.uniform(0.3, 0.8)));
    return clearOfBreaks(plot, tick, opens) && plot.report(actors, Largest, 0.8);
}

/// A puck glides far from each stroke, which comes with its true place. Its mass differs.
bool puck(Plot& plot) {
    const Actors actors = plot.one(Role::Prop);
    const double ratio = anyRatio(plot.random, 1.2, 1.8);
    const int ticks = plot.style.ticksIn(plot.random.uniform(1.2, 2));
    const double drag = std::exp(-3.5 / ticks);
    for (const int index : actors) {
        Physics& own = plot.physics(index);
        for (const double share : {0.1, 0.4, 0.7}) {
            const int struck = plot.tickBetween(share, share + 0.03);
            const Vec3 way = anyHeading(plot.random);
            Vec3 step = way * (plot.style.speed * plot.style.dt() * plot.random.uniform(2, 4));
            for (int tick = struck; tick < std::min(struck + ticks, plot.scene.lastTick());
                 ++tick) {
                plot.actor(index).physics.push[tick] = step;
                own.push[tick] = step * ratio;
                step = step * drag;
            }
            plot.replica(index).resyncs.push_back(struck);
        }
        plot.actor(index).move();
    }
    plot.fault.value = ratio;
    return plot.report(actors, Given, 1.5);
}

/// The client's arena is too small. Its copy is held at the edge until the server's comes back.
bool fenced(Plot& plot) {
    const Actors actors = plot.one();
    if (actors.empty()) {
        return false;
    }
    const auto out = oneOf<Vec3>(plot.random, {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}});
    const auto reach = [out](const Vec3& p) { return dot(p, out); };
    const std::vector<Vec3>& path = plot.actor(actors[0]).path;
    const double edge = reach(std::ranges::max(path, {}, reach)) - plot.random.uniform(1.5, 4);
    const auto beyond = [=](const Vec3& p) { return reach(p) > edge; };
    plot.replica(actors[0]).distort = [=](double, Shown& shown) {
        shown.p = shown.p - out * std::max(0.0, reach(shown.p) - edge);
    };
    return std::none_of(path.begin(), path.begin() + plot.tickBetween(0.1, 0.1), beyond) &&
           std::none_of(path.begin() + plot.tickBetween(0.95, 0.95), path.end(), beyond) &&
           std::ranges::count_if(path, beyond) < std::ssize(path) / 3 &&
           plot.report(actors, Largest, 0.8);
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
         {"impulse-mismatch", "blasts", Entity, blasts},
         {"impulse-mismatch", "recoil", Entity, recoil},
         {"impulse-mismatch", "puck", Entity, puck},
         {"collision-mismatch", "client-stopped", Entity, collision<false, false>},
         {"collision-mismatch", "server-stopped", Entity, collision<true, false>},
         {"collision-mismatch", "predicted-through", Entity, collision<true, true>},
         {"collision-mismatch", "predicted-blocked", Entity, predictedBlocked},
         {"collision-mismatch", "unheeded", Entity, wallUnheeded},
         {"collision-mismatch", "snagging", Entity, snagging},
         {"collision-mismatch", "shut-door", Entity, shutDoor},
         {"collision-mismatch", "fenced", Entity, fenced}});
}

} // namespace seedscope::family
