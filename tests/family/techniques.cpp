#include "tests/family/repertoire.h"
#include "tests/family/view.h"

#include <algorithm>
#include <numbers>

namespace seedscope::family {
namespace {

constexpr double longestGuess = 0.1;

/// Whether the client has this snapshot, and may blend it with the base.
bool usable(const Cue& cue, int snapshot) {
    return snapshot >= 0 && snapshot <= cue.moment.newest &&
           cue.at(snapshot).life == cue.at(cue.moment.base).life;
}

void interpolate(const Cue& cue, Follower& follower) {
    const Vec3& from = cue.at(cue.moment.base).p;
    follower.p = cue.hasNext() ? mix(from, cue.at(cue.moment.base + 1).p, cue.share()) : from;
}

void extrapolate(const Cue& cue, Follower& follower) {
    interpolate(cue, follower);
    if (const int base = cue.moment.base; base == cue.moment.newest) {
        const double overdue = std::min(longestGuess, cue.moment.playback - cue.stampOf(base));
        follower.p = follower.p + cue.at(base).v * overdue;
    }
}

/// The server sends a position and a velocity whenever the last pair has stopped being true.
void reckon(const Cue& cue, Follower& follower) {
    const Style& style = cue.scene.style;
    const auto reckoned = [&](double tick) {
        const State& event = cue.states[follower.event];
        return event.p + event.v * ((tick - follower.event) * style.dt());
    };
    const int known = cue.tickOf(cue.moment.newest);
    const double tick = std::min(cue.moment.tick, known + longestGuess * style.tickRate);
    while (follower.read < std::min(known, static_cast<int>(tick))) {
        const State& state = cue.states[++follower.read];
        const State& event = cue.states[follower.event];
        const bool stale = distance(reckoned(follower.read), state.p) > 0.06 + style.quantum ||
                           distance(event.v, state.v) > 0.3 * length(event.v);
        if (stale && state.life == event.life) {
            follower.event = follower.read;
        }
    }
    follower.p = reckoned(tick);
}

void smooth(const Cue& cue, Follower& follower) {
    const double share = 1 - std::exp(-cue.elapsed / cue.smoothing());
    follower.p = mix(follower.p, cue.at(cue.moment.newest).p, share);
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

/// Each snapshot is reached by a style sheet's transition, which eases in and out.
void eased(const Cue& cue, Follower& follower) {
    follower.p = cue.at(cue.moment.base).p;
    if (cue.hasNext()) {
        const double share = (1 - std::cos(std::numbers::pi * cue.share())) / 2;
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

} // namespace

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

void addTechniques(Repertoire& repertoire) {
    repertoire.techniques = {{"interpolate", true, 1, interpolate},
                             {"extrapolate", true, 1, extrapolate},
                             {"reckon", true, 1, reckon},
                             {"smooth", false, 0.101, smooth},
                             {"hermite", true, 1, hermite},
                             {"stepwise", true, 0.051, stepwise},
                             {"spring", false, 0.101, spring},
                             {"blend", true, 0.101, blend},
                             {"tween", false, 0.084, tween},
                             {"spline", true, 1, spline},
                             {"lockstep", true, 1, lockstep},
                             {"fixed-update", true, 1, fixedUpdate},
                             {"pixels", true, 1, pixels},
                             {"averaged", true, 0.126, averaged},
                             {"rigid-body", true, 0.067, rigidBody},
                             {"eased", true, 0.101, eased},
                             {"dead-band", true, 1, deadBand},
                             {"rollback", true, 0.067, rollback},
                             {"tracker", true, 1, tracker}};
}

} // namespace seedscope::family
