#include "tests/family/plot.h"

#include <algorithm>

namespace seedscope::family {
namespace {

using enum Measure;

void scaleWalk(Plot& plot, int index, double ratio, int fromTick = 0) {
    std::vector<Vec3>& walk = plot.physics(index).walk;
    std::for_each(walk.begin() + fromTick, walk.end(), [&](Vec3& step) { step = step * ratio; });
    plot.fault.value = ratio;
}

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

} // namespace

void addSpeedFaults(Repertoire& repertoire) {
    using enum Scope;
    repertoire.plantings.insert(
        repertoire.plantings.end(),
        {{"speed-mismatch", "drifting", Entity, speed<&Plot::oneOrKind, false>},
         {"speed-mismatch", "resynchronised", Entity, speed<&Plot::oneOrKind, true>},
         {"speed-mismatch", "predicted", Entity, speed<&Plot::predicted, false>},
         {"speed-mismatch", "for-a-while", Entity, speedForAWhile},
         {"speed-mismatch", "within-legs", Entity, speedWithinLegs},
         {"speed-mismatch", "leashed", Entity, leashed},
         {"speed-mismatch", "terrain", Entity, terrain},
         {"speed-mismatch", "own-pace", Entity, ownPace}});
}

} // namespace seedscope::family
