#include "tests/family/plot.h"

#include <algorithm>

namespace seedscope::family {
namespace {

using enum Measure;

/// Other players are left out, since their own clients go on showing them.
Actors mortal(Plot& plot) {
    const Actors actors = plot.one(plot.random.chance(0.2) ? Role::Prop : Role::Creature);
    return !actors.empty() && plot.actor(actors[0]).role == Role::Player ? Actors{} : actors;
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

template <bool AttackOnly>
bool hitbox(Plot& plot) {
    const Actors actors = plot.random.chance(0.15) ? plot.predicted() : plot.oneOrKind();
    const double ratio = anyRatio(plot.random, 1.1, 2.5);
    for (const int index : actors) {
        plot.replica(index).distort = [ratio](double, Shown& shown) {
            Look& look = shown.look;
            look.reach *= look.attacking ? ratio : 1;
            look.width *= AttackOnly ? 1 : ratio;
            look.height *= AttackOnly ? 1 : ratio;
        };
    }
    plot.style.shapes = true;
    plot.fault.value = ratio;
    return plot.report(actors, Given, 1);
}

/// From one wound on, the client keeps the old value, or counts that wound twice.
template <bool Frozen>
bool wound(Plot& plot) {
    const Actors actors = plot.random.chance(0.2) ? plot.predicted() : plot.one();
    for (const int index : actors) {
        const std::vector<Look>& looks = plot.actor(index).looks;
        const auto before =
            std::adjacent_find(looks.begin() + plot.tickBetween(0.1, 0.7), looks.end(),
                               [](const Look& a, const Look& b) { return b.hp < a.hp; });
        if (before == looks.end()) {
            return false;
        }
        plot.replica(index).distort = [from = before - looks.begin() + 1, old = before->hp,
                                       damage = before->hp - before[1].hp](double tick,
                                                                           Shown& shown) {
            if (tick >= from) {
                shown.look.hp = Frozen ? old : shown.look.hp - damage;
            }
        };
    }
    plot.style.props = true;
    return plot.report(actors, Seconds, 2);
}

bool wrongTeam(Plot& plot) {
    const Actors actors = plot.oneOrKind();
    for (const int index : actors) {
        plot.replica(index).distort = [](double, Shown& shown) {
            shown.look.team = (shown.look.team + 1) % 3;
        };
    }
    plot.style.props = true;
    return plot.report(actors, Seconds, 2);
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

} // namespace

void addStateFaults(Repertoire& repertoire) {
    using enum Scope;
    repertoire.plantings.insert(repertoire.plantings.end(),
                                {{"ghost", "never-removed", Entity, neverRemoved<false>},
                                 {"ghost", "never-existed", Entity, neverExisted},
                                 {"ghost", "walking-on", Entity, neverRemoved<true>},
                                 {"ghost", "out-of-range", Entity, outOfRange},
                                 {"ghost", "removed-late", Entity, late<true>},
                                 {"missing", "never-spawned", Entity, neverSpawned},
                                 {"missing", "vanished", Entity, vanished},
                                 {"missing", "spawned-late", Entity, late<false>},
                                 {"hitbox-mismatch", "all-shapes", Entity, hitbox<false>},
                                 {"hitbox-mismatch", "attack", Entity, hitbox<true>},
                                 {"hitbox-mismatch", "grown", Entity, grown},
                                 {"property-mismatch", "frozen", Entity, wound<true>},
                                 {"property-mismatch", "counted-twice", Entity, wound<false>},
                                 {"property-mismatch", "from-the-start", Entity, wrongTeam},
                                 {"property-mismatch", "heard-late", Entity, staleTeam}});
}

} // namespace seedscope::family
