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

} // namespace

void addStateFaults(Repertoire& repertoire) {
    constexpr Scope entity = Scope::Entity;
    repertoire.plantings.insert(repertoire.plantings.end(),
                                {{"ghost", "never-removed", entity, neverRemoved<false>},
                                 {"ghost", "never-existed", entity, neverExisted},
                                 {"ghost", "walking-on", entity, neverRemoved<true>},
                                 {"missing", "never-spawned", entity, neverSpawned},
                                 {"missing", "vanished", entity, vanished},
                                 {"hitbox-mismatch", "all-shapes", entity, hitbox<false>},
                                 {"hitbox-mismatch", "attack", entity, hitbox<true>},
                                 {"property-mismatch", "frozen", entity, wound<true>},
                                 {"property-mismatch", "counted-twice", entity, wound<false>},
                                 {"property-mismatch", "from-the-start", entity, wrongTeam}});
}

} // namespace seedscope::family
