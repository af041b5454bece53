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

} // namespace

void addMotions(Repertoire& repertoire) {
    repertoire.motions = {
        {"legs", legs, true}, {"jumps", jumps, true},     {"curves", curves, true},
        {"orbit", orbit},     {"vehicle", vehicle, true}, {"grid", gridSteps, true},
        {"chase", chase}};
}

} // namespace seedscope::family
