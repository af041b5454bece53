#include "tests/family/plot.h"

#include <algorithm>

namespace seedscope::family {

Actors monster(Plot& plot) {
    const Actors actors = plot.one();
    return actors.empty() || plot.actor(actors[0]).role == Role::Player ? Actors{} : actors;
}

int respawn(Plot& plot, int index) {
    Actor& actor = plot.actor(index);
    actor.died = plot.tickBetween(0.15, 0.4);
    return actor.reborn = actor.died + plot.style.ticksIn(plot.random.uniform(1, 2));
}

namespace {

using enum Measure;

/// Other players are left out, since their own clients go on showing them.
Actors mortal(Plot& plot) {
    const Actors actors = plot.one(plot.random.chance(0.2) ? Role::Prop : Role::Creature);
    return !actors.empty() && plot.actor(actors[0]).role == Role::Player ? Actors{} : actors;
}

void layToRest(Actor& actor) {
    for (std::vector<Vec3>* steps : {&actor.physics.walk, &actor.physics.push}) {
        std::fill(steps->begin() + actor.died, steps->end(), Vec3{});
    }
    actor.move();
}

template <bool WalksOn>
bool neverRemoved(Plot& plot) {
    const Actors actors = mortal(plot);
    for (const int index : actors) {
        const int died = plot.actor(index).died = plot.tickBetween(0.2, 0.85);
        plot.replica(index).exists = [](int, bool) { return true; };
        if (!WalksOn) {
            Physics& physics = plot.physics(index);
            std::fill(physics.walk.begin() + died, physics.walk.end(), Vec3{});
            std::fill(physics.push.begin() + died, physics.push.end(), Vec3{});
        }
    }
    return plot.report(actors, Seconds, 1.5);
}

bool neverExisted(Plot& plot) {
    const Actors actors = mortal(plot);
    for (const int index : actors) {
        plot.actor(index).phantom = true;
        const int from = plot.random.chance(0.4) ? 0 : plot.tickBetween(0.1, 0.7);
        const int to = from + plot.style.ticksIn(logUniform(plot.random, 2, 40));
        plot.replica(index).exists = [=](int tick, bool) { return tick >= from && tick < to; };
    }
    return plot.report(actors, Seconds, 1.5);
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

/// The client spawns one creature twice, and the double has an id of its own.
bool twin(Plot& plot) {
    const Actors actors = monster(plot);
    const Actors originals = monster(plot);
    if (actors.empty() || originals.empty()) {
        return false;
    }
    const int from = plot.actor(originals[0]).born = plot.tickBetween(0.1, 0.6);
    Actor& copy = plot.actor(actors[0]);
    const std::string id = copy.id;
    copy = plot.actor(originals[0]);
    copy.id = id;
    copy.phantom = true;
    plot.replica(actors[0]).exists = [from](int tick, bool) { return tick >= from; };
    return plot.report(actors, Seconds, 2);
}

/// It is removed in good time, and then a stray packet brings it back.
bool revenant(Plot& plot) {
    const Actors actors = monster(plot);
    for (const int index : actors) {
        Actor& actor = plot.actor(index);
        actor.died = plot.tickBetween(0.2, 0.7);
        layToRest(actor);
        const int back = actor.died + plot.style.ticksIn(plot.random.uniform(0.3, 0.8));
        plot.replica(index).exists = [back](int tick, bool due) { return due || tick >= back; };
    }
    return plot.report(actors, Seconds, 2);
}

/// No projectile is ever removed: each hangs where it struck.
bool litter(Plot& plot) {
    Actors actors;
    for (int index = 0; index < std::ssize(plot.scene.actors); ++index) {
        Actor& actor = plot.actor(index);
        if (actor.role == Role::Projectile && actor.space == plot.client.space &&
            actor.died < plot.scene.lastTick()) {
            layToRest(actor);
            plot.client.relevant[index].assign(plot.scene.ticks.size(), true);
            plot.replica(index).exists = [born = actor.born](int tick, bool) {
                return tick >= born;
            };
            actors.push_back(index);
        }
    }
    return plot.report(actors, Seconds, 2);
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

bool neverSpawned(Plot& plot) {
    const Actors actors = plot.random.chance(0.5) ? plot.oneOrKind() : mortal(plot);
    if (actors.size() == 1 && plot.actor(actors[0]).role != Role::Player) {
        plot.actor(actors[0]).born = plot.tickBetween(0, 0.8);
    }
    for (const int index : actors) {
        plot.replica(index).exists = [](int, bool) { return false; };
    }
    return plot.report(actors, Seconds, 1.5);
}

bool vanished(Plot& plot) {
    const Actors actors = plot.one();
    for (const int index : actors) {
        const int from = plot.tickBetween(0.15, 0.8);
        const int to = from + plot.style.ticksIn(logUniform(plot.random, 1.6, 30));
        plot.replica(index).exists = [=](int tick, bool) { return tick < from || tick >= to; };
    }
    return plot.report(actors, Seconds, 1.5);
}

/// The client takes an id that has died once to be dead for good.
bool notRespawned(Plot& plot) {
    const Actors actors = monster(plot);
    for (const int index : actors) {
        plot.replica(index).exists = [back = respawn(plot, index)](int tick, bool due) {
            return due && tick < back;
        };
    }
    return plot.report(actors, Seconds, 2);
}

/// It leaves the client's interest and returns, and the server thinks that the client still has it.
bool notReadmitted(Plot& plot) {
    const Actors actors = plot.one();
    for (const int index : actors) {
        const int every = plot.style.ticksPerSnapshot;
        const int left = plot.tickBetween(0.15, 0.35) / every * every;
        const int away = plot.style.ticksIn(plot.random.uniform(1, 3)) / every * every;
        std::fill_n(plot.client.relevant[index].begin() + left, away, false);
        plot.replica(index).exists = [left](int tick, bool) { return tick < left; };
    }
    plot.style.interest = true;
    return plot.report(actors, Seconds, 2);
}

/// Only changes are sent, so a client never hears of what stood still before it joined.
bool noBaseline(Plot& plot) {
    Actors actors;
    for (Actors next = plot.one(Role::Prop); !next.empty(); next = plot.one(Role::Prop)) {
        plot.replica(next[0]).exists = [](int, bool) { return false; };
        actors.push_back(next[0]);
    }
    return plot.report(actors, Seconds, 2);
}

/// The client misses a death, and shows the body until the same id respawns elsewhere.
bool betweenLives(Plot& plot) {
    const Actors actors = monster(plot);
    for (const int index : actors) {
        Actor& actor = plot.actor(index);
        actor.died = plot.tickBetween(0.15, 0.4);
        actor.reborn = actor.died + plot.style.ticksIn(plot.random.uniform(2.2, 4));
        standStill(actor, actor.died, actor.reborn);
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
        standStill(plot.actor(index), from, to);
        plot.replica(index).exists = [gone = from + plot.style.ticksIn(1), to](int tick, bool) {
            return tick < gone || tick > to;
        };
    }
    return plot.report(actors, Seconds, 2);
}

} // namespace

void addPresenceFaults(Repertoire& repertoire) {
    using enum Scope;
    repertoire.plantings.insert(repertoire.plantings.end(),
                                {{"ghost", "never-removed", Entity, neverRemoved<false>},
                                 {"ghost", "never-existed", Entity, neverExisted},
                                 {"ghost", "walking-on", Entity, neverRemoved<true>},
                                 {"ghost", "out-of-range", Entity, outOfRange},
                                 {"ghost", "removed-late", Entity, late<true>},
                                 {"ghost", "twin", Entity, twin},
                                 {"ghost", "revenant", Entity, revenant},
                                 {"ghost", "litter", Entity, litter},
                                 {"ghost", "between-lives", Entity, betweenLives},
                                 {"missing", "never-spawned", Entity, neverSpawned},
                                 {"missing", "vanished", Entity, vanished},
                                 {"missing", "spawned-late", Entity, late<false>},
                                 {"missing", "not-respawned", Entity, notRespawned},
                                 {"missing", "not-readmitted", Entity, notReadmitted},
                                 {"missing", "no-baseline", Entity, noBaseline},
                                 {"missing", "timed-out", Entity, timedOut}});
}

} // namespace seedscope::family
