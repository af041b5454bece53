#include "tests/family/view.h"

#include <algorithm>

namespace seedscope::family {
namespace {

Vec3 quantised(const Vec3& p, double quantum) {
    if (quantum == 0) {
        return p;
    }
    const Vec3 steps = p * (1 / quantum);
    return Vec3{std::rint(steps.x), std::rint(steps.y), std::rint(steps.z)} * quantum;
}

std::vector<State> decode(const Scene& scene, const Client& client, int index,
                          const Replica& replica) {
    const Actor& actor = scene.actors[index];
    std::vector<State> states(scene.ticks.size());
    auto resync = replica.resyncs.begin();
    Vec3 p;
    int lives = 0;
    for (int tick = 0; tick < scene.lastTick(); ++tick) {
        const bool due = actor.alive(tick) && client.relevant[index][tick];
        if (replica.exists ? !replica.exists(tick, due) : !due) {
            continue;
        }
        const bool appears = tick == 0 || states[tick - 1].life == 0;
        lives += appears || actor.leaps[tick] != actor.leaps[tick - 1] ? 1 : 0;
        resync = std::lower_bound(resync, replica.resyncs.end(), tick);
        if (appears || (resync != replica.resyncs.end() && *resync == tick)) {
            p = actor.path[tick];
        }
        const Vec3 next = replica.physics ? replica.physics->advance(tick, p) + actor.surprise[tick]
                                          : actor.path[tick + 1];
        const bool leaps = actor.leaps[tick + 1] != actor.leaps[tick];
        states[tick] = {quantised(p, scene.style.quantum),
                        (leaps ? actor.physics.walk[tick] : next - p) * scene.style.tickRate,
                        lives};
        p = next;
    }
    states.back() = states[scene.lastTick() - 1];
    return states;
}

View follow(const Scene& scene, const Client& client, int index, const Replica& replica) {
    const Actor& actor = scene.actors[index];
    const std::vector<State> states = decode(scene, client, index, replica);
    View view;
    Follower follower;
    int life = 0;
    double before = 0;
    for (const Moment& moment : client.moments) {
        const int tick =
            client.snapshots[client.technique.buffered ? moment.base : moment.newest].tick;
        const State& state = states[tick];
        Shown shown;
        if (state.life != 0) {
            const bool fresh = state.life != life;
            if (fresh) {
                follower = {.p = state.p, .event = tick, .read = tick};
            }
            client.technique.follow({scene, client, states, moment, moment.now - before, fresh},
                                    follower);
            const int lookTick = client.earlyLooks ? client.snapshots[moment.newest].tick : tick;
            shown = {true, fresh && life != 0, follower.p, state.v, actor.looks[lookTick]};
        }
        life = state.life;
        before = moment.now;
        view.frames.push_back(shown);
        view.ticks.push_back(moment.tick);
    }
    return view;
}

/// A client's own player: run ahead of the server, and run again from each snapshot that differs.
class Prediction {
public:
    Prediction(const Scene& scene, const Client& client, const Actor& actor, const Physics& physics)
        : scene_(scene), client_(client), actor_(actor), physics_(physics), path_(actor.path),
          head_(client.snapshots[client.moments.front().acked].tick), tick_(head_) {}

    void show(const Moment& moment, View& view) {
        const int acked = client_.snapshots[moment.acked].tick;
        const int leapsBefore = actor_.leaps[static_cast<int>(tick_)];
        tick_ = std::max(tick_, dueTick(moment.now, acked));
        const int whole = static_cast<int>(tick_);
        runTo(std::max(acked, whole + 1));
        residue_ =
            residue_ * (client_.easing > 0 ? std::exp((now_ - moment.now) / client_.easing) : 0);
        now_ = moment.now;
        reconcile(acked, moment.time, view);

        const bool leaps = actor_.leaps[whole + 1] != actor_.leaps[whole];
        const Vec3 step = leaps ? Vec3{} : path_[whole + 1] - path_[whole];
        Look look = actor_.looks[acked];
        look.attacking = actor_.looks[whole].attacking;
        view.frames.push_back(
            {true, !view.frames.empty() && actor_.leaps[whole] != leapsBefore,
             path_[whole] + step * (client_.betweenTicks ? tick_ - whole : 0) + residue_,
             step * scene_.style.tickRate, look});
        view.ticks.push_back(tick_);
    }

private:
    /// Far enough ahead for inputs to reach the server in time, but not far past its last word.
    [[nodiscard]] double dueTick(double now, int acked) const {
        const Style& style = scene_.style;
        const double lead = client_.link.up + client_.link.jitter + style.dt();
        const double window = lead + client_.lag() + style.interval() + 0.2;
        const double ahead = std::min(window, now + lead - scene_.ticks[acked].stamp);
        return std::min(acked + ahead * style.tickRate, scene_.lastTick() - 1.0);
    }

    void runTo(int tick) {
        for (; head_ < tick; ++head_) {
            path_[head_ + 1] = physics_.advance(head_, path_[head_]);
        }
    }

    void reconcile(int acked, double time, View& view) {
        const Vec3 truth = quantised(actor_.path[acked], scene_.style.quantum);
        if (distance(path_[acked], truth) <= client_.tolerance) {
            return;
        }
        const int present = std::max(acked, static_cast<int>(tick_));
        const Vec3 from = path_[present];
        path_[acked] = truth;
        runTo(std::exchange(head_, acked));
        if (distance(from, path_[present]) > 1e-9) {
            view.corrections.push_back({time, from, path_[present], acked});
            residue_ = client_.easing > 0 ? residue_ + from - path_[present] : Vec3{};
        }
    }

    const Scene& scene_;
    const Client& client_;
    const Actor& actor_;
    const Physics& physics_;
    std::vector<Vec3> path_;
    int head_;
    double tick_;
    double now_ = 0;
    Vec3 residue_;
};

View predict(const Scene& scene, const Client& client, const Replica& replica) {
    const Actor& actor = scene.actors[client.player];
    Prediction prediction(scene, client, actor, replica.physics ? *replica.physics : actor.physics);
    View view;
    for (const Moment& moment : client.moments) {
        prediction.show(moment, view);
    }
    return view;
}

} // namespace

View watch(const Scene& scene, const Client& client, int actor, const Replica& replica) {
    View view = client.predicts && actor == client.player ? predict(scene, client, replica)
                                                          : follow(scene, client, actor, replica);
    for (std::size_t frame = 0; replica.distort && frame < view.frames.size(); ++frame) {
        if (view.frames[frame].present) {
            replica.distort(view.ticks[frame], view.frames[frame]);
        }
    }
    return view;
}

} // namespace seedscope::family
