#pragma once

#include "genlib/generators/dungeon/spawning.h"
#include "genlib/navigation/room_graph.h"

// The last stage of every dungeon, whether it was put together from rooms or dug.
namespace seedscope {

inline constexpr Colour roomGraphColour = 0xff7a4fd8;

struct Landmarks {
    struct Lock {
        Point lock;
        Point key;
    };

    Point entrance;
    Point exit;
    std::vector<Lock> locks;
    std::vector<Point> secretDoors;
};

struct Furnishing {
    MarkersLayer nodes; ///< The entrance, the exit, locks and keys, secret doors, spawns.
    std::vector<Layer> overlays;
    int spawnCount = 0;
    int unreachable = 0;
    Cell mapSize;
    int walkableArea = 0; ///< Without the tiles that solid props stand on.
    int solidCount = 0;
    int stepsToExit = 0;
    std::optional<std::string> shortfall;
};

/// Spawns on the nodes, unless there is no `spawner`, and then checks that all can be walked to.
Furnishing furnish(const Tiles& tiles, const Landmarks& landmarks, std::span<const Node> nodes,
                   std::span<const MarkerType> nodeTypes, const Spawner* spawner, Seed seed,
                   bool overlays);

/// Those that every dungeon has, and among them a generator's own.
std::vector<Metric> dungeonMetrics(std::initializer_list<Metric> own = {});
std::vector<double> measureDungeon(const RoomGraph& graph, std::span<const int> mainPath,
                                   const Furnishing& furnishing);

/// Puts the values of a generator's own metrics in their place among those of `measureDungeon`.
void addOwnMetrics(std::vector<double>& metrics, std::initializer_list<double> own);

Layer mainPathOverlay(const GraphLayer& rooms, std::span<const int> mainPath);

/// The artifact; or, after a shortfall, an error that carries it.
Result<Artifact> unlessShort(Artifact artifact, const std::optional<std::string>& shortfall);

} // namespace seedscope
