// Faults that the diagnosis is never tuned on. Whoever tunes it leaves this file unread.

#include "tests/family/plot.h"

#include <algorithm>
#include <numbers>

namespace seedscope::family {
namespace {

using enum Measure;

/// Puts the client's copy right from `tick` on, by a glide and not by a jump.
void glideBack(Plot& plot, int index, int tick) {
    const Actor& actor = plot.actor(index);
    Physics& own = plot.physics(index);
    const int ticks = std::max(1, plot.style.ticksIn(0.15));
    const int end = std::min(tick + ticks, plot.scene.lastTick());
    Vec3 p = actor.path[0];
    for (int each = 0; each < end; ++each) {
        p = own.advance(each, p) + actor.surprise[each];
    }
    for (int each = tick; each < end; ++each) {
        own.push[each] = own.push[each] + (actor.path[end] - p) * (1.0 / (end - tick));
    }
}

/// Whether the actor walks on briskly, one way and unpushed, from just before `tick`.
bool underWay(Plot& plot, int index, int tick, double seconds) {
    const Physics& physics = plot.actor(index).physics;
    const int end = tick + plot.style.ticksIn(seconds);
    const Vec3 way{physics.walk[tick].x, physics.walk[tick].y, 0};
    for (int each = std::max(0, tick - plot.style.ticksIn(0.2)); each < end; ++each) {
        if (each >= plot.scene.lastTick() || physics.push[each] != Vec3{} ||
            dot(physics.walk[each], way) <= 1.2 * plot.style.dt() * length(way)) {
            return false;
        }
    }
    return true;
}

bool clearOfBreaks(const Plot& plot, int from, int to) {
    return !plot.scene.nearBreak({plot.scene.ticks[from].ran, plot.scene.ticks[to].ran});
}

/// It is pulled back smoothly whenever it has strayed by a set distance.
bool leashed(Plot& plot) {
    const Actors actors = plot.one();
    const double ratio = anyRatio(plot.random, 1.1, 1.5);
    for (const int index : actors) {
        scaleWalk(plot, index, ratio);
        const double leash = plot.random.uniform(0.8, 2.5);
        Vec3 strayed;
        for (int tick = 0; tick < plot.scene.lastTick(); ++tick) {
            strayed = strayed + plot.actor(index).physics.walk[tick] * (ratio - 1);
            if (length(strayed) > leash) {
                glideBack(plot, index, tick);
                tick += plot.style.ticksIn(0.15);
                strayed = {};
            }
        }
    }
    return plot.report(actors, Given, 1.5);
}

/// The server slows it in mud, or speeds it on a road, and the client knows no terrain.
bool terrain(Plot& plot) {
    const Actors actors = plot.random.chance(0.4) ? plot.predicted() : plot.one();
    const double ratio = anyRatio(plot.random, 1.2, 1.6);
    for (const int index : actors) {
        plot.physics(index);
        for (const double share : {0.1, 0.55}) {
            const int from = plot.tickBetween(share, share + 0.05);
            const int to = plot.tickBetween(share + 0.28, share + 0.35);
            std::vector<Vec3>& walk = plot.actor(index).physics.walk;
            std::for_each(&walk[from], &walk[to], [&](Vec3& step) { step = step * (1 / ratio); });
            plot.replica(index).resyncs.push_back(to);
        }
        plot.actor(index).move();
    }
    plot.fault.value = ratio;
    return plot.report(actors, Given, 2);
}

void displace(Plot& plot, int index, const Vec3& by) {
    plot.replica(index).distort = [by](double, Shown& shown) { shown.p = shown.p + by; };
}

/// Spawn messages carry only the cell, so each of a kind starts off by its own amount.
bool spawnCell(Plot& plot) {
    const Actors actors = plot.oneOrKind();
    const double cell = plot.random.uniform(2, 5);
    for (const int index : actors) {
        const Vec3 p = plot.actor(index).path[0] * (1 / cell);
        displace(plot, index, Vec3{std::floor(p.x) - p.x, std::floor(p.y) - p.y, 0} * cell);
    }
    return plot.report(actors, Largest, 3);
}

/// It comes into the client's interest relative to the wrong chunk.
bool wrongChunk(Plot& plot) {
    const Actors actors = plot.one();
    for (const int index : actors) {
        const int every = plot.style.ticksPerSnapshot;
        std::fill_n(plot.client.relevant[index].begin(),
                    plot.tickBetween(0.15, 0.5) / every * every, false);
        const auto way = oneOf<Vec3>(plot.random, {{1, 0, 0}, {0, -1, 0}, {-1, 1, 0}});
        displace(plot, index, way * oneOf(plot.random, {8, 16, 32}));
    }
    plot.style.interest = true;
    return plot.report(actors, Largest, 3);
}

/// One order to move is lost. The client's copy stays, and carries out the later ones from there.
bool missedOrder(Plot& plot) {
    const Actors actors = plot.one();
    if (actors.empty()) {
        return false;
    }
    std::vector<Vec3>& walk = plot.physics(actors[0]).walk;
    const std::vector<Stop> stops = plot.stops(actors[0]);
    const int earliest = plot.tickBetween(0.15, 0.3);
    const auto before = std::ranges::adjacent_find(stops, [&](const Stop& stop, const Stop& next) {
        return stop.to > earliest && next.from - stop.to < plot.style.ticksIn(2);
    });
    if (before == stops.end() || before[1].from > plot.tickBetween(0.7, 0.7)) {
        return false;
    }
    std::fill(&walk[before->to], &walk[before[1].from], Vec3{});
    return clearOfBreaks(plot, before->to, before[1].from) && plot.report(actors, Last, 3) &&
           plot.effect(actors[0]).last > 1;
}

/// It walks into a portal on the server, and straight on for the client.
bool missedPortal(Plot& plot) {
    const Actors actors = plot.one();
    if (actors.empty()) {
        return false;
    }
    const int tick = plot.tickBetween(0.2, 0.7);
    const Vec3 way = anyHeading(plot.random);
    plot.physics(actors[0]);
    teleport(plot.actor(actors[0]), tick, way * plot.random.uniform(6, 40));
    plot.actor(actors[0]).move();
    plot.replica(actors[0]).distort = [](double, Shown& shown) { shown.teleport = false; };
    return clearOfBreaks(plot, tick, tick) && plot.report(actors, Last, 2);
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

} // namespace

void addHeldOutMotionFaults(Repertoire& repertoire) {
    using enum Scope;
    repertoire.plantings.insert(repertoire.plantings.end(),
                                {{"speed-mismatch", "leashed", Entity, leashed},
                                 {"speed-mismatch", "terrain", Entity, terrain},
                                 {"offset", "spawn-cell", Entity, spawnCell},
                                 {"offset", "wrong-chunk", Entity, wrongChunk},
                                 {"lost-update", "missed-order", Entity, missedOrder},
                                 {"lost-update", "missed-portal", Entity, missedPortal},
                                 {"stale-velocity", "creeping", Entity, creeping},
                                 {"stale-velocity", "hunting", Entity, hunting},
                                 {"stale-velocity", "circling", Entity, circling},
                                 {"impulse-mismatch", "blasts", Entity, blasts},
                                 {"impulse-mismatch", "recoil", Entity, recoil},
                                 {"collision-mismatch", "snagging", Entity, snagging},
                                 {"collision-mismatch", "shut-door", Entity, shutDoor}});
}

} // namespace seedscope::family
