#include "tests/family/repertoire.h"
#include "tests/family/view.h"

#include <algorithm>

namespace seedscope::family {
namespace {

constexpr double longestGuess = 0.1;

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

} // namespace

void addTechniques(Repertoire& repertoire) {
    repertoire.techniques = {
        {"interpolate", true, 1, interpolate}, {"extrapolate", true, 1, extrapolate},
        {"reckon", true, 1, reckon},           {"smooth", false, 0.101, smooth},
        {"hermite", true, 1, hermite},         {"stepwise", true, 0.051, stepwise},
        {"spring", false, 0.101, spring},      {"blend", true, 0.101, blend}};
}

} // namespace seedscope::family
