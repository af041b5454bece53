#pragma once

#include "tests/family/scene.h"

namespace seedscope::family {

/// An entity at one tick, as the client decodes it.
struct State {
    Vec3 p;
    Vec3 v;
    int life = 0; ///< 0 while absent. States may be blended only if this is the same.
};

/// What a technique has to go on, for one entity in one frame.
struct Cue {
    const Scene& scene;
    const Client& client;
    const std::vector<State>& states; ///< By tick.
    const Moment& moment;
    double elapsed = 0; ///< Since the frame before.
    bool fresh = false; ///< The entity has just appeared or teleported.

    [[nodiscard]] int tickOf(int snapshot) const { return client.snapshots[snapshot].tick; }
    [[nodiscard]] const State& at(int snapshot) const { return states[tickOf(snapshot)]; }
    [[nodiscard]] double stampOf(int snapshot) const { return scene.ticks[tickOf(snapshot)].stamp; }
    /// Whether there is a snapshot after the base that the entity can move towards.
    [[nodiscard]] bool hasNext() const {
        return moment.base < moment.newest && at(moment.base + 1).life == at(moment.base).life;
    }
    /// How far playback has come from the base to that snapshot.
    [[nodiscard]] double share() const {
        return (moment.tick - tickOf(moment.base)) /
               (tickOf(moment.base + 1) - tickOf(moment.base));
    }
    /// The time for which a technique without a buffer smooths.
    [[nodiscard]] double smoothing() const {
        return client.delay - scene.style.interval() / 2 + 0.5 / client.fps;
    }
};

/// The straight line between snapshots, `ahead` seconds after the playback.
Vec3 sampled(const Cue& cue, double ahead);

/// What a technique remembers of an entity. `p` is shown.
struct Follower {
    Vec3 p;
    Vec3 spare;
    int event = 0;
    int read = 0;
};

struct Correction {
    double time = 0;
    Vec3 from;
    Vec3 to;
    int tick = 0;
};

/// One entity on one client through the game.
struct View {
    std::vector<Shown> frames; ///< By moment.
    std::vector<double> ticks; ///< The server's tick that each frame stands for.
    std::vector<Correction> corrections;
};

View watch(const Scene& scene, const Client& client, int actor, const Replica& replica);

} // namespace seedscope::family
