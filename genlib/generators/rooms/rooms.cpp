#include "genlib/generators/rooms/rooms.h"

#include "genlib/generators/dungeon/tiles.h"
#include "genlib/generators/rooms/growth.h"
#include "genlib/generators/rooms/message.h"
#include "genlib/generators/rooms/stitching.h"
#include "genlib/navigation/walking.h"

namespace seedscope {
namespace {

std::vector<Param> params() {
    const IntegerParam side = {
        .initial = 10, .range = {1, RoomTemplate::longestSide}, .usual = {{1, 32}}};
    const auto withInitial = [](IntegerParam param, int initial) {
        param.initial = initial;
        return param;
    };
    const IntegerParam count = {.range = {1, 65536}, .usual = {{1, 120}}};
    return {
        {"max_width", "Largest width", "Size", side, "cells",
         "How many cells the dungeon may span from west to east."},
        {"max_height", "Largest height", "Size", withInitial(side, 8), "cells",
         "How many cells the dungeon may span from north to south."},
        {"min_rooms",
         "Fewest rooms",
         "Template",
         withInitial(count, 16),
         "rooms",
         "Each seed picks its number of rooms between the fewest and the most.",
         {},
         "max_rooms"},
        {"max_rooms", "Most rooms", "Size", withInitial(count, 24), "rooms",
         "A merged room counts as one. A full grid ends the growth before this."},
        {"order", "Order", "Growth", ChoiceParam{"breadth", {"breadth", "depth"}}, "",
         "Breadth first gathers the rooms around the entrance; depth first strings them out."},
        {"merge_chance", "Merge chance", "Growth", RealParam{0.35, {0, 1}}, shareUnit,
         "How often a new room takes several cells, where there is space for it."},
        {"loop_chance", "Loop chance", "Growth", RealParam{0.1, {0, 1}}, shareUnit,
         "How often two rooms that touch get a door that the growth did not need."},
        {"room_set", "Room set", "Rooms", AssetParam{"bundled:keep", &roomSetAsset}, "",
         "A folder of PNG sprites in which one pixel is one tile."},
    };
}

std::vector<Metric> metrics() {
    return {
        {"room_count", "Rooms", "", "A merged room counts as one."},
        {"merged_rooms", "Merged rooms", "", "Rooms that take more than one cell."},
        {"dead_ends", "Dead ends", "", "Rooms with one door."},
        {"loops", "Loops", "", "Doors beyond those that it takes to join all rooms."},
        {"exit_distance", "Walk to the exit", "tiles", "The fewest steps from entrance to exit."},
        {"floor_tiles", "Floor", "tiles", "Walkable tiles, doors included."},
        {"unreachable", "Unreachable", "", "Tiles and nodes that cannot be walked to."},
        {"message_bytes", "Message", "bytes", "What a server sends for a client to rebuild it."},
    };
}

std::vector<Preset> presets() {
    return {
        {"keep", "Keep", {}},
        {"gauntlet",
         "Gauntlet",
         {{"order", "depth"},
          {"max_width", 12},
          {"max_height", 8},
          {"min_rooms", 24},
          {"max_rooms", 30},
          {"merge_chance", 0.1},
          {"loop_chance", 0.0}}},
        {"caverns",
         "Caverns",
         {{"room_set", "bundled:caverns"}, {"merge_chance", 0.6}, {"loop_chance", 0.35}}},
        {"citadel",
         "Citadel",
         {{"max_width", 14},
          {"max_height", 10},
          {"min_rooms", 70},
          {"max_rooms", 80},
          {"merge_chance", 0.5},
          {"loop_chance", 0.3}}},
    };
}

std::vector<double> measure(const RoomTemplate& layout, const Artifact& artifact) {
    const GridLayer& tiles = *artifact.find<GridLayer>("tiles");
    const std::vector<Marker>& nodes = artifact.find<MarkersLayer>("nodes")->items;
    const Raster<int> distances = walkingDistances(tiles, cellAt(nodes[0].position));
    const auto count = [](const auto& items, const auto& holds) {
        return static_cast<double>(std::ranges::count_if(items, holds));
    };
    const double floor = count(tiles.cells.values(), [](int kind) { return kind >= tile::floor; });
    const double reached = count(distances.values(), [](int steps) { return steps != notReached; });
    const double lostNodes = count(
        nodes, [&](const Marker& node) { return distances[cellAt(node.position)] == notReached; });
    const auto isMerged = [&](const TemplateRoom& room) {
        return layout.kit().shapes[room.shape].cells.size() > 1;
    };
    const auto isDeadEnd = [](const TemplateRoom& room) { return std::has_single_bit(room.open); };
    const double rooms = layout.count();
    return {rooms,
            count(layout.rooms(), isMerged),
            count(layout.rooms(), isDeadEnd),
            static_cast<double>(artifact.find<GraphLayer>("graph")->edges.size()) - (rooms - 1),
            static_cast<double>(distances[cellAt(nodes[1].position)]),
            floor,
            floor - reached + lostNodes,
            static_cast<double>(artifact.find<BytesLayer>("message")->bytes.size())};
}

/// `layout` is in walking order, so that a server and its clients list everything alike.
Result<Artifact> finish(const RoomTemplate& layout) {
    SEEDSCOPE_TRY(artifact, stitch(layout, layout.count(), true));
    artifact.layers.push_back({"template", "Template", TextLayer{drawInBoxes(layout)}});
    artifact.layers.push_back({"message", "Message", BytesLayer{packMessage(layout)}});
    artifact.metrics = measure(layout, artifact);
    return std::move(artifact);
}

std::vector<std::string> stepsOf(const RoomTemplate& grown) {
    std::vector<std::string> steps;
    for (const TemplateRoom& room : grown.rooms()) {
        steps.push_back(
            fmt::format("Room {}: {}", steps.size() + 1, grown.kit().set->rooms[room.sprite].name));
    }
    steps.emplace_back("Open loops, place entrance and exit");
    return steps;
}

Result<Artifact> run(const RoomKit& kit, const GrowthRules& rules, Seed seed,
                     const RunOptions& options) {
    SEEDSCOPE_TRY(layout, growRooms(kit, rules, seed));
    std::vector<TemplateRoom> tree = layout.rooms();
    openLoops(layout, rules.loopChance, seed);
    chooseSprites(layout, seed);

    const auto midway = [&] {
        for (int room = 0; room < layout.count(); ++room) {
            tree[room].sprite = layout.rooms()[room].sprite;
        }
        return stitch(RoomTemplate::around(kit, std::move(tree)), options.untilStep + 1, false);
    };
    Result<Artifact> artifact =
        options.untilStep < layout.count() ? midway() : finish(layout.inWalkingOrder());
    if (artifact && options.listSteps) {
        artifact->steps = stepsOf(layout);
    }
    return artifact;
}

Result<Runner> prepare(const Inputs& inputs) {
    const GrowthRules rules = {.grid = {inputs.integer("max_width"), inputs.integer("max_height")},
                               .leastRooms = inputs.integer("min_rooms"),
                               .mostRooms = inputs.integer("max_rooms"),
                               .mergeChance = inputs.real("merge_chance"),
                               .loopChance = inputs.real("loop_chance"),
                               .depthFirst = inputs.choice("order") == "depth"};
    const auto kit = std::make_shared<const RoomKit>(inputs.asset<RoomSet>("room_set"));
    const auto cellsIn = [](const Shape& shape) { return static_cast<int>(shape.cells.size()); };
    const int smallest = cellsIn(*std::ranges::min_element(kit->shapes, {}, cellsIn));
    if (const int space = rules.grid.x * rules.grid.y / smallest; rules.leastRooms > space) {
        return badInput("min_rooms is {}, but a grid of {}×{} cells holds at most {} rooms. Lower "
                        "min_rooms, or raise max_width or max_height.",
                        rules.leastRooms, rules.grid.x, rules.grid.y, space);
    }
    return [kit, rules](Seed seed, const RunOptions& options) {
        return run(*kit, rules, seed, options);
    };
}

} // namespace

Generator roomsGenerator() {
    return {.name = "rooms",
            .title = "Rooms",
            .summary = "A dungeon of drawn rooms on a grid, which packs into 4 bytes a room.",
            .revision = 1,
            .params = params(),
            .metrics = metrics(),
            .presets = presets(),
            .prepare = prepare};
}

Result<Artifact> rebuildRooms(std::span<const std::uint8_t> message, const std::string& roomSet,
                              AssetCache& cache) {
    SEEDSCOPE_TRY(asset, cache.load(roomSetAsset, roomSet));
    const RoomKit kit(std::static_pointer_cast<const RoomSet>(asset));
    SEEDSCOPE_TRY(layout, within("room message", unpackMessage(kit, message)));
    return finish(layout);
}

} // namespace seedscope
