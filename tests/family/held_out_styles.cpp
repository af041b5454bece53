// Styles that the diagnosis is never tuned on. Whoever tunes it leaves this file unread.

#include "tests/family/repertoire.h"
#include "tests/family/view.h"

#include <algorithm>
#include <numbers>

namespace seedscope::family {
namespace {

using Steps = std::vector<Vec3>;
using std::numbers::pi;

/// A light cycle never stops, turns only at right angles, and boosts along some straights.
Steps lightCycle(Random& random, const Gait& gait) {
    Vec3 way{gait.speed * gait.dt, 0, 0};
    Steps steps;
    while (std::ssize(steps) < gait.ticks) {
        way = turned(way, oneOf(random, {-pi / 2, pi / 2}));
        const double boost = oneOf(random, {0.0, 0.0, 0.6});
        const int run = ticksIn(random, gait, 0.5, 2.2);
        for (int tick = 0; tick < run; ++tick) {
            steps.push_back(way * (1 + boost * tick / run));
        }
    }
    return steps;
}

/// Runs along a floor, pauses at a ladder, and climbs it slowly to another.
Steps ladders(Random& random, const Gait& gait) {
    const double pace = gait.speed * gait.dt;
    const Vec3 up = gait.solid ? Vec3{0, 0, 0.5} : Vec3{0, 0.5, 0};
    Steps steps;
    while (std::ssize(steps) < gait.ticks) {
        const Vec3 way = gait.solid ? anyHeading(random) : Vec3{oneOf(random, {-1.0, 1.0}), 0, 0};
        steps.insert(steps.end(), ticksIn(random, gait, 0.9, 2.5), way * pace);
        steps.resize(steps.size() + ticksIn(random, gait, 0.1, 1.2));
        const double climb = pace * oneOf(random, {-1, 1});
        steps.insert(steps.end(), ticksIn(random, gait, 0.7, 1.6), up * climb);
    }
    return steps;
}

/// A footballer makes bending runs, speeding up all the way, and walks or waits in between.
Steps football(Random& random, const Gait& gait) {
    Steps steps;
    while (std::ssize(steps) < gait.ticks) {
        const Vec3 way = anyHeading(random) * (gait.speed * gait.dt);
        const double bend = random.uniform(-1.5, 1.5);
        const int run = ticksIn(random, gait, 1.2, 3);
        for (int tick = 0; tick < run; ++tick) {
            const double share = (tick + 0.5) / run;
            steps.push_back(turned(way, bend * share * share) * (1.5 * std::sqrt(share)));
        }
        const double stroll = oneOf(random, {0.0, 0.0, 0.3});
        steps.insert(steps.end(), ticksIn(random, gait, 0.5, 1.6), steps.back() * stroll);
    }
    return steps;
}

/// A bird searches in a spiral that widens and tightens, while the wind carries it along.
Steps spiralling(Random& random, const Gait& gait) {
    const Vec3 wind = anyHeading(random) * 0.3;
    const double breath = random.uniform(0.25, 0.6) * gait.dt;
    const double turn = oneOf(random, {-1.4, 1.4}) * gait.dt;
    Vec3 heading = anyHeading(random);
    Steps steps;
    for (int tick = random.below(2000); std::ssize(steps) < gait.ticks; ++tick) {
        heading = turned(heading, turn * (1 + 0.8 * std::sin(breath * tick)));
        heading.z = gait.solid ? 0.4 * std::sin(breath * tick) : 0;
        steps.push_back((heading + wind) * (gait.speed * gait.dt));
    }
    return steps;
}

/// The hook of a crane, whose slew, trolley and winch start and stop each on their own.
Steps crane(Random& random, const Gait& gait) {
    const auto lever = [&] { return oneOf(random, {-1.0, 0.0, 1.0}); };
    Vec3 motors;
    double angle = random.uniform(0, 2 * pi);
    Steps steps;
    while (std::ssize(steps) < gait.ticks) {
        const Vec3 wanted{0.6 * lever(), lever(), gait.solid ? 0.5 * lever() : 0};
        for (int left = ticksIn(random, gait, 0.8, 2.2); left > 0; --left) {
            for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
                motors.*axis += std::clamp(wanted.*axis - motors.*axis, -4 * gait.dt, 4 * gait.dt);
            }
            angle += 0.5 * motors.y * gait.dt;
            steps.push_back(turned(motors, angle) * (gait.speed * gait.dt));
        }
    }
    return steps;
}

/// A quadratic B-spline, which passes near the snapshots and through none.
void bSpline(const Cue& cue, Follower& follower) {
    const double interval = cue.scene.style.interval();
    const double past = std::remainder(cue.moment.tick * cue.scene.style.dt(), interval);
    const double share = 0.5 + past / interval;
    const Vec3 knot = sampled(cue, -past);
    follower.p = mix(mix(sampled(cue, -past - interval / 2), knot, share),
                     mix(knot, sampled(cue, -past + interval / 2), share), share);
}

/// A filter that smooths much at a crawl and little at speed.
void oneEuro(const Cue& cue, Follower& follower) {
    const double memory = 0.05 / (1 + 0.6 * length(cue.at(cue.moment.base).v));
    follower.p = mix(follower.p, sampled(cue, 0), 1 - std::exp(-cue.elapsed / memory));
}

/// Projects the last two snapshots forward, and fades from the older to the newer.
void crossFade(const Cue& cue, Follower& follower) {
    const int base = cue.moment.base;
    const int older = base > 0 && cue.at(base - 1).life == cue.at(base).life ? base - 1 : base;
    const double interval = cue.scene.style.interval();
    const auto age = [&](int snapshot) {
        return (cue.moment.tick - cue.tickOf(snapshot)) * cue.scene.style.dt();
    };
    const auto projected = [&](int snapshot) {
        return cue.at(snapshot).p + cue.at(snapshot).v * std::min(age(snapshot), interval + 0.08);
    };
    follower.p = mix(projected(older), projected(base), std::min(1.0, age(base) / interval));
}

/// A constellation in low orbit: the delay sags through each pass, and a handover loses packets.
Link lowOrbit(Random& random) {
    const double delay = random.uniform(0.02, 0.045);
    const double pass = random.uniform(4, 8);
    return {"low-orbit", delay, delay, 0.005, 0.015, 0.65, false, [=](double time) {
                return 0.09 * std::pow(std::remainder(time / pass, 1), 2) - 0.0075;
            }};
}

/// Several radio hops, each with a queue that comes and goes by itself.
Link meshed(Random& random) {
    const double delay = random.uniform(0.05, 0.12);
    const double rate = random.uniform(1.5, 4);
    return {"meshed", delay, 0.7 * delay, 0.012, 0.07, 0.15, false, [=](double time) {
                return 0.012 * (std::sin(rate * time) + std::sin(2.7 * rate * time));
            }};
}

/// A stream whose sender holds some writes back until a delayed acknowledgement comes.
Link nagled(Random& random) {
    const double delay = random.uniform(0.008, 0.05);
    return {"nagled", delay,
            delay,    0.002,
            0.003,    0,
            true,     [](double time) { return std::sin(3571 * time) > 0.7 ? 0.04 : 0.0; }};
}

} // namespace

void addHeldOutStyles(Repertoire& repertoire) {
    repertoire.motions = {{"light-cycle", lightCycle, true},
                          {"ladders", ladders, true},
                          {"football", football, true},
                          {"spiralling", spiralling},
                          {"crane", crane, true}};
    repertoire.techniques = {{"b-spline", true, 0.126, bSpline},
                             {"one-euro", true, 1, oneEuro},
                             {"cross-fade", true, 0.067, crossFade}};
    repertoire.links = {lowOrbit, meshed, nagled};
    // Degrees on a globe, and two kinds of fixed point.
    repertoire.units = {{2e-6, 9e-6}, {12000, 50000}, {4e6, 1.7e7}};
    repertoire.tickRates = {11, 13, 17, 26, 42, 56, 70, 85, 110};
    repertoire.frameRates = {22, 27, 33, 38, 52, 65, 95, 130, 160};
}

} // namespace seedscope::family
