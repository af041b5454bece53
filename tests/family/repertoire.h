#pragma once

#include "tests/family/scene.h"

namespace seedscope::family {

struct Gait {
    int ticks = 0;
    double dt = 0;
    double speed = 0;
    bool solid = false; ///< The game has three dimensions.
};

/// The ticks in some time between `from` and `to` seconds.
int ticksIn(Random& random, const Gait& gait, double from, double to);

struct Motion {
    std::string_view name;
    std::vector<Vec3> (*walk)(Random&, const Gait&) = nullptr; ///< A step for each tick.
    bool playable = false;
};

/// What a fault takes up, which decides what may be planted beside it. Planted in this order.
enum class Scope { Server, Timing, Client, Entity };

class Plot;

struct Planting {
    std::string_view cause;
    std::string_view way;
    Scope scope = Scope::Entity;
    /// False if the fault would not show clearly in this game, which is then thrown away.
    bool (*plant)(Plot&) = nullptr;
};

/// All that a part's games are drawn from. An item that is listed twice comes twice as often.
struct Repertoire {
    std::vector<Motion> motions;
    std::vector<Technique> techniques;
    std::vector<Link (*)(Random&)> links;
    std::vector<Planting> plantings;
    std::vector<Span> units;
    std::vector<int> tickRates;
    std::vector<int> frameRates;
    std::vector<Partial> partials;
    /// Each may change a finished, healthy scene, and leaves it healthy.
    std::vector<void (*)(Random&, Scene&)> quirks;
};

void addMotions(Repertoire& repertoire);
void addGenreMotions(Repertoire& repertoire);
void addTechniques(Repertoire& repertoire);
void addLinks(Repertoire& repertoire);
void addQuirks(Repertoire& repertoire);
void addSpeedFaults(Repertoire& repertoire);
void addPlaceFaults(Repertoire& repertoire);
void addStoppingFaults(Repertoire& repertoire);
void addForceFaults(Repertoire& repertoire);
void addPresenceFaults(Repertoire& repertoire);
void addLookFaults(Repertoire& repertoire);
void addStallFaults(Repertoire& repertoire);
void addLagFaults(Repertoire& repertoire);
void addPeerFaults(Repertoire& repertoire);

// Whoever tunes the diagnosis leaves the files that define these unread.
void addHeldOutStyles(Repertoire& repertoire);
void addHeldOutEntityFaults(Repertoire& repertoire);
void addHeldOutPeerFaults(Repertoire& repertoire);

/// A healthy game.
Scene makeScene(Random& random, const Repertoire& repertoire, int leastClients);
void addActors(Random& random, const Repertoire& repertoire, Scene& scene);
/// Carries the snapshots over each client's link, and works out what each frame has to go on.
void connect(Scene& scene);
void connect(const Scene& scene, Client& client);

} // namespace seedscope::family
