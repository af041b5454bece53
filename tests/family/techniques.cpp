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

} // namespace

void addTechniques(Repertoire& repertoire) {
    repertoire.techniques = {{"interpolate", true, 1, interpolate},
                             {"extrapolate", true, 1, extrapolate},
                             {"reckon", true, 1, reckon},
                             {"smooth", false, 0.101, smooth}};
}

} // namespace seedscope::family
