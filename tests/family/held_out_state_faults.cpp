// Faults that the diagnosis is never tuned on. Whoever tunes it leaves this file unread.

#include "tests/family/plot.h"

#include <algorithm>

namespace seedscope::family {
namespace {

using enum Measure;

/// A creature that is nobody's player, and so may die.
Actors monster(Plot& plot) {
    const Actors actors = plot.one();
    return actors.empty() || plot.actor(actors[0]).role == Role::Player ? Actors{} : actors;
}

/// Kills an actor and brings it back under the same id. Gives the tick of its return.
int respawn(Plot& plot, int index) {
    Actor& actor = plot.actor(index);
    actor.died = plot.tickBetween(0.15, 0.4);
    return actor.reborn = actor.died + plot.style.ticksIn(plot.random.uniform(1, 2));
}

void layToRest(Actor& actor) {
    for (std::vector<Vec3>* steps : {&actor.physics.walk, &actor.physics.push}) {
        std::fill(steps->begin() + actor.died, steps->end(), Vec3{});
    }
    actor.move();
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

/// It curls up now and then, and the client's shape stays as large as ever.
bool curledUp(Plot& plot) {
    const Actors actors = plot.one();
    const double ratio = plot.random.uniform(1.3, 2);
    for (const int index : actors) {
        std::vector<Look>& looks = plot.actor(index).looks;
        plot.replica(index).distort = [size = looks[0].width](double, Shown& shown) {
            shown.look.width = shown.look.height = size;
        };
        for (const double share : {0.15, 0.6}) {
            const int from = plot.tickBetween(share, share + 0.05);
            const int to = plot.tickBetween(share + 0.22, share + 0.3);
            std::for_each(&looks[from], &looks[to],
                          [&](Look& look) { look.height = look.width /= ratio; });
        }
    }
    plot.style.shapes = true;
    plot.fault.value = ratio;
    return plot.report(actors, Given, 2.5);
}

/// It respawns from the client's pool of objects, with something left over from another's use.
template <class Spoil>
bool pooled(Plot& plot, Measure measure, const Spoil& spoil) {
    const Actors actors = monster(plot);
    for (const int index : actors) {
        respawn(plot, index);
        // Halfway through its absence, since a client may show either end a little off time.
        const int from = (plot.actor(index).died + plot.actor(index).reborn) / 2;
        plot.replica(index).distort = [=](double tick, Shown& shown) {
            if (tick >= from) {
                spoil(shown.look);
            }
        };
    }
    return plot.report(actors, measure, 2.5);
}

bool pooledShape(Plot& plot) {
    const double ratio = anyRatio(plot.random, 1.15, 2);
    plot.style.shapes = true;
    plot.fault.value = ratio;
    return pooled(plot, Given, [ratio](Look& look) {
        look.width *= ratio;
        look.height *= ratio;
        look.reach *= ratio;
    });
}

bool pooledHealth(Plot& plot) {
    plot.style.props = true;
    return pooled(plot, Seconds, [](Look& look) { look.hp = 0; });
}

/// The client counts a blow that the server refused, until the next true change puts it right.
bool refusedBlow(Plot& plot) {
    const Actors actors = plot.one();
    for (const int index : actors) {
        const std::vector<Look>& looks = plot.actor(index).looks;
        const int from = plot.tickBetween(0.1, 0.6);
        const int hp = looks[from].hp;
        const auto to = std::find_if(looks.begin() + from, looks.end(),
                                     [&](const Look& look) { return look.hp != hp; }) -
                        looks.begin();
        const int left = std::max(0, hp - plot.random.between(1, 25));
        plot.replica(index).distort = [=](double tick, Shown& shown) {
            shown.look.hp = tick >= from && tick < to ? left : shown.look.hp;
        };
    }
    plot.style.props = true;
    return plot.report(actors, Seconds, 2.5);
}

} // namespace

void addHeldOutStateFaults(Repertoire& repertoire) {
    using enum Scope;
    repertoire.plantings.insert(repertoire.plantings.end(),
                                {{"ghost", "twin", Entity, twin},
                                 {"ghost", "revenant", Entity, revenant},
                                 {"ghost", "litter", Entity, litter},
                                 {"missing", "not-respawned", Entity, notRespawned},
                                 {"missing", "not-readmitted", Entity, notReadmitted},
                                 {"missing", "no-baseline", Entity, noBaseline},
                                 {"hitbox-mismatch", "curled-up", Entity, curledUp},
                                 {"hitbox-mismatch", "pooled", Entity, pooledShape},
                                 {"property-mismatch", "refused-blow", Entity, refusedBlow},
                                 {"property-mismatch", "pooled", Entity, pooledHealth}});
}

} // namespace seedscope::family
