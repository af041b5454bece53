#include "genlib/generators/dungeon/furnishing.h"

#include "genlib/generators/dungeon/reachability.h"

namespace seedscope {
namespace {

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

std::vector<Metric> dungeonMetrics() {
    return {{"room_count", "Rooms", "", "All of them, base and secret rooms included.", true},
            {"exit_distance", "Way to the exit", "doors", "The fewest doors from entrance to exit.",
             true},
            {"dead_ends", "Dead ends", "", "Rooms with one door.", true},
            {"loops", "Loops", "", "Doors beyond those that it takes to join all rooms.", true},
            {"spawn_count", "Spawns", "", "Nodes that are used, of all types.", true},
            {"unreachable", "Unreachable", "", "Tiles and nodes that cannot be walked to.", true}};
}

std::vector<double> measureDungeon(const RoomGraph& graph, std::span<const int> mainPath,
                                   const Furnishing& furnishing) {
    int deadEnds = 0;
    for (int room = 0; room < graph.roomCount(); ++room) {
        deadEnds += graph.neighbours(room).size() == 1 ? 1 : 0;
    }
    const std::array counts = {graph.roomCount(),
                               static_cast<int>(mainPath.size()) - 1,
                               deadEnds,
                               graph.doorCount() - (graph.roomCount() - 1),
                               furnishing.spawnCount,
                               furnishing.unreachable};
    return {counts.begin(), counts.end()};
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
        }
    }
    made.spawnCount = static_cast<int>(spawned.used.size());
    made.shortfall = spawned.shortfall;
    made.unreachable = countUnreachable(passable, made.nodes);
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
