#include "tests/family/plot.h"

#include <algorithm>

namespace seedscope::family {

void displace(Plot& plot, int index, const Vec3& by) {
    plot.replica(index).distort = [by](double, Shown& shown) { shown.p = shown.p + by; };
}

namespace {

using enum Measure;

bool shift(Plot& plot, const Actors& actors) {
    const Vec3 way = anyHeading(plot.random);
    const Vec3 by = way * logUniform(plot.random, 0.35, 6);
    for (const int index : actors) {
        displace(plot, index, by);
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

/// Drawn from the feet and not the middle; the player's own body too, at times.
bool raised(Plot& plot) {
    const Actors actors = plot.random.chance(0.35) ? plot.predicted() : plot.oneOrKind();
    const double height = plot.random.uniform(0.5, 1.2);
    const Vec3 by = plot.style.axes == Axes::Flat ? Vec3{0, height, 0} : Vec3{0, 0, height};
    for (const int index : actors) {
        displace(plot, index, by);
    }
    return plot.report(actors, Largest, 3);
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

} // namespace

void addPlaceFaults(Repertoire& repertoire) {
    using enum Scope;
    repertoire.plantings.insert(repertoire.plantings.end(),
                                {{"offset", "pivot", Entity, wrongPivot},
                                 {"offset", "spawn", Entity, wrongSpawn},
                                 {"offset", "raised", Entity, raised},
                                 {"offset", "spawn-cell", Entity, spawnCell},
                                 {"offset", "wrong-chunk", Entity, wrongChunk},
                                 {"offset", "summoned", Entity, summoned},
                                 {"lost-update", "bad-delta", Entity, displacement<false>},
                                 {"lost-update", "missed-move", Entity, displacement<true>},
                                 {"lost-update", "missed-turn", Entity, missedTurn},
                                 {"lost-update", "prop-moved", Entity, propMoved},
                                 {"lost-update", "until-keyframe", Entity, untilKeyframe},
                                 {"lost-update", "missed-order", Entity, missedOrder},
                                 {"lost-update", "missed-portal", Entity, missedPortal},
                                 {"lost-update", "dropped-packet", Entity, droppedPacket}});
}

} // namespace seedscope::family
