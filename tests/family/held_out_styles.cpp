// Styles that the diagnosis is never tuned on. Whoever tunes it leaves this file unread.

#include "tests/family/repertoire.h"
#include "tests/family/view.h"

#include <algorithm>

namespace seedscope::family {
namespace {

/// Whether the client has this snapshot, and may blend it with the base.
bool usable(const Cue& cue, int snapshot) {
    return snapshot >= 0 && snapshot <= cue.moment.newest &&
           cue.at(snapshot).life == cue.at(cue.moment.base).life;
}

/// The straight line between snapshots, `ahead` seconds after the playback.
Vec3 sampled(const Cue& cue, double ahead) {
    const double tick = cue.moment.tick + ahead * cue.scene.style.tickRate;
    int from = cue.moment.base;
    while (cue.tickOf(from) > tick && usable(cue, from - 1)) {
        --from;
    }
    for (; usable(cue, from + 1); ++from) {
        if (const int end = cue.tickOf(from + 1); tick < end) {
            const double share = (tick - cue.tickOf(from)) / (end - cue.tickOf(from));
            return mix(cue.at(from).p, cue.at(from + 1).p, std::max(0.0, share));
        }
    }
    return cue.at(from).p;
}

/// A Catmull-Rom curve, which needs no velocities.
void spline(const Cue& cue, Follower& follower) {
    const int base = cue.moment.base;
    follower.p = sampled(cue, 0);
    if (!cue.hasNext()) {
        return;
    }
    const auto slope = [&](int from, int to) {
        return (cue.at(to).p - cue.at(from).p) * (1.0 / (cue.tickOf(to) - cue.tickOf(from)));
    };
    const Vec3 chord = slope(base, base + 1);
    const Vec3 in = usable(cue, base - 1) ? slope(base - 1, base + 1) : chord;
    const Vec3 out = usable(cue, base + 2) ? slope(base, base + 2) : chord;
    const double share = cue.share();
    follower.p = follower.p + ((in - chord) * (1 - share) - (out - chord) * share) *
                                  ((cue.moment.tick - cue.tickOf(base)) * (1 - share));
}

/// Each snapshot starts a tween from wherever the entity is shown.
void tween(const Cue& cue, Follower& follower) {
    const Vec3 target = cue.at(cue.moment.newest).p;
    if (const int tick = cue.tickOf(cue.moment.newest); tick != follower.event) {
        follower.event = tick;
        follower.spare = (target - follower.p) * (1 / (cue.client.delay + 0.5 / cue.client.fps));
    }
    const Vec3 step = follower.spare * cue.elapsed;
    follower.p = length(step) < distance(follower.p, target) ? follower.p + step : target;
}

/// Runs the same simulation from everyone's inputs, so it has every tick and cuts no corner.
void lockstep(const Cue& cue, Follower& follower) {
    const double tick = std::min<double>(cue.moment.tick, cue.tickOf(cue.moment.newest));
    const int whole = static_cast<int>(tick);
    const int life = cue.at(cue.moment.base).life;
    if (cue.states[whole].life == life && cue.states[whole + 1].life == life) {
        follower.p = mix(cue.states[whole].p, cue.states[whole + 1].p, tick - whole);
    }
}

/// Moves entities in a fixed update of its own, which beats against the frames.
void fixedUpdate(const Cue& cue, Follower& follower) {
    const double period = cue.client.seed % 2 == 0 ? 1.0 / 50 : 1.0 / 25;
    follower.p = sampled(cue, -std::remainder(cue.moment.playback, period));
}

/// Pixel art, with sixteen pixels to a body.
void pixels(const Cue& cue, Follower& follower) {
    const Vec3 p = sampled(cue, 0) * 16;
    follower.p = Vec3{std::rint(p.x), std::rint(p.y), std::rint(p.z)} * (1.0 / 16);
}

/// A moving average about the playback, which rounds every corner off.
void averaged(const Cue& cue, Follower& follower) {
    const double reach = cue.client.delay / 3;
    follower.p = (sampled(cue, -reach) + sampled(cue, 0) + sampled(cue, reach)) * (1.0 / 3);
}

/// A rigid body that is given the server's velocity, and a pull towards the server's place.
void rigidBody(const Cue& cue, Follower& follower) {
    const Vec3 velocity = cue.hasNext() ? cue.at(cue.moment.base).v : Vec3{};
    follower.p = mix(follower.p + velocity * std::min(cue.elapsed, 0.1), sampled(cue, 0),
                     1 - std::exp(-cue.elapsed / 0.05));
}

/// A delay that falls or rises through `height` about its mean, again and again.
auto sawtooth(double period, double height) {
    return [=](double time) { return height * std::remainder(time / period, 1); };
}

/// A radio that sleeps, and hands over all that has come whenever it wakes.
Link dozing(Random& random) {
    const double period = random.uniform(0.03, 0.07);
    const double delay = random.uniform(0.01, 0.04);
    return {.name = "dozing",
            .down = delay + period / 2,
            .up = delay,
            .jitter = 0.001,
            .swell = sawtooth(period, -period)};
}

/// A download on the same line fills the router's queue until it overflows.
Link crowded(Random& random) {
    const double delay = random.uniform(0.04, 0.08);
    return {.name = "crowded",
            .down = delay,
            .up = delay / 2,
            .jitter = 0.003,
            .loss = 0.01,
            .swell = sawtooth(random.uniform(1, 2.5), random.uniform(0.02, 0.045))};
}

/// The route changes every few seconds, and the delay with it.
Link rerouted(Random& random) {
    const double delay = random.uniform(0.03, 0.06);
    const double period = random.uniform(2, 5);
    return {
        .name = "rerouted",
        .down = delay,
        .up = delay,
        .jitter = 0.004,
        .loss = 0.015,
        .burst = 0.6,
        .swell = [=](double time) { return 0.015 * std::sin(2.4 * std::floor(time / period)); }};
}

/// Snapshots go the long way through a relay, and inputs the short way.
Link relayed(Random& random) {
    return {"relayed", random.uniform(0.08, 0.18), random.uniform(0.015, 0.04), 0.005, 0.01};
}

/// At the edge of a radio's range, where single packets go missing all the time.
Link faint(Random& random) {
    const double delay = random.uniform(0.005, 0.03);
    return {"faint", delay, delay, 0.004, random.uniform(0.12, 0.25)};
}

/// Leaves out frames from `from` on, so that about `period` and never much more lies between two.
void thinOut(Client& client, double from, double period) {
    std::vector<Moment> kept{client.moments.front()};
    for (std::size_t index = 1; index + 1 < client.moments.size(); ++index) {
        const Moment& moment = client.moments[index];
        if (moment.time < from || client.moments[index + 1].time - kept.back().time > period) {
            kept.push_back(moment);
        }
    }
    client.moments = std::move(kept);
}

/// A phone that grows hot and draws fewer frames, or whose probe sends few from the start.
void phones(Random& random, Scene& scene) {
    for (Client& client : scene.clients) {
        const double draw = client.technique.buffered ? random.unit() : 1;
        if (draw < 0.1) {
            thinOut(client, scene.style.seconds * random.uniform(0.3, 0.7), 0.06);
        } else if (draw < 0.18) {
            thinOut(client, 0, 0.1);
        }
    }
}

/// The server sleeps by a timer of 64 Hz, so its ticks come unevenly or in clumps.
void coarseTimer(Random& random, Scene& scene) {
    if (!random.chance(0.15) || scene.server.suspended.length() > 0) {
        return;
    }
    double free = 0;
    for (Tick& tick : scene.ticks) {
        tick.ran = std::max(free, std::rint(tick.ran * 64) / 64);
        free = tick.ran + 0.0003;
    }
}

/// The creatures of one kind march in step.
void squad(Random& random, Scene& scene) {
    if (!random.chance(0.15)) {
        return;
    }
    const Actor leader = *std::ranges::find(scene.actors, Role::Creature, &Actor::role);
    int rank = 0;
    for (Actor& actor : scene.actors) {
        if (actor.kind == leader.kind) {
            actor.physics.walk = leader.physics.walk;
            actor.physics.walls.clear();
            const auto [row, file] = std::div(rank++, 3);
            actor.path[0] = leader.path[0] + Vec3{2.0 * file, 2.0 * row, 0};
            actor.move();
        }
    }
}

/// Wounds heal point by point, and an attack's shape grows through the swing.
void livelyLooks(Random& random, Scene& scene) {
    if (!random.chance(0.2)) {
        return;
    }
    const int pulse = scene.style.ticksIn(random.uniform(0.5, 1));
    for (Actor& actor : scene.actors) {
        int healed = 0;
        int swung = 0;
        for (int tick = 0; tick <= scene.lastTick(); ++tick) {
            Look& look = actor.looks[tick];
            healed = std::min(100 - look.hp, healed + (tick % pulse == 0 ? 1 : 0));
            swung = look.attacking ? swung + 1 : 0;
            look.hp += healed;
            look.reach *= swung > scene.style.ticksIn(0.2) ? 1.4 : 1;
        }
    }
}

} // namespace

void addHeldOutStyles(Repertoire& repertoire) {
    repertoire.techniques = {
        {"tween", false, 0.084, tween},        {"spline", true, 1, spline},
        {"lockstep", true, 1, lockstep},       {"fixed-update", true, 1, fixedUpdate},
        {"pixels", true, 1, pixels},           {"averaged", true, 0.126, averaged},
        {"rigid-body", true, 0.067, rigidBody}};
    repertoire.links = {dozing, crowded, rerouted, relayed, faint};
    // Degrees on a map or kilometres, studs, and fixed point.
    repertoire.units = {{1e-5, 2e-3}, {2, 8}, {65536, 65536}};
    repertoire.tickRates = {8, 16, 18, 22, 33, 35, 45, 48, 72, 144};
    repertoire.frameRates = {20, 36, 45, 48, 55, 80, 85, 165};
    repertoire.quirks.insert(repertoire.quirks.end(), {phones, coarseTimer, squad, livelyLooks});
}

} // namespace seedscope::family
