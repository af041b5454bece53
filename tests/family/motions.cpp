#include "tests/family/repertoire.h"

#include <algorithm>
#include <numbers>

namespace seedscope::family {
namespace {

using Steps = std::vector<Vec3>;
using std::numbers::pi;

void hold(Steps& steps, const Gait& gait, const Vec3& velocity, double seconds) {
    const int ticks = std::max(1, static_cast<int>(seconds / gait.dt));
    steps.insert(steps.end(), ticks, velocity * gait.dt);
}

Steps legs(Random& random, const Gait& gait) {
    Steps steps;
    while (std::ssize(steps) < gait.ticks) {
        hold(steps, gait, anyHeading(random) * gait.speed, random.uniform(0.6, 2.5));
        if (random.chance(0.45)) {
            hold(steps, gait, {}, random.uniform(0.4, 1.8));
        }
    }
    return steps;
}

/// Legs with jumps, where there is room above.
Steps jumps(Random& random, const Gait& gait) {
    Steps steps = legs(random, gait);
    const int flight = static_cast<int>(random.uniform(0.5, 0.9) / gait.dt);
    const double height = gait.solid ? random.uniform(0.6, 2) : 0;
    for (int tick = random.below(flight * 3); tick + flight < gait.ticks;
         tick += random.between(flight, flight * 6)) {
        for (int step = 0; step < flight; ++step) {
            steps[tick + step].z = 4 * height * (flight - 2 * step - 1) / (flight * flight);
        }
    }
    return steps;
}

Steps curves(Random& random, const Gait& gait) {
    Steps steps;
    Vec3 heading = anyHeading(random);
    const double climb = gait.solid && random.chance(0.5) ? random.uniform(0.2, 0.6) : 0;
    while (std::ssize(steps) < gait.ticks) {
        const double turn = random.uniform(-1.8, 1.8) * gait.dt;
        for (double left = random.uniform(0.8, 3); left > 0; left -= gait.dt) {
            heading = turned(heading, turn);
            heading.z = climb * std::sin(steps.size() * gait.dt * 0.9);
            steps.push_back(heading * (gait.speed * gait.dt));
        }
    }
    return steps;
}

Steps orbit(Random& random, const Gait& gait) {
    Steps steps{anyHeading(random) * (gait.speed * gait.dt)};
    const double turn = random.uniform(0.4, 2) * oneOf(random, {-1, 1}) * gait.dt;
    while (std::ssize(steps) < gait.ticks) {
        steps.push_back(turned(steps.back(), turn));
    }
    return steps;
}

Steps vehicle(Random& random, const Gait& gait) {
    Steps steps;
    Vec3 heading = anyHeading(random);
    double speed = 0;
    const double change = gait.speed * random.uniform(0.8, 2.5) * gait.dt;
    while (std::ssize(steps) < gait.ticks) {
        const double wanted = random.chance(0.25) ? 0 : gait.speed * random.uniform(0.8, 2);
        const double wheel = random.chance(0.3) ? 0 : random.uniform(-0.8, 0.8) / gait.speed;
        for (double left = random.uniform(1.2, 3.5); left > 0; left -= gait.dt) {
            speed += std::clamp(wanted - speed, -2 * change, change);
            heading = turned(heading, wheel * speed * gait.dt);
            steps.push_back(heading * (speed * gait.dt));
        }
    }
    return steps;
}

Steps gridSteps(Random& random, const Gait& gait) {
    Steps steps;
    const int perTile = std::max(2, static_cast<int>(1 / (gait.speed * gait.dt)));
    while (std::ssize(steps) < gait.ticks) {
        const auto way = oneOf<Vec3>(random, {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}});
        steps.insert(steps.end(), perTile * random.between(1, 6), way * (1.0 / perTile));
        if (random.chance(0.5)) {
            hold(steps, gait, {}, random.uniform(0.2, 1.4));
        }
    }
    return steps;
}

/// Runs after a quarry, aiming anew and badly several times a second.
Steps chase(Random& random, const Gait& gait) {
    const Steps quarry = legs(random, gait);
    Steps steps;
    Vec3 apart = anyHeading(random) * 5;
    Vec3 step;
    for (int tick = 0; tick < gait.ticks; ++tick) {
        if (random.chance(7 * gait.dt)) {
            const double pace = length(apart) < 1 ? 0 : gait.speed * gait.dt / length(apart);
            step = turned(apart * pace, random.uniform(-pi / 4, pi / 4));
        }
        apart = apart + quarry[tick] - step;
        steps.push_back(step);
    }
    return steps;
}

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

} // namespace

void addMotions(Repertoire& repertoire) {
    repertoire.motions = {{"legs", legs, true},
                          {"jumps", jumps, true},
                          {"curves", curves, true},
                          {"orbit", orbit},
                          {"vehicle", vehicle, true},
                          {"grid", gridSteps, true},
                          {"chase", chase},
                          {"eight", figureOfEight},
                          {"shuttle", shuttle},
                          {"keyboard", keyboard, true},
                          {"keyboard", keyboard, true},
                          {"platformer", platformer, true},
                          {"billiard", billiard},
                          {"swarm", swarm, true}};
}

} // namespace seedscope::family
