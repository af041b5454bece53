#include "tests/family/repertoire.h"

#include <algorithm>
#include <numbers>

namespace seedscope::family {

int ticksIn(Random& random, const Gait& gait, double from, double to) {
    return std::max(2, static_cast<int>(random.uniform(from, to) / gait.dt));
}

namespace {

using Steps = std::vector<Vec3>;
using std::numbers::pi;

/// Click to move: it swings round towards each goal, and stands to cast in between.
Steps clicks(Random& random, const Gait& gait) {
    const double agility = random.uniform(5, 12) * gait.dt;
    double heading = random.uniform(0, 2 * pi);
    Steps steps;
    while (std::ssize(steps) < gait.ticks) {
        const double wanted = heading + random.uniform(-2.6, 2.6);
        for (double left = logUniform(random, 0.3, 2); left > 0; left -= gait.dt) {
            heading += std::clamp(wanted - heading, -agility, agility);
            steps.push_back(turned({gait.speed * gait.dt, 0, 0}, heading));
        }
        steps.resize(steps.size() +
                     static_cast<int>(oneOf(random, {0.0, 0.0, 0.25, 1.3}) / gait.dt));
    }
    return steps;
}

/// A spacecraft, which burns to a new velocity and then coasts.
Steps thrusters(Random& random, const Gait& gait) {
    Vec3 velocity = anyHeading(random) * gait.speed;
    Steps steps;
    while (std::ssize(steps) < gait.ticks) {
        Vec3 wanted = anyHeading(random);
        wanted.z = gait.solid ? random.uniform(-0.8, 0.8) : 0;
        const Vec3 change = wanted * (gait.speed * random.uniform(0.5, 1.5)) - velocity;
        const int burn = static_cast<int>(length(change) / (gait.speed * gait.dt)) + 1;
        for (int tick = 0; tick < burn; ++tick) {
            velocity = velocity + change * (1.0 / burn);
            steps.push_back(velocity * gait.dt);
        }
        steps.insert(steps.end(), static_cast<int>(random.uniform(0.3, 2) / gait.dt), steps.back());
    }
    return steps;
}

/// An arena shooter's footwork: quick to speed up, dodging left and right while the aim turns.
Steps strafing(Random& random, const Gait& gait) {
    const double grip = 1 - std::exp(-random.uniform(7, 14) * gait.dt);
    Vec3 aim = anyHeading(random);
    Vec3 velocity;
    Steps steps;
    for (double side = pi / 2; std::ssize(steps) < gait.ticks; side = -side) {
        const double turn = random.uniform(-1, 1) * gait.dt;
        const double slant = side * oneOf(random, {0.0, 0.5, 1.0, 1.0});
        for (double left = logUniform(random, 0.3, 1.2); left > 0; left -= gait.dt) {
            aim = turned(aim, turn);
            velocity = mix(velocity, turned(aim, slant) * gait.speed, grip);
            steps.push_back(velocity * gait.dt);
        }
    }
    return steps;
}

/// Moved by its animation: it surges with each stride, and sways and bobs.
Steps rootMotion(Random& random, const Gait& gait) {
    const double stride = 2 * pi * random.uniform(1.2, 2.2) * gait.dt;
    Steps steps;
    while (std::ssize(steps) < gait.ticks) {
        const Vec3 way = anyHeading(random) * (gait.speed * gait.dt);
        const int ticks = static_cast<int>(2 * pi * random.between(2, 5) / stride);
        for (int tick = 0; tick < ticks; ++tick) {
            const double phase = stride * tick;
            Vec3 step = turned(way, 0.15 * std::sin(phase / 2)) * (1 + 0.3 * std::sin(phase));
            step.z = gait.solid ? 0.04 * stride * std::cos(phase) : 0;
            steps.push_back(step);
        }
        steps.resize(steps.size() + static_cast<int>(oneOf(random, {0.0, 0.7, 1.5}) / gait.dt));
    }
    return steps;
}

/// Laps of a closed, hilly track, slower in the bends.
Steps laps(Random& random, const Gait& gait) {
    const double radius = gait.speed * random.uniform(1.5, 3);
    const int bends = random.between(2, 4);
    const auto track = [&](double angle) {
        Vec3 p = turned({radius * (1 + 0.22 * std::cos(bends * angle)), 0, 0}, angle);
        p.z = gait.solid ? 0.1 * radius * std::sin(2 * angle) : 0;
        return p;
    };
    double angle = random.uniform(0, 2 * pi);
    Steps steps;
    while (std::ssize(steps) < gait.ticks) {
        const Vec3 from = track(angle);
        angle += (1.3 - 0.6 * std::cos(bends * angle)) * gait.speed * gait.dt / radius;
        steps.push_back(track(angle) - from);
    }
    return steps;
}

/// Walks about on the deck of a ship, which sails on and rolls.
Steps onDeck(Random& random, const Gait& gait) {
    const Vec3 course = anyHeading(random) * (0.6 * gait.speed * gait.dt);
    const double roll = random.uniform(1, 2) * gait.dt;
    Steps steps = clicks(random, gait);
    for (int tick = 0; tick < std::ssize(steps); ++tick) {
        steps[tick] = steps[tick] * 0.7 + turned(course, 0.4 * std::sin(roll * tick));
        steps[tick].z = gait.solid ? 0.4 * roll * std::cos(roll * tick) : 0;
    }
    return steps;
}

/// Swings on a rope, in an upright plane where there is one.
Steps pendulum(Random& random, const Gait& gait) {
    const double rate = random.uniform(1.2, 2.4);
    const double widest = random.uniform(0.6, 1.3);
    const double phase = random.uniform(0, 2 * pi);
    const Vec3 across = gait.solid ? anyHeading(random) : Vec3{1, 0, 0};
    const Vec3 up = gait.solid ? Vec3{0, 0, 1} : Vec3{0, 1, 0};
    Steps steps;
    for (int tick = 0; tick < gait.ticks; ++tick) {
        const double beat = phase + rate * tick * gait.dt;
        const double angle = widest * std::sin(beat);
        steps.push_back((across * std::cos(angle) + up * std::sin(angle)) *
                        (1.4 * gait.speed * gait.dt * std::cos(beat)));
    }
    return steps;
}

/// A piece on a board of hexagons, which eases from each cell to the next.
Steps hexagons(Random& random, const Gait& gait) {
    const int ticks = std::max(3, static_cast<int>(random.uniform(0.4, 0.7) / gait.dt));
    Vec3 way{gait.speed * gait.dt, 0, 0};
    Steps steps;
    while (std::ssize(steps) < gait.ticks) {
        for (int cells = random.between(3, 7); cells > 0; --cells) {
            way = turned(way, random.between(-1, 1) * pi / 3);
            for (int tick = 0; tick < ticks; ++tick) {
                steps.push_back(way * (1 - std::cos(2 * pi * (tick + 0.5) / ticks)));
            }
        }
        steps.resize(steps.size() + static_cast<int>(random.uniform(0.3, 2) / gait.dt));
    }
    return steps;
}

/// A shoot-'em-up's wave: it weaves while it advances, and turns back at the screen's edge.
Steps weaving(Random& random, const Gait& gait) {
    const double rate = random.uniform(2, 4.5) * gait.dt;
    const int crossing = static_cast<int>(random.uniform(4, 8) / gait.dt);
    Steps steps;
    for (int tick = 0; tick < gait.ticks; ++tick) {
        const Vec3 way{tick / crossing % 2 == 0 ? 0.7 : -0.7, std::cos(rate * tick), 0};
        steps.push_back(way * (gait.speed * gait.dt));
    }
    return steps;
}

/// A fighting game: on one line, stepping in briskly, backing off slowly and standing guard.
Steps footsies(Random& random, const Gait& gait) {
    const Vec3 way{gait.speed * gait.dt * oneOf(random, {-1, 1}), 0, 0};
    Steps steps;
    while (std::ssize(steps) < gait.ticks) {
        steps.insert(steps.end(), ticksIn(random, gait, 0.3, 1.1), way);
        steps.resize(steps.size() + (random.chance(0.6) ? ticksIn(random, gait, 0.2, 0.9) : 0));
        steps.insert(steps.end(), ticksIn(random, gait, 0.4, 1.6), way * -0.65);
    }
    return steps;
}

/// A glider banks this way and that, and trades height for speed.
Steps gliding(Random& random, const Gait& gait) {
    const double swoop = random.uniform(0.7, 1.5) * gait.dt;
    const double bank = random.uniform(0.3, 0.8) * gait.dt;
    Vec3 heading = anyHeading(random);
    Steps steps;
    for (int tick = random.below(1000); std::ssize(steps) < gait.ticks; ++tick) {
        const double pace = 1.3 + 0.6 * std::sin(swoop * tick);
        heading = turned(heading, 1.5 * gait.dt * std::sin(bank * tick) / pace);
        heading.z = gait.solid ? -0.5 * std::cos(swoop * tick) : 0;
        steps.push_back(heading * (pace * gait.speed * gait.dt));
    }
    return steps;
}

/// Traffic on one road, which pulls away, changes lanes and brakes for the next light.
Steps traffic(Random& random, const Gait& gait) {
    double side = oneOf(random, {-1, 1});
    Steps steps;
    for (; std::ssize(steps) < gait.ticks; side = -side) {
        const int run = ticksIn(random, gait, 2.5, 5);
        for (int tick = 0; tick < run; ++tick) {
            const double share = (tick + 0.5) / run;
            const double swerve = side * 0.6 * std::pow(std::sin(pi * share), 16);
            const double pace = std::min({1.5, 5 * share, 12 * (1 - share)});
            steps.push_back(Vec3{swerve, pace, 0} * (gait.speed * gait.dt));
        }
        steps.resize(steps.size() + ticksIn(random, gait, 0.4, 1.5));
    }
    return steps;
}

/// A unit in a game of tactics waits for its turn, and then runs a route with a bend in it.
Steps takingTurns(Random& random, const Gait& gait) {
    Steps steps(ticksIn(random, gait, 0, 2));
    while (std::ssize(steps) < gait.ticks) {
        const Vec3 way = turned({1.3 * gait.speed * gait.dt, 0, 0}, random.below(4) * pi / 2);
        for (const double bend : {0.0, oneOf(random, {-pi / 4, pi / 4})}) {
            steps.insert(steps.end(), ticksIn(random, gait, 0.4, 1.1), turned(way, bend));
        }
        steps.resize(steps.size() + ticksIn(random, gait, 1.2, 3));
    }
    return steps;
}

/// An eccentric orbit: it whips round the sun and lingers far out.
Steps comet(Random& random, const Gait& gait) {
    const double eccentricity = random.uniform(0.3, 0.6);
    const double rate = random.uniform(0.6, 1.1) * gait.dt;
    const double tilt = random.uniform(0, 2 * pi);
    double angle = random.uniform(0, 2 * pi);
    Steps steps;
    while (std::ssize(steps) < gait.ticks) {
        const double across = eccentricity + std::cos(angle);
        const Vec3 way{-std::sin(angle), across, gait.solid ? 0.4 * across : 0};
        steps.push_back(turned(way, tilt) * (1.3 * gait.speed * gait.dt));
        angle += rate * std::pow(1 + eccentricity * std::cos(angle), 2);
    }
    return steps;
}

} // namespace

void addGenreMotions(Repertoire& repertoire) {
    repertoire.motions.insert(repertoire.motions.end(), {{"clicks", clicks, true},
                                                         {"root-motion", rootMotion, true},
                                                         {"strafing", strafing, true},
                                                         {"thrusters", thrusters, true},
                                                         {"laps", laps, true},
                                                         {"on-deck", onDeck, true},
                                                         {"pendulum", pendulum},
                                                         {"hexagons", hexagons},
                                                         {"weaving", weaving},
                                                         {"footsies", footsies, true},
                                                         {"gliding", gliding, true},
                                                         {"traffic", traffic, true},
                                                         {"taking-turns", takingTurns, true},
                                                         {"comet", comet}});
}

} // namespace seedscope::family
