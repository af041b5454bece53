#include "tests/family/repertoire.h"

#include <algorithm>

namespace seedscope::family {
namespace {

/// A buffer that grows and shrinks a little as it adapts to the link.
void breathingBuffer(Random& random, Scene& scene) {
    for (Client& client : scene.clients) {
        const double size =
            client.technique.buffered && random.chance(0.25) ? random.uniform(0.004, 0.015) : 0;
        const double rate = random.uniform(0.7, 2);
        for (Moment& moment : client.moments) {
            moment.backlog = size * std::sin(rate * moment.time);
        }
    }
}

/// Every peer pauses at once, as for a menu in a co-operative game.
void sharedPause(Random& random, Scene& scene) {
    if (!random.chance(0.12) || !scene.breaks.empty()) {
        return;
    }
    const Span pause = *scene.reserve(random, {scene.style.seconds * 0.45, scene.style.seconds - 2},
                                      random.uniform(0.5, 2));
    if (scene.server.levels.size() > 1) {
        return;
    }
    scene.halt(pause, false);
    scene.server.suspended = pause;
    for (Client& client : scene.clients) {
        const Span away =
            client.probe.suspended = {pause.from + client.link.down, pause.to + client.lag()};
        std::erase_if(client.moments,
                      [&](const Moment& moment) { return away.holds(moment.time); });
    }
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

/// The probe reads the clock once the frame is drawn, which takes a varying time.
void stampedLate(Random& random, Scene& scene) {
    for (Client& client : scene.clients) {
        const double longest = random.chance(0.3) ? std::min(0.01, 0.5 / client.fps) : 0;
        for (Moment& moment : client.moments) {
            moment.now -= longest * random.unit();
        }
    }
}

} // namespace

void addQuirks(Repertoire& repertoire) {
    repertoire.quirks = {breathingBuffer, sharedPause, phones,     coarseTimer,
                         squad,           livelyLooks, stampedLate};
}

} // namespace seedscope::family
