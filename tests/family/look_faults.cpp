#include "tests/family/plot.h"

#include <algorithm>

namespace seedscope::family {
namespace {

using enum Measure;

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

void addLookFaults(Repertoire& repertoire) {
    using enum Scope;
    repertoire.plantings.insert(repertoire.plantings.end(),
                                {{"hitbox-mismatch", "all-shapes", Entity, hitbox<false>},
                                 {"hitbox-mismatch", "attack", Entity, hitbox<true>},
                                 {"hitbox-mismatch", "grown", Entity, grown},
                                 {"hitbox-mismatch", "curled-up", Entity, curledUp},
                                 {"hitbox-mismatch", "pooled", Entity, pooledShape},
                                 {"hitbox-mismatch", "half-height", Entity, halfHeight},
                                 {"property-mismatch", "frozen", Entity, wound<true>},
                                 {"property-mismatch", "counted-twice", Entity, wound<false>},
                                 {"property-mismatch", "from-the-start", Entity, wrongTeam},
                                 {"property-mismatch", "heard-late", Entity, staleTeam},
                                 {"property-mismatch", "refused-blow", Entity, refusedBlow},
                                 {"property-mismatch", "pooled", Entity, pooledHealth},
                                 {"property-mismatch", "poisoned", Entity, poisoned}});
}

} // namespace seedscope::family
