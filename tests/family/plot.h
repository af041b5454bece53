#pragma once

#include "tests/family/family.h"
#include "tests/family/repertoire.h"

namespace seedscope::family {

/// How a client's faulty copy of an entity differs from the healthy one that it would have shown.
struct Effect {
    Span span;
    double largest = 0;   ///< Distance.
    double last = 0;      ///< Distance in the last frame.
    double noise = 0;     ///< The healthy copy's distance from the server's, but for the worst 5%.
    double seconds = 0;   ///< For which presence or looks differ.
    double witnessed = 0; ///< Seconds of a clear difference that both probes sent.
    double corrected = 0; ///< The added length of corrections.
};

/// The ticks between which an entity stands still, and its last step before.
struct Stop {
    int from = 0;
    int to = 0;
    Vec3 step;
};

using Actors = std::vector<int>;

enum class Measure { Given, Largest, Last, Seconds };

/// The planting of one fault. What gives back actors gives none if the game has no fit ones.
class Plot {
public:
    Plot(Scene& scene, Client& client, Random& random, std::vector<bool>& taken, Fault& fault)
        : scene(scene), style(scene.style), client(client), random(random), fault(fault),
          taken_(taken) {}

    /// An entity that the client does not predict, is there all game and never teleports.
    Actors one(Role role = Role::Creature);
    /// The same, and sometimes all others of its kind after it.
    Actors oneOrKind();
    Actors predicted();

    [[nodiscard]] Actor& actor(int index) { return scene.actors[index]; }
    [[nodiscard]] Replica& replica(int index) { return client.replicas[index]; }
    /// The client's own physics for an actor, which start as the server's are now.
    Physics& physics(int index);
    void resyncEvery(int index, double seconds);
    [[nodiscard]] std::vector<Stop> stops(int index) const;

    /// The stamps that the client shows.
    [[nodiscard]] Span shown() const;
    /// A tick between two shares of those.
    int tickBetween(double from, double to);

    [[nodiscard]] Effect effect(int index) const;
    /// Fills in the fault, if it shows clearly on the first actor for `leastSeconds`.
    bool report(const Actors& actors, Measure measure, double leastSeconds);
    /// Fills in a fault that is the whole peer's.
    bool report(const Span& span);

    Scene& scene;
    Style& style;
    Client& client;
    Random& random;
    Fault& fault;

private:
    bool take(const Actors& actors);

    std::vector<bool>& taken_;
};

/// A ratio that is between `least` and `most` times too large or too small.
double anyRatio(Random& random, double least, double most);

/// The stamp of a tick between two shares of what the client shows.
double timeBetween(Plot& plot, double from, double to);
bool clearOfBreaks(const Plot& plot, int from, int to);
/// Whether the actor walks on briskly, one way and unpushed, from just before `tick`.
bool underWay(Plot& plot, int index, int tick, double seconds);

// Plantings that several ways share.
/// The server's entity stands still between two ticks.
void standStill(Actor& actor, int from, int to);
/// Puts the client's copy right from `tick` on, by a glide and not by a jump.
void glideBack(Plot& plot, int index, int tick);
void displace(Plot& plot, int index, const Vec3& by);
/// A creature that is nobody's player, and so may die.
Actors monster(Plot& plot);
/// Kills an actor and brings it back under the same id. Gives the tick of its return.
int respawn(Plot& plot, int index);
/// Reserves a time at which the client hangs. None if nothing on the server moves then.
std::optional<Span> hang(Plot& plot);
bool reportServerStall(Plot& plot, bool catchesUp, bool idles);
bool reportDrift(Plot& plot, double rate, const Span& span);
/// Adds lag, up to its full size over `ramp`, and gives the probes what it takes to see it.
bool reportExcessLag(Plot& plot, const Span& ramp);
bool reportRewind(Plot& plot, double error);

} // namespace seedscope::family
