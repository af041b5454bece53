#include "genlib/generators/dungeon/furnishing.h"

#include "genlib/generators/dungeon/reachability.h"

namespace seedscope {
namespace {

/// A metric keeps its place, since tables that users have saved are read by column.
constexpr int ownMetricsStart = 6;

int countOf(const MarkersLayer& nodes, std::string_view name) {
    int count = 0;
    for (int type = 0; type < std::ssize(nodes.types); ++type) {
        if (nodes.types[type].name == name) {
            count += static_cast<int>(std::ranges::count(nodes.items, type, &Marker::type));
        }
    }
    return count;
}

MarkersLayer markersOf(const Landmarks& landmarks) {
    static const std::vector<MarkerType> types = {nodeStyle({"entrance"}),
                                                  nodeStyle({"exit"}),
                                                  nodeStyle({"lock"}),
                                                  nodeStyle({"key"}),
                                                  {"secret_door", Glyph::Ring, 0xffd9a6f2, 1.3}};
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    MarkersLayer layer{.types = types, .columns = {{"id"}}};
    layer.add({0, landmarks.entrance}, {none});
    layer.add({1, landmarks.exit}, {none});
    double id = 0;
    for (const auto& [lock, key] : landmarks.locks) {
        layer.add({2, lock}, {++id});
        layer.add({3, key}, {id});
    }
    for (const Point door : landmarks.secretDoors) {
        layer.items.push_back({4, door});
    }
    return layer;
}

Layer unusedOverlay(std::vector<Marker> unused, std::span<const MarkerType> nodeTypes) {
    MarkersLayer layer{.types = {nodeTypes.begin(), nodeTypes.end()}, .items = std::move(unused)};
    for (MarkerType& type : layer.types) {
        type.colour = (type.colour & 0xffffffU) | 0x48000000U;
    }
    return {"unused", "Unused nodes", std::move(layer), false, true};
}

} // namespace

std::vector<Metric> dungeonMetrics(std::initializer_list<Metric> own) {
    std::vector<Metric> all = {
        {"room_count", "Rooms", "", "All of them, base and secret rooms included.", true},
        {"exit_distance", "Way to the exit", "doors", "The fewest doors from entrance to exit.",
         true},
        {"dead_ends", "Dead ends", "", "Rooms with one door.", true},
        {"loops", "Loops", "", "Doors beyond those that it takes to join all rooms.", true},
        {"spawn_count", "Spawns", "", "Nodes that are used, of all types.", true},
        {"unreachable", "Unreachable", "", "Tiles and nodes that cannot be walked to.", true},
        {"main_path_length", "Main path", "tiles",
         "The shortest walk from entrance to exit, without detours for keys.", true},
        {"linearity", "Linearity", shareUnit,
         "Rooms on the way with the fewest doors to the exit, of all rooms."},
        {"junctions", "Junctions", "", "Rooms with three doors or more.", true},
        {"monster_count", "Monsters", "", "Monster nodes that are used.", true},
        {"monster_density", "Monster density", "", "Monsters for each 100 walkable tiles."},
        {"chest_count", "Chests", "", "Chest nodes that are used.", true},
        {"walkable_area", "Walkable area", "tiles",
         "Floor and doors on which no solid prop stands.", true},
        {"map_width", "Map width", "tiles", "From west to east, walls included.", true},
        {"map_height", "Map height", "tiles", "From north to south, walls included.", true}};
    all.insert(all.begin() + ownMetricsStart, own);
    return all;
}

std::vector<double> measureDungeon(const RoomGraph& graph, std::span<const int> mainPath,
                                   const Furnishing& furnishing) {
    int deadEnds = 0;
    int junctions = 0;
    for (int room = 0; room < graph.roomCount(); ++room) {
        deadEnds += graph.neighbours(room).size() == 1 ? 1 : 0;
        junctions += graph.neighbours(room).size() >= 3 ? 1 : 0;
    }
    const auto roomsOnPath = static_cast<double>(mainPath.size());
    const int monsters = countOf(furnishing.nodes, "monster");
    const auto asReals = [](auto... values) { return std::vector{static_cast<double>(values)...}; };
    return asReals(graph.roomCount(), roomsOnPath - 1, deadEnds,
                   graph.doorCount() - (graph.roomCount() - 1), furnishing.spawnCount,
                   furnishing.unreachable, furnishing.stepsToExit, roomsOnPath / graph.roomCount(),
                   junctions, monsters, 100.0 * monsters / std::max(furnishing.walkableArea, 1),
                   countOf(furnishing.nodes, "chest"), furnishing.walkableArea,
                   furnishing.mapSize.x, furnishing.mapSize.y);
}

void addOwnMetrics(std::vector<double>& metrics, std::initializer_list<double> own) {
    metrics.insert(metrics.begin() + ownMetricsStart, own);
}

Layer mainPathOverlay(const GraphLayer& rooms, std::span<const int> mainPath) {
    GraphLayer line{.glyph = Glyph::Diamond, .colour = 0xffe0452f};
    for (const int room : mainPath) {
        if (const auto next = static_cast<int>(line.nodes.size()); next > 0) {
            line.edges.push_back({next - 1, next});
        }
        line.nodes.push_back(rooms.nodes[room]);
    }
    return {"main_path", "Main path", std::move(line), false, true};
}

Furnishing furnish(const Tiles& tiles, const Landmarks& landmarks, std::span<const Node> nodes,
                   std::span<const MarkerType> nodeTypes, const Spawner* spawner, Seed seed,
                   bool overlays) {
    Furnishing made{.nodes = markersOf(landmarks)};
    Tiles passable = tiles;
    Spawned spawned;
    if (spawner != nullptr) {
        spawned = spawner->spawn(nodes, made.nodes.items, passable, seed);
        const auto firstType = static_cast<int>(made.nodes.types.size());
        made.nodes.types.insert(made.nodes.types.end(), spawner->markerTypes().begin(),
                                spawner->markerTypes().end());
        made.nodes.items.reserve(made.nodes.items.size() + spawned.used.size());
        for (const Marker& marker : spawned.used) {
            made.nodes.items.push_back({firstType + marker.type, marker.position});
            made.solidCount += spawner->markerTypes()[marker.type].blocks ? 1 : 0;
        }
    }
    made.spawnCount = static_cast<int>(spawned.used.size());
    made.shortfall = spawned.shortfall;
    const TileRuns walkable(passable, tile::floor);
    made.unreachable = countUnreachable(passable, walkable, made.nodes);
    made.mapSize = tiles.extent();
    made.walkableArea = walkable.area();
    made.stepsToExit =
        walkable.stepsBetween(cellAt(landmarks.entrance), cellAt(landmarks.exit)).value_or(0);
    if (overlays) {
        made.overlays.push_back(distanceOverlay(passable, cellAt(landmarks.entrance)));
        made.overlays.push_back(unusedOverlay(std::move(spawned.unused), nodeTypes));
    }
    return made;
}

Result<Artifact> unlessShort(Artifact artifact, const std::optional<std::string>& shortfall) {
    if (!shortfall) {
        return artifact;
    }
    artifact.metrics.clear();
    return tl::unexpected(
        Error{Failure::Unmet,
              *shortfall + ". Ask for fewer or for a share, or add rooms with such nodes.",
              std::make_shared<Artifact>(std::move(artifact))});
}

} // namespace seedscope
