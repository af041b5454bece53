// Faults that the diagnosis is never tuned on. Whoever tunes it leaves this file unread.

#include "tests/family/plot.h"

#include <algorithm>

namespace seedscope::family {
namespace {

using enum Measure;

/// Two creatures, or none.
Actors couple(Plot& plot) {
    const Actors first = monster(plot);
    const Actors second = monster(plot);
    return first.empty() || second.empty() ? Actors{} : Actors{first[0], second[0]};
}

/// Only the launch of a missile is sent, and the client flies it at a speed of its own.
bool missiles(Plot& plot) {
    const double ratio = anyRatio(plot.random, 1.12, 1.5);
    const Actors actors = couple(plot);
    for (const int index : actors) {
        Actor& actor = plot.actor(index);
        const Vec3 step = anyHeading(plot.random) * (3 * plot.style.speed * plot.style.dt());
        actor.kind = "missile";
        actor.born = plot.tickBetween(0.05, 0.65);
        actor.died = actor.born + plot.style.ticksIn(plot.random.uniform(2, 3));
        std::ranges::fill(actor.physics.walk, step);
        std::ranges::fill(actor.physics.push, Vec3{});
        standStill(actor, 0, actor.born);
        std::ranges::fill(plot.physics(index).walk, step * ratio);
    }
    plot.fault.value = ratio;
    return plot.report(actors, Given, 1.2);
}

/// The client hands out spawn points in another order, so two start in each other's place.
bool swappedSpawns(Plot& plot) {
    const Actors actors = couple(plot);
    for (std::size_t each = 0; each < actors.size(); ++each) {
        displace(plot, actors[each],
                 plot.actor(actors[1 - each]).path[0] - plot.actor(actors[each]).path[0]);
    }
    return plot.report(actors, Largest, 3);
}

/// The server sets it aside twice, by a message that the client drops, so the errors add up.
bool pilingUp(Plot& plot) {
    const Actors actors = monster(plot);
    const Vec3 way = anyHeading(plot.random);
    for (const int index : actors) {
        plot.physics(index);
        for (const double share : {0.2, 0.55}) {
            const int tick = plot.tickBetween(share, share + 0.1);
            const Vec3 aside = turned(way, plot.random.uniform(-0.8, 0.8));
            plot.actor(index).physics.push[tick] = aside * plot.random.uniform(1, 3);
            if (!clearOfBreaks(plot, tick, tick)) {
                return false;
            }
        }
        plot.actor(index).move();
    }
    return plot.report(actors, Last, 4);
}

/// A whistle stops two at once. The client's copies keep their velocities until play goes on.
bool whistle(Plot& plot) {
    const Actors actors = couple(plot);
    const int from = plot.tickBetween(0.2, 0.6);
    const int to = from + plot.style.ticksIn(plot.random.uniform(1.5, 3));
    for (const int index : actors) {
        if (!underWay(plot, index, from, 0.1)) {
            return false;
        }
        standStill(plot.actor(index), from, to);
        std::vector<Vec3>& walk = plot.physics(index).walk;
        std::fill(&walk[from], &walk[to], walk[from - 1]);
        plot.replica(index).resyncs = {to};
    }
    return clearOfBreaks(plot, from, to) && plot.report(actors, Largest, 1);
}

/// A blow sends it skipping over the ground, slower after each bounce, and then it lies dazed.
bool skipping(Plot& plot) {
    const Actors actors = monster(plot);
    const double ratio = anyRatio(plot.random, 1.25, 2);
    const int skip = plot.style.ticksIn(plot.random.uniform(0.15, 0.22));
    for (const int index : actors) {
        Actor& actor = plot.actor(index);
        std::ranges::fill(actor.physics.push, Vec3{});
        Physics& own = plot.physics(index);
        for (const double share : {0.15, 0.55}) {
            const int struck = plot.tickBetween(share, share + 0.1);
            const int rises = struck + 4 * skip + plot.style.ticksIn(0.6);
            if (!clearOfBreaks(plot, struck, rises)) {
                return false;
            }
            const Vec3 step = anyHeading(plot.random) * (4.5 * plot.style.speed * plot.style.dt());
            standStill(actor, struck, rises);
            for (int tick = 0; tick < 4 * skip; ++tick) {
                const int bounces = tick / skip;
                actor.physics.push[struck + tick] = step * std::pow(0.5, bounces);
                own.push[struck + tick] = actor.physics.push[struck + tick] * ratio;
            }
            plot.replica(index).resyncs.push_back(rises);
        }
        own.walk = actor.physics.walk;
        actor.move();
    }
    plot.fault.value = ratio;
    return plot.report(actors, Given, 1);
}

/// A round pillar stands on one side only. There it is brought up short and scrapes round.
bool pillar(Plot& plot) {
    const Actors actors = monster(plot);
    const int from = plot.tickBetween(0.2, 0.7);
    const int to = from + plot.style.ticksIn(1.2);
    if (actors.empty() || !underWay(plot, actors[0], from, 1.2)) {
        return false;
    }
    Physics& own = plot.physics(actors[0]);
    Actor& actor = plot.actor(actors[0]);
    Physics& blocked = plot.random.chance(0.5) ? own : actor.physics;
    const double radius = length(own.walk[from]) * plot.style.tickRate * 0.8;
    const Wall face = *wallAhead(actor, from, 0, oneOf(plot.random, {-0.3, 0.3}));
    const Vec3 centre = face.point + face.inward * radius;
    Vec3 p = face.point;
    for (int tick = from; tick < to; ++tick) {
        p = p + blocked.walk[tick];
        const Vec3 out{p.x - centre.x, p.y - centre.y, 0};
        blocked.push[tick] = out * std::max(0.0, radius / length(out) - 1);
        p = p + blocked.push[tick];
    }
    actor.move();
    plot.replica(actors[0]).resyncs = {to};
    return clearOfBreaks(plot, from, to) && plot.report(actors, Largest, 0.7);
}

/// A spawn is announced seconds ahead, and the client shows the creature at once.
bool announced(Plot& plot) {
    const Actors actors = monster(plot);
    for (const int index : actors) {
        const int told = plot.tickBetween(0.1, 0.4);
        Actor& actor = plot.actor(index);
        actor.born = told + plot.style.ticksIn(plot.random.uniform(2.5, 4.5));
        standStill(actor, 0, actor.born);
        plot.replica(index).exists = [told](int tick, bool) { return tick >= told; };
    }
    return plot.report(actors, Seconds, 2);
}

/// Followers hang under their leader in the client's scene, and go when the leader dies.
bool withTheLeader(Plot& plot) {
    const Actors leaders = monster(plot);
    const Actors actors = couple(plot);
    if (leaders.empty()) {
        return false;
    }
    const int died = plot.actor(leaders[0]).died = plot.tickBetween(0.25, 0.7);
    for (const int index : actors) {
        plot.replica(index).exists = [died](int tick, bool) { return tick < died; };
    }
    return plot.report(actors, Seconds, 2);
}

/// The running animation scales the node that holds the collider, so only at rest is it right.
bool whileRunning(Plot& plot) {
    const Actors actors = monster(plot);
    const double ratio = anyRatio(plot.random, 1.2, 1.7);
    for (const int index : actors) {
        plot.replica(index).distort = [ratio](double, Shown& shown) {
            for (double* size : {&shown.look.width, &shown.look.height, &shown.look.reach}) {
                *size *= length(shown.v) > 0 ? ratio : 1;
            }
        };
    }
    plot.style.shapes = true;
    plot.fault.value = ratio;
    return plot.report(actors, Given, 5) && !plot.stops(actors[0]).empty();
}

/// Each wound is sent with the health from before it, so the client is always one behind.
bool oneBehind(Plot& plot) {
    const Actors actors = plot.one();
    const int from = plot.tickBetween(0.15, 0.5);
    const int pause = plot.style.ticksIn(plot.random.uniform(2.8, 4.5));
    const int damage = plot.random.between(3, 8);
    for (const int index : actors) {
        for (int tick = 0; tick <= plot.scene.lastTick(); ++tick) {
            const int wounds = tick < from ? 0 : 1 + (tick - from) / pause;
            plot.actor(index).looks[tick].hp = 100 - damage * wounds;
        }
        plot.replica(index).distort = [damage](double, Shown& shown) {
            shown.look.hp = std::min(100, shown.look.hp + damage);
        };
    }
    plot.style.props = true;
    return plot.report(actors, Seconds, 3);
}

} // namespace

void addHeldOutEntityFaults(Repertoire& repertoire) {
    using enum Scope;
    repertoire.plantings.insert(repertoire.plantings.end(),
                                {{"speed-mismatch", "missiles", Entity, missiles},
                                 {"offset", "swapped-spawns", Entity, swappedSpawns},
                                 {"lost-update", "piling-up", Entity, pilingUp},
                                 {"stale-velocity", "whistle", Entity, whistle},
                                 {"impulse-mismatch", "skipping", Entity, skipping},
                                 {"collision-mismatch", "pillar", Entity, pillar},
                                 {"ghost", "announced", Entity, announced},
                                 {"missing", "with-the-leader", Entity, withTheLeader},
                                 {"hitbox-mismatch", "while-running", Entity, whileRunning},
                                 {"property-mismatch", "one-behind", Entity, oneBehind}});
}

} // namespace seedscope::family
