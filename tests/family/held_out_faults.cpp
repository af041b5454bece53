// Faults that the diagnosis is never tuned on. Whoever tunes it leaves this file unread.

#include "tests/family/plot.h"

#include <algorithm>

namespace seedscope::family {
namespace {

using enum Measure;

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

/// It leaves the client's interest, and stays where it was last seen.
bool outOfRange(Plot& plot) {
    const Actors actors = plot.one();
    for (const int index : actors) {
        const int left =
            plot.tickBetween(0.2, 0.8) / plot.style.ticksPerSnapshot * plot.style.ticksPerSnapshot;
        std::fill(plot.client.relevant[index].begin() + left, plot.client.relevant[index].end(),
                  false);
        Physics& own = plot.physics(index);
        std::fill(own.walk.begin() + left, own.walk.end(), Vec3{});
        std::fill(own.push.begin() + left, own.push.end(), Vec3{});
        plot.replica(index).exists = [](int, bool) { return true; };
    }
    plot.style.interest = true;
    return plot.report(actors, Seconds, 1.5);
}

/// A whole kind is removed, or shown, seconds late.
template <bool Ghosts>
bool late(Plot& plot) {
    const Actors actors = plot.oneOrKind();
    const int ticks = plot.style.ticksIn(plot.random.uniform(1.8, 4));
    for (const int index : actors) {
        Actor& actor = plot.actor(index);
        if (actor.role == Role::Player) {
            return false;
        }
        plot.client.relevant[index].assign(plot.scene.ticks.size(), true);
        const int change = plot.tickBetween(0.15, 0.6);
        actor.born = Ghosts ? 0 : change;
        actor.died = Ghosts ? change : never;
        actor.reborn = never;
        plot.replica(index).exists = [=](int tick, bool) {
            return Ghosts == (tick < change + ticks);
        };
    }
    return plot.report(actors, Seconds, 1.5);
}

/// It grows during the game on the server alone.
bool grown(Plot& plot) {
    const Actors actors = plot.one();
    const double ratio = anyRatio(plot.random, 1.2, 2);
    for (const int index : actors) {
        std::vector<Look>& looks = plot.actor(index).looks;
        plot.replica(index).distort = [old = looks[0]](double, Shown& shown) {
            shown.look.width = old.width;
            shown.look.height = old.height;
        };
        std::for_each(looks.begin() + plot.tickBetween(0.2, 0.7), looks.end(), [&](Look& look) {
            look.width /= ratio;
            look.height /= ratio;
        });
    }
    plot.style.shapes = true;
    plot.fault.value = ratio;
    return plot.report(actors, Given, 2);
}

/// A change of side that the client hears of seconds late.
bool staleTeam(Plot& plot) {
    const Actors actors = plot.one();
    for (const int index : actors) {
        std::vector<Look>& looks = plot.actor(index).looks;
        const int from = plot.tickBetween(0.15, 0.6);
        const int to = from + plot.style.ticksIn(plot.random.uniform(2.5, 6));
        const int old = looks[0].team;
        std::for_each(looks.begin() + from, looks.end(),
                      [&](Look& look) { look.team = (old + 1) % 3; });
        plot.replica(index).distort = [=](double tick, Shown& shown) {
            shown.look.team = tick < to ? old : shown.look.team;
        };
    }
    plot.style.props = true;
    return plot.report(actors, Seconds, 2);
}

/// After hanging, the game runs fast until it has caught up.
bool fastForward(Plot& plot) {
    const auto span = hang(plot);
    if (!span) {
        return false;
    }
    const double pace = plot.random.uniform(3, 8);
    const bool silent = plot.random.chance(0.5);
    std::erase_if(plot.client.moments, [&](const Moment& moment) {
        return silent && moment.time > span->from && moment.time < span->to;
    });
    for (Moment& moment : plot.client.moments) {
        moment.now =
            std::min(moment.now, span->from + pace * std::max(0.0, moment.time - span->to + 0.01));
    }
    return true;
}

bool idleServer(Plot& plot) {
    return reportServerStall(plot, plot.random.chance(0.5), true);
}

/// The buffer takes in a snapshot too many now and then, and never gives one back.
bool staircase(Plot& plot) {
    const double rate = logUniform(plot.random, 0.01, 0.05);
    const double step = plot.random.uniform(0.015, 0.04);
    for (Moment& moment : plot.client.moments) {
        moment.backlog = step * std::floor(rate * moment.time / step);
    }
    return reportDrift(plot, rate, plot.shown());
}

bool driftFromMidGame(Plot& plot) {
    const double rate = logUniform(plot.random, 0.015, 0.08);
    const double from = plot.shown().from + plot.shown().length() * plot.random.uniform(0.15, 0.4);
    for (Moment& moment : plot.client.moments) {
        moment.backlog = rate * std::max(0.0, moment.time - from);
    }
    return reportDrift(plot, rate, {from, plot.shown().to});
}

/// A queue whose length wanders about a size that is far too long.
bool bloat(Plot& plot) {
    if (!reportExcessLag(plot, {-10, 0})) {
        return false;
    }
    const double rate = plot.random.uniform(1, 2);
    for (Moment& moment : plot.client.moments) {
        moment.backlog += 0.025 * std::sin(rate * moment.time);
    }
    return true;
}

/// The server keeps too short a history.
bool shortHistory(Plot& plot) {
    const double needed = plot.client.lag() + plot.client.link.up + plot.style.dt() / 2;
    const double kept = needed * plot.random.uniform(0.2, 0.6);
    plot.client.rewind = [kept](double, double judged) { return judged - kept; };
    return reportRewind(plot, needed - kept);
}

bool mirrored(Plot& plot) {
    const double width = 2 * plot.style.origin.x + plot.style.unit * plot.random.uniform(0, 60);
    plot.client.probe.transform = [width](const Vec3& p) { return Vec3{width - p.x, p.y, p.z}; };
    return plot.report(plot.shown());
}

/// From the world's units to a screen's: scaled, and upside down.
bool onScreen(Plot& plot) {
    const double ratio = logUniform(plot.random, 1.5, 64);
    plot.client.probe.transform = [ratio](const Vec3& p) { return Vec3{p.x, -p.y, p.z} * ratio; };
    plot.client.probe.shapeScale = ratio;
    plot.fault.value = ratio;
    return plot.report(plot.shown());
}

/// The first level is the same, and the second is not.
bool secondLevel(Plot& plot) {
    std::vector<Level>& levels = plot.client.probe.levels;
    if (levels.size() < 2) {
        return false;
    }
    if (plot.random.chance(0.5) || levels[1].digest.empty()) {
        levels[1].name = "crypt";
    }
    levels[1].digest += levels[1].digest.empty() ? "" : "7";
    return plot.shown().to - levels[1].from > 3 && plot.report({levels[1].from, plot.shown().to});
}

} // namespace

void addHeldOutFaults(Repertoire& repertoire) {
    using enum Scope;
    const std::vector<Planting> plantings{
        {"speed-mismatch", "for-a-while", Entity, speedForAWhile},
        {"speed-mismatch", "within-legs", Entity, speedWithinLegs},
        {"offset", "raised", Entity, raised},
        {"lost-update", "prop-moved", Entity, propMoved},
        {"lost-update", "until-keyframe", Entity, untilKeyframe},
        {"stale-velocity", "swaying", Entity, swaying},
        {"stale-velocity", "runaway", Entity, runaway},
        {"impulse-mismatch", "launched", Entity, launched},
        {"impulse-mismatch", "coasting", Entity, coasting},
        {"collision-mismatch", "predicted-blocked", Entity, predictedBlocked},
        {"collision-mismatch", "unheeded", Entity, wallUnheeded},
        {"ghost", "out-of-range", Entity, outOfRange},
        {"ghost", "removed-late", Entity, late<true>},
        {"missing", "spawned-late", Entity, late<false>},
        {"hitbox-mismatch", "grown", Entity, grown},
        {"property-mismatch", "heard-late", Entity, staleTeam},
        {"stall", "fast-forward", Timing, fastForward},
        {"server-stall", "idling", Server, idleServer},
        {"clock-drift", "staircase", Timing, staircase},
        {"clock-drift", "from-mid-game", Timing, driftFromMidGame},
        {"excess-lag", "bloat", Timing, bloat},
        {"rewind-error", "short-history", Client, shortHistory},
        {"transform", "mirrored", Client, mirrored},
        {"transform", "on-screen", Client, onScreen},
        {"world-mismatch", "second-level", Client, secondLevel}};
    // Before and after the shared ones, so that these make up over half.
    repertoire.plantings.insert(repertoire.plantings.begin(), plantings.begin(), plantings.end());
    repertoire.plantings.insert(repertoire.plantings.end(), plantings.begin(), plantings.end());
}

} // namespace seedscope::family
