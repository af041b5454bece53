#include "tests/family/repertoire.h"

#include <algorithm>
#include <array>

namespace seedscope::family {
namespace {

/// What the actors of one kind share.
struct Breed {
    std::string kind;
    Role role = Role::Creature;
    Motion motion;
    double speed = 0;
    double size = 1;
    bool round = false;
};

/// How often, in a second, each actor of this game meets with something.
struct Events {
    double knocks = 0;
    double walls = 0;
    double teleports = 0;
    double surprises = 0;
    double attacks = 0;
    double wounds = 0;
    double mortality = 0; ///< The share of creatures that come late, and of those that go early.
};

std::vector<Vec3> rest(Random& /*random*/, const Gait& gait) {
    return std::vector<Vec3>(gait.ticks);
}

std::vector<Vec3> flight(Random& random, const Gait& gait) {
    return {static_cast<std::size_t>(gait.ticks), anyHeading(random) * (gait.speed * gait.dt)};
}

class Casting {
public:
    Casting(Random& random, Scene& scene) : random_(random), scene_(scene), style_(scene.style) {
        const auto some = [&](double share, double rate) {
            return random.chance(share) ? rate : 0;
        };
        events_ = {some(0.45, 0.08), some(0.45, 0.1), some(0.35, 0.03), some(0.6, 0.2),
                   some(0.5, 0.3),   some(0.8, 0.25), some(0.7, 0.25)};
    }

    void add(const Breed& breed, int space, bool lasting) {
        const int ticks = scene_.lastTick() + 1;
        Actor actor{.kind = breed.kind, .role = breed.role, .space = space, .round = breed.round};
        actor.id = nextId(breed, space);
        actor.physics.walk = breed.motion.walk(
            random_, {ticks, style_.dt(), breed.speed, style_.axes != Axes::Flat});
        actor.physics.walk.resize(ticks);
        actor.physics.push.resize(ticks);
        actor.surprise.resize(ticks);
        actor.leaps.resize(ticks);
        actor.looks.assign(ticks, {.team = random_.below(3),
                                   .width = breed.size,
                                   .height = breed.size,
                                   .reach = breed.size});
        actor.path = {anyHeading(random_) * random_.uniform(2, 25)};
        if (breed.role == Role::Projectile) {
            actor.born = random_.below(ticks);
            actor.died =
                actor.born + style_.ticksIn(3 * style_.interval() + random_.uniform(0.15, 0.9));
            std::fill_n(actor.physics.walk.begin(), actor.born, Vec3{});
        } else if (!lasting) {
            actor.born = random_.chance(events_.mortality) ? random_.below(ticks / 2) : 0;
            actor.died =
                random_.chance(events_.mortality) ? ticks - random_.below(ticks / 2) : never;
            if (actor.died != never && random_.chance(0.4)) {
                actor.reborn = actor.died + style_.ticksIn(random_.uniform(1, 4));
            }
        }
        actor.move();
        if (breed.role == Role::Player || breed.role == Role::Creature) {
            jostle(actor, breed.speed);
            fight(actor);
        }
        scene_.actors.push_back(std::move(actor));
    }

private:
    /// Each space counts its own ids, so that they recur in the others.
    [[nodiscard]] std::string nextId(const Breed& breed, int space) const {
        const auto number = std::ranges::count(scene_.actors, space, &Actor::space) + 1;
        return (style_.ids == Ids::Words ? breed.kind + "_" : "") + std::to_string(number);
    }

    /// Ticks at least a second apart, at about `rate` in a second.
    std::vector<int> times(double rate) {
        std::vector<int> ticks;
        for (double time = 0; rate > 0;) {
            time += 1 - std::log(1 - random_.unit()) / rate;
            if (time >= style_.seconds - 1) {
                break;
            }
            ticks.push_back(style_.ticksIn(time));
        }
        return ticks;
    }

    void jostle(Actor& actor, double speed) {
        for (const int tick : times(events_.knocks)) {
            const Vec3 by = anyHeading(random_) * (speed * random_.uniform(0.4, 1));
            const int ticks = style_.ticksIn(random_.uniform(0.3, 0.7));
            knock(actor.physics, tick, ticks, by, random_.chance(0.6));
        }
        for (const int tick : times(events_.teleports)) {
            const Vec3 way = anyHeading(random_);
            teleport(actor, tick, way * random_.uniform(4, 30));
        }
        for (const int tick : times(actor.role == Role::Player ? events_.surprises : 0)) {
            const Vec3 way = anyHeading(random_);
            actor.surprise[tick] = way * random_.uniform(0.03, 0.25);
        }
        actor.move();
        for (const int tick : times(events_.walls)) {
            const double slant = random_.chance(0.4) ? 0 : random_.uniform(-1, 1);
            const auto wall = wallAhead(actor, tick, style_.ticksIn(0.9), slant);
            if (wall && actor.leaps[tick] == actor.leaps[std::min(wall->to, scene_.lastTick())]) {
                actor.physics.walls.push_back(*wall);
                actor.move();
            }
        }
    }

    void fight(Actor& actor) {
        for (const int tick : times(events_.attacks)) {
            const int end = tick + style_.ticksIn(random_.uniform(0.2, 0.6));
            std::for_each(&actor.looks[tick], &actor.looks[end],
                          [](Look& look) { look.attacking = true; });
        }
        for (const int tick : times(events_.wounds)) {
            const int left = actor.looks[tick].hp - random_.between(3, 20);
            std::for_each(actor.looks.begin() + tick, actor.looks.end(),
                          [&](Look& look) { look.hp = left > 0 ? left : 100; });
        }
    }

    Random& random_;
    Scene& scene_;
    const Style& style_;
    Events events_;
};

} // namespace

void addActors(Random& random, const Repertoire& repertoire, Scene& scene) {
    const Style& style = scene.style;
    Motion steering = pick(random, repertoire.motions);
    while (!steering.playable) {
        steering = pick(random, repertoire.motions);
    }
    const Breed player{"player", Role::Player, steering, style.speed, 1, random.chance(0.4)};
    scene.motions = steering.name;

    std::vector<Breed> breeds;
    const int creatures = random.between(1, 4);
    static constexpr std::array kinds{"wolf", "guard", "drone", "slime"};
    for (int index = 0; index < creatures; ++index) {
        breeds.push_back({kinds[index], Role::Creature, pick(random, repertoire.motions),
                          style.speed * random.uniform(0.5, 1.3), random.uniform(0.7, 1.6),
                          random.chance(0.4)});
        scene.motions += "+" + std::string(breeds.back().motion.name);
    }
    if (random.chance(0.5)) {
        breeds.push_back({"crate", Role::Prop, {"rest", rest}});
    }
    if (random.chance(0.4)) {
        breeds.push_back(
            {"bolt", Role::Projectile, {"flight", flight}, random.uniform(15, 50), 0.3, true});
    }

    Casting casting(random, scene);
    for (Client& client : scene.clients) {
        if (random.chance(0.92)) {
            client.player = static_cast<int>(scene.actors.size());
            casting.add(player, client.space, true);
        }
    }
    for (int space = 0; space < style.spaces; ++space) {
        // Two creatures that last give every client something to be compared on.
        casting.add(breeds.front(), space, true);
        casting.add(breeds[creatures - 1], space, true);
    }
    while (std::ssize(scene.actors) < style.entities) {
        const Breed& breed = pick(random, breeds);
        casting.add(breed, random.below(style.spaces), false);
    }
}

} // namespace seedscope::family
