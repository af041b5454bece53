#include "genlib/generators/dungeon/furnishing.h"

#include "genlib/generators/dungeon/reachability.h"

namespace seedscope {
namespace {

MarkersLayer markersOf(const Landmarks& landmarks) {
    static const std::vector<MarkerType> types = {nodeStyle({"entrance"}), nodeStyle({"exit"}),
                                                  nodeStyle({"lock"}), nodeStyle({"key"})};
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    MarkersLayer layer{.types = types, .columns = {{"id"}}};
    layer.add({0, landmarks.entrance}, {none});
    layer.add({1, landmarks.exit}, {none});
    double id = 0;
    for (const auto& [lock, key] : landmarks.locks) {
        layer.add({2, lock}, {++id});
        layer.add({3, key}, {id});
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

Metric spawnCountMetric() {
    return {"spawn_count", "Spawns", "", "Nodes that are used, of all types."};
}

Metric unreachableMetric() {
    return {"unreachable", "Unreachable", "", "Tiles and nodes that cannot be walked to."};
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
