// Styles that the diagnosis is never tuned on. Whoever tunes it leaves this file unread.

#include "tests/family/repertoire.h"
#include "tests/family/view.h"

#include <algorithm>
#include <numbers>

namespace seedscope::family {
namespace {

using Steps = std::vector<Vec3>;
using std::numbers::pi;

int ticksIn(Random& random, const Gait& gait, double from, double to) {
    return std::max(2, static_cast<int>(random.uniform(from, to) / gait.dt));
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

/// Each snapshot is reached by a style sheet's transition, which eases in and out.
void eased(const Cue& cue, Follower& follower) {
    follower.p = cue.at(cue.moment.base).p;
    if (cue.hasNext()) {
        const double share = (1 - std::cos(pi * cue.share())) / 2;
        follower.p = mix(follower.p, cue.at(cue.moment.base + 1).p, share);
    }
}

/// Each coordinate is written only once it has changed by more than a threshold.
void deadBand(const Cue& cue, Follower& follower) {
    const Vec3 target = sampled(cue, 0);
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        if (std::abs(target.*axis - follower.p.*axis) > 0.04) {
            follower.p.*axis = target.*axis;
        }
    }
}

/// Takes the last few frames' inputs to be unchanged, and runs them again when they were not.
void rollback(const Cue& cue, Follower& follower) {
    const Vec3 confirmed = sampled(cue, -0.04);
    follower.p = confirmed * 2 - sampled(cue, -0.08);
}

/// A tracking filter, which estimates the velocity and so has no lag of its own.
void tracker(const Cue& cue, Follower& follower) {
    if (cue.elapsed <= 0) {
        return;
    }
    const double memory = cue.fresh ? 0 : std::exp(-cue.elapsed / 0.04);
    const Vec3 expected = follower.p + follower.spare * cue.elapsed;
    const Vec3 surprise = sampled(cue, 0) - expected;
    follower.p = expected + surprise * (1 - memory * memory);
    if (!cue.fresh) {
        follower.spare = follower.spare + surprise * (std::pow(1 - memory, 2) / cue.elapsed);
    }
}

/// The radio leaves its channel now and then to look for others, and packets wait for it.
Link scanning(Random& random) {
    const double delay = random.uniform(0.01, 0.05);
    const double period = random.uniform(1.5, 4);
    const double away = random.uniform(0.06, 0.11);
    return {
        .name = "scanning", .down = delay, .up = delay, .jitter = 0.002, .swell = [=](double time) {
            return std::max(0.0, away - std::fmod(time, period));
        }};
}

/// Packets are spread over two paths of unequal length.
Link bonded(Random& random) {
    const double delay = random.uniform(0.04, 0.09);
    const double half = random.uniform(0.008, 0.02);
    return {.name = "bonded",
            .down = delay,
            .up = delay,
            .jitter = 0.001,
            .loss = 0.005,
            .swell = [=](double time) { return std::copysign(half, std::sin(7919 * time)); }};
}

/// A tunnel across an ocean, which loses nothing and takes long to make a loss good.
Link tunnelled(Random& random) {
    const double delay = random.uniform(0.09, 0.16);
    return {"tunnelled", delay, delay, 0.003, random.uniform(0.002, 0.01), 0, true};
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

void addHeldOutStyles(Repertoire& repertoire) {
    repertoire.motions = {{"footsies", footsies, true},
                          {"gliding", gliding, true},
                          {"traffic", traffic, true},
                          {"taking-turns", takingTurns, true},
                          {"comet", comet}};
    repertoire.techniques = {{"eased", true, 0.101, eased},
                             {"dead-band", true, 1, deadBand},
                             {"rollback", true, 0.067, rollback},
                             {"tracker", true, 1, tracker}};
    repertoire.links = {scanning, bonded, tunnelled};
    // Radians on a globe, shares of the screen, and micrometres.
    repertoire.units = {{1e-7, 1e-6}, {0.002, 0.01}, {5e5, 2e6}};
    repertoire.tickRates = {9, 14, 28, 32, 36, 62, 75, 80, 125};
    repertoire.frameRates = {18, 28, 35, 42, 59, 70, 110, 180};
    repertoire.quirks.push_back(stampedLate);
}

} // namespace seedscope::family
