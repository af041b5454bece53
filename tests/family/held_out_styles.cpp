// Styles that the diagnosis is never tuned on. Whoever tunes it leaves this file unread.

#include "tests/family/repertoire.h"
#include "tests/family/view.h"

#include <algorithm>
#include <numbers>

namespace seedscope::family {
namespace {

using Steps = std::vector<Vec3>;
using std::numbers::pi;

Steps figureOfEight(Random& random, const Gait& gait) {
    const double rate = random.uniform(0.4, 1.1);
    const double tilt = random.uniform(0, pi);
    const double phase = random.uniform(0, 2 * pi);
    Steps steps;
    for (int tick = 0; tick < gait.ticks; ++tick) {
        const double angle = phase + rate * tick * gait.dt;
        const Vec3 way{std::cos(angle), std::cos(2 * angle),
                       gait.solid ? 0.4 * std::sin(3 * angle) : 0};
        steps.push_back(turned(way, tilt) * (gait.speed * gait.dt));
    }
    return steps;
}

/// To and fro on one line, easing in and out, with a rest at each end.
Steps shuttle(Random& random, const Gait& gait) {
    Vec3 way = gait.solid && random.chance(0.5) ? Vec3{0, 0, 1} : anyHeading(random);
    const int run = static_cast<int>(random.uniform(1.2, 3) / gait.dt);
    const int rest = static_cast<int>(random.uniform(0, 1.2) / gait.dt);
    Steps steps;
    for (; std::ssize(steps) < gait.ticks; way = way * -1) {
        for (int tick = 0; tick < run; ++tick) {
            steps.push_back(way * (1.5 * gait.speed * gait.dt * std::sin(pi * (tick + 0.5) / run)));
        }
        steps.resize(steps.size() + rest);
    }
    return steps;
}

/// Sneaks, sprints and dashes in eight directions, as from a keyboard.
Steps keyboard(Random& random, const Gait& gait) {
    Steps steps;
    while (std::ssize(steps) < gait.ticks) {
        const double pace = oneOf(random, {0.0, 0.0, 0.4, 1.0, 1.0, 1.0, 1.7, 3.0});
        const double seconds = pace > 2 ? 0.22 : logUniform(random, 0.2, 1.6);
        steps.insert(steps.end(), static_cast<int>(seconds / gait.dt) + 1,
                     turned({pace * gait.speed * gait.dt, 0, 0}, random.below(8) * pi / 4));
    }
    return steps;
}

/// Left and right with jumps and falls, seen from the side in a flat game.
Steps platformer(Random& random, const Gait& gait) {
    Steps steps;
    double rise = 0;
    double height = 0;
    while (std::ssize(steps) < gait.ticks) {
        const double run = oneOf(random, {-1, -1, 0, 1, 1}) * gait.speed;
        for (double left = random.uniform(0.5, 2); left > 0; left -= gait.dt) {
            if (height == 0 && run != 0 && random.chance(0.8 * gait.dt)) {
                rise = random.uniform(6, 10);
            }
            const double up = std::max(-height, rise * gait.dt);
            height += up;
            rise = height > 0 ? rise - 22 * gait.dt : 0;
            steps.push_back(gait.solid ? Vec3{run * gait.dt, 0, up} : Vec3{run * gait.dt, up, 0});
        }
    }
    return steps;
}

Steps billiard(Random& random, const Gait& gait) {
    const double half = gait.speed * random.uniform(0.6, 1.6);
    Vec3 step = anyHeading(random) * (gait.speed * gait.dt);
    Vec3 p;
    Steps steps;
    for (int tick = 0; tick < gait.ticks; ++tick) {
        step.x = std::abs(p.x + step.x) > half ? -step.x : step.x;
        step.y = std::abs(p.y + step.y) > half * 0.6 ? -step.y : step.y;
        p = p + step;
        steps.push_back(step);
    }
    return steps;
}

/// A velocity that is pushed at random and damped, as in a swarm.
Steps swarm(Random& random, const Gait& gait) {
    Vec3 velocity = anyHeading(random) * gait.speed;
    Steps steps;
    for (int tick = 0; tick < gait.ticks; ++tick) {
        Vec3 shove = anyHeading(random);
        shove.z = gait.solid ? random.uniform(-0.5, 0.5) : 0;
        velocity = velocity * (1 - gait.dt) + shove * (gait.speed * std::sqrt(2 * gait.dt));
        steps.push_back(velocity * gait.dt);
    }
    return steps;
}

void hermite(const Cue& cue, Follower& follower) {
    const State& from = cue.at(cue.moment.base);
    follower.p = from.p;
    if (cue.hasNext()) {
        const State& to = cue.at(cue.moment.base + 1);
        const double span =
            (cue.tickOf(cue.moment.base + 1) - cue.tickOf(cue.moment.base)) * cue.scene.style.dt();
        const double s = cue.share();
        follower.p = mix(from.p, to.p, s * s * (3 - 2 * s)) +
                     (from.v * (1 - s) - to.v * s) * (s * (1 - s) * span);
    }
}

/// Shows the latest snapshot as it is.
void stepwise(const Cue& cue, Follower& follower) {
    follower.p = cue.at(cue.moment.base + (cue.hasNext() && cue.share() > 0.5 ? 1 : 0)).p;
}

/// A critically damped spring towards the newest snapshot.
void spring(const Cue& cue, Follower& follower) {
    const double stiffness = 2 / cue.smoothing();
    const Vec3 target = cue.at(cue.moment.newest).p;
    const Vec3 apart = follower.p - target;
    const Vec3 swing = (follower.spare + apart * stiffness) * cue.elapsed;
    const double decay = std::exp(-stiffness * cue.elapsed);
    follower.spare = (follower.spare - swing * stiffness) * decay;
    follower.p = target + (apart + swing) * decay;
}

/// Extrapolates each snapshot, and fades out the jump to the next.
void blend(const Cue& cue, Follower& follower) {
    const auto projected = [&](int tick) {
        const double ahead = (cue.moment.tick - tick) * cue.scene.style.dt();
        return cue.states[tick].p +
               cue.states[tick].v * std::min(ahead, cue.scene.style.interval() + 0.08);
    };
    const int tick = cue.tickOf(cue.moment.base);
    if (tick != follower.event && cue.elapsed < 0.2) {
        follower.spare = follower.spare + projected(follower.event) - projected(tick);
    }
    follower.event = tick;
    follower.spare = follower.spare * std::exp(-cue.elapsed / 0.06);
    follower.p = projected(tick) + follower.spare;
}

Link webSocket(Random& random) {
    const double delay = random.uniform(0.015, 0.06);
    return {"tcp", delay, delay, random.uniform(0.001, 0.008), random.uniform(0.003, 0.02),
            0,     true};
}

Link cellular(Random& random) {
    const double delay = random.uniform(0.025, 0.06);
    const double period = random.uniform(2, 7);
    const double height = random.uniform(0.02, 0.06);
    return {"cellular",
            delay,
            delay * random.uniform(1.3, 2),
            random.uniform(0.008, 0.025),
            random.uniform(0, 0.03),
            0.4,
            false,
            [=](double time) { return height * std::pow(std::sin(pi * time / period), 8); }};
}

Link satellite(Random& random) {
    const double delay = random.uniform(0.2, 0.32);
    return {"satellite", delay, delay, random.uniform(0.003, 0.015), random.uniform(0.02, 0.1),
            0.3};
}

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

} // namespace

void addHeldOutStyles(Repertoire& repertoire) {
    const auto add = []<class T>(std::vector<T>& to,
                                 std::initializer_list<std::type_identity_t<T>> items) {
        to.insert(to.end(), items);
    };
    add(repertoire.motions, {{"eight", figureOfEight},
                             {"shuttle", shuttle},
                             {"keyboard", keyboard, true},
                             {"keyboard", keyboard, true},
                             {"platformer", platformer, true},
                             {"billiard", billiard},
                             {"swarm", swarm, true}});
    add(repertoire.techniques, {{"hermite", true, 1, hermite},
                                {"stepwise", true, 0.051, stepwise},
                                {"spring", false, 0.101, spring},
                                {"blend", true, 0.101, blend}});
    add(repertoire.links, {webSocket, webSocket, cellular, cellular, satellite});
    add(repertoire.units, {{0.01, 0.1}, {0.01, 0.1}, {1000, 10000}, {1000, 10000}});
    add(repertoire.tickRates, {12, 15, 24, 25, 40, 66, 90, 100, 120});
    add(repertoire.frameRates, {25, 40, 50, 72, 90, 100});
    add(repertoire.partials, {Partial::InTurns});
    add(repertoire.quirks, {breathingBuffer, sharedPause});
}

} // namespace seedscope::family
