#pragma once

#include "genlib/core/random.h"
#include "netdebug/protocol/vec3.h"

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

/// A game before it is written down. Lengths are in bodies, `z` is up, and times are true seconds
/// since the server's first tick.
namespace seedscope::family {

inline constexpr int never = std::numeric_limits<int>::max();

struct Span {
    double from = 0;
    double to = 0;

    [[nodiscard]] bool holds(double time) const { return time >= from && time < to; }
    [[nodiscard]] double length() const { return to - from; }
};

inline double length(const Vec3& v) {
    return distance(v, {});
}

inline double dot(const Vec3& a, const Vec3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// Between two ticks, nothing gets past `point` along `inward`, though it may slide along. What is
/// already a body beyond is free.
struct Wall {
    Vec3 point;
    Vec3 inward;
    int from = 0;
    int to = 0;
};

/// What carries an entity from each tick to the next.
struct Physics {
    std::vector<Vec3> walk;
    std::vector<Vec3> push;
    std::vector<Wall> walls;

    [[nodiscard]] Vec3 advance(int tick, const Vec3& from) const;
};

struct Look {
    int hp = 100;
    int team = 0;
    bool attacking = false;
    double width = 1;
    double height = 1;
    double reach = 1; ///< The size of the attack's shape.

    friend bool operator==(const Look&, const Look&) = default;
};

enum class Role { Player, Creature, Prop, Projectile };

/// An entity on the server. Its lists have an item for each tick, alive or not.
struct Actor {
    std::string id;
    std::string kind;
    Role role = Role::Creature;
    int space = 0;
    int born = 0;
    int died = never;
    int reborn = never;   ///< Under the same id.
    bool phantom = false; ///< The server knows nothing of it.
    bool round = false;
    Physics physics;
    std::vector<Vec3> surprise; ///< Small shoves that no client can foresee.
    std::vector<int> leaps;     ///< The number of teleports so far.
    std::vector<Vec3> path;
    std::vector<Look> looks;

    [[nodiscard]] bool alive(int tick) const {
        return !phantom && tick >= born && (tick < died || tick >= reborn);
    }
    /// Works `path` out anew from its first point.
    void move();
};

/// An entity in one frame.
struct Shown {
    bool present = false;
    bool teleport = false;
    Vec3 p;
    Vec3 v;
    Look look;
};

/// How one client's copy of an entity departs from the server's. As it starts, it does not.
struct Replica {
    std::optional<Physics> physics;
    std::vector<int> resyncs; ///< Ticks, in order, at which `physics` is given the true position.
    std::function<bool(int tick, bool due)> exists;
    std::function<void(double tick, Shown&)> distort;
};

struct Tick {
    double stamp = 0; ///< The time that snapshots give it.
    double ran = 0;
};

struct Snapshot {
    int tick = 0;
    double arrives = 0;
    int lostBefore = 0;
};

/// One frame of a client.
struct Moment {
    double time = 0;
    double now = 0;     ///< How far the game's loop has come: behind `time` while it hangs.
    double backlog = 0; ///< Lag beyond that which the client means to have.

    // `connect` fills in the rest.
    double playback = 0; ///< The stamp that other entities are shown at.
    double tick = 0;     ///< The same, in ticks.
    int acked = 0;       ///< The last snapshot to have arrived,
    int newest = 0;      ///< the last to be out of the backlog,
    int base = 0;        ///< and the last of those that is not after `playback`.
};

struct Link {
    std::string name;
    double down = 0; ///< The least delay to the client.
    double up = 0;
    double jitter = 0; ///< The mean of the delay beyond that.
    double loss = 0;
    double burst = 0;     ///< The chance that a loss is followed by another.
    bool resends = false; ///< A lost packet comes late, and holds up those behind it.
    std::function<double(double time)> swell; ///< Further delay that comes and goes.
};

struct Level {
    double from = 0;
    std::string seed;
    std::string name;
    std::string digest;
};

enum class Partial { Never, Changed, InTurns };

/// A peer's clock, and what its probe sends.
struct Probe {
    std::string name;
    double origin = 0;
    double skew = 0;
    std::optional<double> epochError; ///< Empty where no `epoch` is sent.
    bool velocities = false;
    bool repeats = false; ///< Sends kinds, shapes and props in every frame.
    Partial partial = Partial::Never;
    Span gap;
    bool reconnects = false; ///< Says `hello` again after the gap.
    Span suspended;
    std::vector<Level> levels;
    std::function<Vec3(const Vec3&)> transform; ///< Of positions, in the game's units and axes.
    double shapeScale = 1;

    [[nodiscard]] double clock(double time) const { return origin + time * (1 + skew); }
};

struct Cue;
struct Follower;

/// A way to show the entities that a client does not predict.
struct Technique {
    std::string_view name;
    bool buffered = true;       ///< Plays snapshots by their stamps, not as they arrive.
    double longestInterval = 1; ///< Between snapshots, for it to look right.
    void (*follow)(const Cue&, Follower&) = nullptr;
};

struct Client {
    Probe probe;
    Seed seed = 0;
    int space = 0;
    int player = -1; ///< A spectator has none.
    bool predicts = false;
    double fps = 60;
    Link link;
    Technique technique;
    double delay = 0;     ///< What the technique adds to the link's lag.
    double tolerance = 0; ///< The least misprediction that is corrected.
    double easing = 0;    ///< The time over which a correction fades; 0 to snap.
    bool betweenTicks = true;
    bool earlyLooks = false; ///< Applies props and shapes on arrival, ahead of positions.
    bool tellsDelay = false;
    bool tellsNet = false;
    bool attacks = false;
    bool steadyLag = true;
    std::function<double(double seen, double judged)> rewind; ///< If the server gets it wrong.
    std::vector<Moment> moments;
    std::vector<Snapshot> snapshots;
    std::vector<std::vector<bool>> relevant; ///< By actor and tick.
    std::vector<Replica> replicas;           ///< By actor.

    [[nodiscard]] double lag() const { return link.down + link.jitter + delay; }
};

enum class Axes { Flat, UpY, UpZ };
enum class Ids { Integers, Digits, Words };

struct Style {
    double unit = 1; ///< The game's units in a body.
    Vec3 origin;
    int decimals = 3;
    Axes axes = Axes::Flat;
    Ids ids = Ids::Integers;
    int tickRate = 60;
    int ticksPerSnapshot = 3;
    double quantum = 0; ///< Of positions in snapshots.
    double seconds = 20;
    double speed = 4;
    int entities = 6;
    int clients = 1;
    int spaces = 1;
    bool ticks = true;
    bool kinds = true;
    bool shapes = true;
    bool props = true;
    bool headings = false;
    bool interest = false;

    [[nodiscard]] double dt() const { return 1.0 / tickRate; }
    [[nodiscard]] double interval() const { return ticksPerSnapshot * dt(); }
    [[nodiscard]] int ticksIn(double time) const {
        return static_cast<int>(std::lround(time * tickRate));
    }
};

struct Scene {
    Style style;
    Probe server;
    std::vector<Tick> ticks;
    Span idling; ///< The server sends its last frame again and again.
    std::vector<Actor> actors;
    std::vector<Client> clients;
    std::vector<Span> breaks; ///< Every gap, pause and stall.
    std::string motions;

    [[nodiscard]] int lastTick() const { return static_cast<int>(ticks.size()) - 1; }
    /// With a fraction, and within the game.
    [[nodiscard]] double tickAt(double stamp) const;
    [[nodiscard]] bool nearBreak(const Span& span) const;
    /// Takes a stretch within `within` for a break, clear of the others.
    std::optional<Span> reserve(Random& random, const Span& within, double seconds);
    /// No tick runs during `span`. Afterwards the server makes up for them, or stays behind.
    void halt(const Span& span, bool catchesUp);
};

double logUniform(Random& random, double from, double to);
/// A level direction of length 1.
Vec3 anyHeading(Random& random);
Vec3 turned(const Vec3& v, double radians);

template <class Items>
const auto& pick(Random& random, const Items& items) {
    return items[random.below(items.size())];
}

template <class T>
T oneOf(Random& random, std::initializer_list<T> items) {
    return items.begin()[random.below(items.size())];
}

/// Knocks an entity `by` a distance, fast at first. It does not walk meanwhile if `stuns`.
void knock(Physics& physics, int tick, int ticks, const Vec3& by, bool stuns);
void teleport(Actor& actor, int tick, const Vec3& by);
/// A wall that the actor meets at `tick`, turned by `slant` from head on. None if it is at rest.
std::optional<Wall> wallAhead(const Actor& actor, int tick, int ticks, double slant);

} // namespace seedscope::family
