// Faults that the diagnosis is never tuned on. Whoever tunes it leaves this file unread.

#include "tests/family/plot.h"

#include <algorithm>

namespace seedscope::family {
namespace {

using enum Measure;

/// The server's entity stands still between two ticks.
void rest(Actor& actor, int from, int to) {
    for (std::vector<Vec3>* steps : {&actor.physics.walk, &actor.physics.push, &actor.surprise}) {
        std::fill(steps->begin() + from, steps->begin() + to, Vec3{});
    }
    actor.move();
}

/// The client is sent each route, and walks the very same one at a pace of its own.
bool ownPace(Plot& plot) {
    const Actors actors = monster(plot);
    if (actors.empty()) {
        return false;
    }
    Actor& actor = plot.actor(actors[0]);
    std::ranges::fill(actor.physics.push, Vec3{});
    std::vector<Vec3>& walk = plot.physics(actors[0]).walk;
    const double ratio = anyRatio(plot.random, 1.15, 1.4);
    const std::vector<Stop> stops = plot.stops(actors[0]);
    for (std::size_t leg = 1; leg < stops.size(); ++leg) {
        const int start = stops[leg - 1].to;
        const auto reached = [&](int tick) {
            const double along = std::min<double>(stops[leg].from, start + (tick - start) * ratio);
            const int whole = static_cast<int>(along);
            return mix(actor.path[whole], actor.path[whole + 1], along - whole);
        };
        for (int tick = start; tick < stops[leg].to; ++tick) {
            walk[tick] = reached(tick + 1) - reached(tick);
        }
        plot.replica(actors[0]).resyncs.push_back(stops[leg].to);
    }
    plot.fault.value = ratio;
    return stops.size() >= 3 && plot.report(actors, Given, 2);
}

/// Summoned creatures come and go under a parent node that is not at the origin.
bool summoned(Plot& plot) {
    const Vec3 way = anyHeading(plot.random);
    const Vec3 by = way * logUniform(plot.random, 0.8, 5);
    Actors actors;
    for (const double share : {0.1, 0.5}) {
        for (const int index : monster(plot)) {
            plot.actor(index).born = plot.tickBetween(share, share + 0.05);
            plot.actor(index).died = plot.tickBetween(share + 0.35, share + 0.45);
            displace(plot, index, by);
            actors.push_back(index);
        }
    }
    return actors.size() == 2 && plot.report(actors, Largest, 3);
}

/// Positions travel as differences. One packet is lost, with its share of two entities' ways.
bool droppedPacket(Plot& plot) {
    Actors actors = plot.one();
    std::ranges::copy(plot.one(), std::back_inserter(actors));
    const int every = plot.style.ticksPerSnapshot;
    const int from = plot.tickBetween(0.2, 0.65) / every * every;
    if (actors.size() < 2 || plot.style.interval() < 0.09 || !clearOfBreaks(plot, from, from)) {
        return false;
    }
    const auto fallsBehind = [&](int index) {
        std::fill_n(plot.physics(index).walk.begin() + from, every, Vec3{});
        const Effect effect = plot.effect(index);
        return effect.last > 0.5 && effect.witnessed > 2;
    };
    return std::ranges::all_of(actors, fallsBehind) && plot.report(actors, Last, 2);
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

/// The client misses a death, and shows the body until the same id respawns elsewhere.
bool betweenLives(Plot& plot) {
    const Actors actors = monster(plot);
    for (const int index : actors) {
        Actor& actor = plot.actor(index);
        actor.died = plot.tickBetween(0.15, 0.4);
        actor.reborn = actor.died + plot.style.ticksIn(plot.random.uniform(2.2, 4));
        rest(actor, actor.died, actor.reborn);
        teleport(actor, actor.reborn - 1, anyHeading(plot.random) * 15);
        actor.move();
        plot.replica(index).exists = [](int, bool) { return true; };
    }
    return plot.report(actors, Seconds, 2);
}

/// The client drops what it has not heard of for a while, and nothing is sent of what stands.
bool timedOut(Plot& plot) {
    const Actors actors = monster(plot);
    for (const int index : actors) {
        const int from = plot.tickBetween(0.15, 0.35);
        const int to = plot.tickBetween(0.7, 0.85);
        rest(plot.actor(index), from, to);
        plot.replica(index).exists = [gone = from + plot.style.ticksIn(1), to](int tick, bool) {
            return tick < gone || tick > to;
        };
    }
    return plot.report(actors, Seconds, 2);
}

/// One side takes a box's height for its half height. The widths agree.
bool halfHeight(Plot& plot) {
    const Actors actors = plot.oneOrKind();
    const double ratio = oneOf(plot.random, {0.5, 2.0});
    for (const int index : actors) {
        plot.replica(index).distort = [=](double, Shown& shown) { shown.look.height *= ratio; };
    }
    plot.style.shapes = true;
    plot.fault.value = ratio;
    return plot.report(actors, Given, 2) && !plot.actor(actors[0]).round;
}

/// Poison drains it on both sides, and the client forgets that it resists half.
bool poisoned(Plot& plot) {
    const Actors actors = plot.one();
    const int from = plot.tickBetween(0.15, 0.55);
    const int pulse = plot.style.ticksIn(plot.random.uniform(0.4, 0.9));
    for (const int index : actors) {
        for (int tick = 0; tick <= plot.scene.lastTick(); ++tick) {
            plot.actor(index).looks[tick].hp = 100 - std::clamp((tick - from) / pulse, 0, 45);
        }
        plot.replica(index).distort = [](double, Shown& shown) {
            shown.look.hp -= 100 - shown.look.hp;
        };
    }
    plot.style.props = true;
    return plot.report(actors, Seconds, 2.5);
}

} // namespace

void addHeldOutEntityFaults(Repertoire& repertoire) {
    using enum Scope;
    repertoire.plantings.insert(repertoire.plantings.end(),
                                {{"speed-mismatch", "own-pace", Entity, ownPace},
                                 {"offset", "summoned", Entity, summoned},
                                 {"lost-update", "dropped-packet", Entity, droppedPacket},
                                 {"stale-velocity", "sinking", Entity, sinking},
                                 {"impulse-mismatch", "puck", Entity, puck},
                                 {"collision-mismatch", "fenced", Entity, fenced},
                                 {"ghost", "between-lives", Entity, betweenLives},
                                 {"missing", "timed-out", Entity, timedOut},
                                 {"hitbox-mismatch", "half-height", Entity, halfHeight},
                                 {"property-mismatch", "poisoned", Entity, poisoned}});
}

} // namespace seedscope::family
