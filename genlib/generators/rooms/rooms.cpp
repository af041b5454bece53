#include "genlib/generators/rooms/rooms.h"

#include "genlib/core/text.h"
#include "genlib/generators/dungeon/building.h"
#include "genlib/generators/rooms/growth.h"
#include "genlib/generators/rooms/message.h"
#include "genlib/generators/rooms/stitching.h"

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
    std::vector<Param> all = {
        roomSetParam("bundled:keep"),
        tilesetParam("Rooms"),
        {"max_width", "Largest width", "Size", side, "cells",
         "How many cells the dungeon may span from west to east."},
        {"max_height", "Largest height", "Size", withInitial(side, 8), "cells",
         "How many cells the dungeon may span from north to south."},
        {"min_rooms",
         "Fewest rooms",
         "Size",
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
    };
    std::ranges::move(spawnParams(), std::back_inserter(all));
    return all;
}

std::vector<Metric> metrics() {
    return dungeonMetrics(
        {{"merged_rooms", "Merged rooms", "", "Rooms that take more than one cell.", true},
         {"message_bytes", "Message", "bytes", "What a server sends for a client to rebuild it.",
          true}});
}

std::vector<Preset> presets() {
    return {
        {"keep", "Keep", {}},
        {"gauntlet",
         "Gauntlet",
         {{"tileset", "timber"},
          {"order", "depth"},
          {"max_width", 12},
          {"max_height", 8},
          {"min_rooms", 24},
          {"max_rooms", 30},
          {"merge_chance", 0.1},
          {"loop_chance", 0.0}}},
        {"caverns",
         "Caverns",
         {{"room_set", "bundled:caverns"},
          {"tileset", "earth"},
          {"merge_chance", 0.6},
          {"loop_chance", 0.35}}},
        {"citadel",
         "Citadel",
         {{"tileset", "marble"},
          {"max_width", 14},
          {"max_height", 10},
          {"min_rooms", 70},
          {"max_rooms", 80},
          {"merge_chance", 0.5},
          {"loop_chance", 0.3}}},
    };
}

/// `layout` is in walking order, so that a server and its clients list everything alike.
Result<Artifact> finish(const RoomTemplate& layout, const BuildOptions& options) {
    SEEDSCOPE_TRY(artifact, build(stitch(layout, layout.count()), options));
    BytesLayer message{packMessage(layout)};
    const auto isMerged = [&](const TemplateRoom& room) {
        return layout.kit().shapes[room.shape].cells.size() > 1;
    };
    addOwnMetrics(artifact.metrics,
                  {static_cast<double>(std::ranges::count_if(layout.rooms(), isMerged)),
                   static_cast<double>(message.bytes.size())});
    artifact.layers.push_back({"template", "Template", TextLayer{drawInBoxes(layout)}});
    artifact.layers.push_back({"message", "Message", std::move(message)});
    return std::move(artifact);
}

std::vector<std::string> stepsOf(const RoomTemplate& grown) {
    const RoomKit& kit = grown.kit();
    std::vector<std::string> steps;
    for (const TemplateRoom& room : grown.rooms()) {
        steps.push_back(fmt::format("Room {}: {}", steps.size() + 1,
                                    kit.set->roomOf(kit.fits[room.sprite].source).name));
    }
    steps.emplace_back("Open loops, and spawn");
    return steps;
}

struct Rooms {
    std::shared_ptr<const RoomKit> kit;
    GrowthRules rules;
    Spawner spawner;
    std::string tileset;

    Result<Artifact> operator()(Seed seed, const RunOptions& options) const {
        // Another layout may have the nodes that an exact count lacked.
        constexpr int mostLayouts = 32;
        Result<Artifact> artifact = attempt(seed, seed, options);
        Random retries(seed, "retries");
        for (int i = 1; i < mostLayouts && !artifact && artifact.error().partial; ++i) {
            if (options.stop.stop_requested()) {
                return cancelled();
            }
            if (Result<Artifact> again = attempt(retries.next(), seed, options)) {
                return again;
            }
        }
        return artifact;
    }

    [[nodiscard]] Result<Artifact> attempt(Seed layoutSeed, Seed seed,
                                           const RunOptions& options) const {
        SEEDSCOPE_TRY(layout, growRooms(*kit, rules, layoutSeed));
        std::vector<TemplateRoom> tree = layout.rooms();
        openLoops(layout, rules.loopChance, layoutSeed);
        chooseSprites(layout, layoutSeed);

        BuildOptions building = {
            .tileset = tileset, .spawner = &spawner, .seed = seed, .overlays = options.overlays};
        Result<Artifact> artifact = finish(layout.inWalkingOrder(), building);
        if (artifact && options.untilStep < layout.count()) {
            for (int room = 0; room < layout.count(); ++room) {
                tree[room].sprite = layout.rooms()[room].sprite;
            }
            building.finish = Finish::Sealed;
            artifact =
                build(stitch(RoomTemplate::around(*kit, std::move(tree)), options.untilStep + 1),
                      building);
        }
        if (artifact && options.listSteps) {
            artifact->steps = stepsOf(layout);
        }
        return artifact;
    }
};

Result<std::shared_ptr<const RoomKit>> kitOf(const AssetPointer& asset,
                                             const std::string& location) {
    const auto set = std::static_pointer_cast<const RoomSet>(asset);
    SEEDSCOPE_CHECK(checkHasRooms(*set, location));
    auto kit = std::make_shared<const RoomKit>(set);
    if (kit->fits.empty() || kit->fits.size() > mostSpritesInMessage) {
        return badInput("room_set: rooms needs 1 to {} rooms that may stand anywhere, with each "
                        "orientation counted, and {} has {}. Use jigsaw for this set.",
                        mostSpritesInMessage, location, kit->fits.size());
    }
    return kit;
}

Result<Runner> prepare(Inputs& inputs) {
    const GrowthRules rules = {.grid = {inputs.integer("max_width"), inputs.integer("max_height")},
                               .leastRooms = inputs.integer("min_rooms"),
                               .mostRooms = inputs.integer("max_rooms"),
                               .mergeChance = inputs.real("merge_chance"),
                               .loopChance = inputs.real("loop_chance"),
                               .depthFirst = inputs.text("order") == "depth"};
    SEEDSCOPE_TRY(kit, kitOf(inputs.assets.at("room_set"), inputs.text("room_set")));
    const auto cellsIn = [](const Shape& shape) { return static_cast<int>(shape.cells.size()); };
    const int smallest = cellsIn(*std::ranges::min_element(kit->shapes, {}, cellsIn));
    if (const int space = rules.grid.x * rules.grid.y / smallest; rules.leastRooms > space) {
        return badInput("min_rooms is {}, but a grid of {}×{} cells holds at most {} rooms. Lower "
                        "min_rooms, or raise max_width or max_height.",
                        rules.leastRooms, rules.grid.x, rules.grid.y, space);
    }
    if (!kit->leftOut.empty()) {
        inputs.warnings.push_back(fmt::format("Only jigsaw follows rules on where and how often a "
                                              "room stands, so rooms leaves out {}.",
                                              listed(kit->leftOut, "and")));
    }
    SEEDSCOPE_TRY(spawner, Spawner::prepare(inputs, kit->set->nodeTypes));
    return Rooms{kit, rules, std::move(spawner), inputs.text("tileset")};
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
            .prepare = prepare,
            .extraParam = spawnParam,
            .adapt = adaptSpawnParams};
}

Result<Artifact> rebuildRooms(std::span<const std::uint8_t> message, const std::string& roomSet,
                              AssetCache& cache) {
    SEEDSCOPE_TRY(asset, cache.load(roomSetAsset, roomSet));
    SEEDSCOPE_TRY(kit, kitOf(asset, roomSet));
    SEEDSCOPE_TRY(layout, within("room message", unpackMessage(*kit, message)));
    return finish(layout, {});
}

} // namespace seedscope
