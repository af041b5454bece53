#include "genlib/generators/digger/digger.h"

#include "genlib/core/text.h"
#include "genlib/generators/digger/carving.h"
#include "genlib/generators/dungeon/furnishing.h"

namespace seedscope {
namespace {

/// Each room offers one place for each of these.
const std::vector<MarkerType>& nodeTypes() {
    static const std::vector<MarkerType> types = {nodeStyle({"monster"}), nodeStyle({"chest"}),
                                                  nodeStyle({"detail"}), nodeStyle({"light"})};
    return types;
}

std::vector<Param> params() {
    const auto side = [](int initial) { return IntegerParam{initial, {5, 4096}, Range{20, 200}}; };
    const auto roomSide = [](int initial) { return IntegerParam{initial, {3, 64}, Range{3, 20}}; };
    std::vector<Param> all = {
        {"width", "Width", "Map", side(80), "tiles", "The rock's size from west to east."},
        {"height", "Height", "Map", side(50), "tiles", "The rock's size from north to south."},
        {"style", "Style", "Map", ChoiceParam{"rooms", {"rooms", "cave"}}, "",
         "Square rooms with doors, or the same layout as chambers and winding tunnels."},
        tilesetParam("Map"),
        {"dig_share", "Dig share", "Digging", RealParam{0.3, {0, 1}, {{0, 0.6}}}, shareUnit,
         "Digging stops at this share of the map, or sooner when no more rooms fit."},
        {"min_room",
         "Smallest room",
         "Digging",
         roomSide(4),
         "tiles",
         "The shortest side of a room's floor.",
         {},
         "max_room"},
        {"max_room", "Largest room", "Digging", roomSide(9), "tiles",
         "The longest side of a room's floor."},
        {"max_corridor", "Longest corridor", "Digging", IntegerParam{8, {1, 64}, {{1, 24}}},
         "tiles", "At 1, rooms share their walls."},
        {"loop_chance", "Loop chance", "Digging", RealParam{0.4, {0, 1}}, shareUnit,
         "How often a room digs a second way to a neighbour that is near enough."},
        {"roughness", "Roughness", "Digging", RealParam{0.6, {0, 1}}, shareUnit,
         "How much the cave's walls are worn away.", Condition{"style", {"cave"}}},
    };
    for (Param& param : spawnParams(namesOf(nodeTypes(), &MarkerType::name))) {
        if (auto* rate = std::get_if<RateParam>(&param.type)) {
            rate->initial = param.key == "spawn.chest" ? "20%" : "60%";
        }
        all.push_back(std::move(param));
    }
    return all;
}

std::vector<Preset> presets() {
    return {{"cellars", "Cellars", {}},
            {"cave",
             "Cave",
             {{"style", "cave"},
              {"tileset", "earth"},
              {"width", 110},
              {"height", 80},
              {"max_room", 13},
              {"max_corridor", 10},
              {"dig_share", 0.36}}},
            {"manor",
             "Manor",
             {{"tileset", "timber"},
              {"width", 60},
              {"height", 44},
              {"max_corridor", 1},
              {"dig_share", 0.5},
              {"loop_chance", 0.8}}},
            {"warren",
             "Warren",
             {{"tileset", "marble"},
              {"width", 130},
              {"height", 90},
              {"min_room", 3},
              {"max_room", 5},
              {"max_corridor", 16},
              {"dig_share", 0.22}}}};
}

struct Digger {
    DigRules rules;
    std::optional<double> caveRoughness;
    std::string tileset;
    Spawner spawner;

    Result<Artifact> operator()(Seed seed, const RunOptions& options) const {
        Excavation dug(rules, seed);
        const auto rooms = static_cast<int>(dug.rooms.size());
        Artifact artifact{.bounds = {0, 0, rules.size.corner().x, rules.size.corner().y},
                          .ground = dungeonGround};
        for (int room = 1; options.listSteps && room <= rooms + 1; ++room) {
            artifact.steps.push_back(room <= rooms ? fmt::format("Dig room {}", room)
                                                   : "Dig loops, and spawn");
        }
        const bool finished = options.untilStep >= rooms;
        if (!finished) {
            dug.rooms.resize(options.untilStep + 1);
            dug.corridors.resize(options.untilStep);
        }
        Tiles tiles = caveRoughness ? carveCaves(dug, rules.size, *caveRoughness, seed)
                                    : carveRooms(dug, rules.size);
        GraphLayer graph = graphOf(dug);
        Furnishing furnishing;
        if (finished) {
            const RoomGraph ways(rooms, graph.edges);
            const std::vector<int> distances = ways.distancesFrom(0);
            const auto exit =
                static_cast<int>(std::ranges::max_element(distances) - distances.begin());
            const Landmarks landmarks = {graph.nodes[0],
                                         graph.nodes[exit] + Point{exit == 0 ? 1.0 : 0.0, 0}};
            furnishing = furnish(tiles, landmarks, nodesIn(dug, tiles, seed), nodeTypes(), &spawner,
                                 seed, options.overlays);
            const std::vector<int> path = ways.path(0, exit);
            artifact.metrics = measureDungeon(ways, path, furnishing);
            const int floor = furnishing.walkableArea + furnishing.solidCount;
            addOwnMetrics(artifact.metrics, {floor / static_cast<double>(tiles.size())});
            if (options.overlays) {
                furnishing.overlays.push_back(mainPathOverlay(graph, path));
            }
        }
        artifact.layers.push_back(
            {"tiles", "Tiles", GridLayer{std::move(tiles), dungeonLegend(tileset)}});
        std::ranges::move(furnishing.overlays, std::back_inserter(artifact.layers));
        artifact.layers.push_back({"graph", "Room graph", std::move(graph), false});
        artifact.layers.push_back({"nodes", "Nodes", std::move(furnishing.nodes)});
        return unlessShort(std::move(artifact), furnishing.shortfall);
    }

    static GraphLayer graphOf(const Excavation& dug) {
        GraphLayer graph{.colour = roomGraphColour};
        for (const CellBounds& room : dug.rooms) {
            graph.nodes.push_back(middleOf(room).centre());
        }
        for (const Corridor& corridor : dug.corridors) {
            graph.edges.push_back(corridor.rooms);
        }
        return graph;
    }

    static std::vector<Node> nodesIn(const Excavation& dug, const Tiles& tiles, Seed seed) {
        Random random(seed, "nodes");
        std::vector<Node> nodes;
        nodes.reserve(dug.rooms.size() * nodeTypes().size());
        for (const CellBounds& room : dug.rooms) {
            const auto firstHere = std::ssize(nodes);
            for (int type = 0; type < std::ssize(nodeTypes()); ++type) {
                const int x = random.between(room.least.x, room.most.x);
                const Cell cell = {x, random.between(room.least.y, room.most.y)};
                if (tiles[cell] == tile::floor && cell != middleOf(room) &&
                    std::ranges::count(std::span(nodes).subspan(firstHere), cell, &Node::cell) ==
                        0) {
                    nodes.push_back({type, cell});
                }
            }
        }
        return nodes;
    }
};

Result<Runner> prepare(Inputs& inputs) {
    SEEDSCOPE_TRY(spawner, Spawner::prepare(inputs, nodeTypes()));
    return Digger{{{inputs.integer("width"), inputs.integer("height")},
                   inputs.integer("min_room"),
                   inputs.integer("max_room"),
                   inputs.integer("max_corridor"),
                   inputs.real("dig_share"),
                   inputs.real("loop_chance")},
                  inputs.text("style") == "cave" ? std::optional(inputs.real("roughness"))
                                                 : std::nullopt,
                  inputs.text("tileset"),
                  std::move(spawner)};
}

} // namespace

Generator diggerGenerator() {
    return {.name = "digger",
            .title = "Digger",
            .summary = "Rooms and corridors, or a cave, dug into rock. It needs no room set.",
            .revision = 1,
            .params = params(),
            .metrics = dungeonMetrics(
                {{"floor_share", "Dug out", shareUnit, "The walkable share of the map."}}),
            .presets = presets(),
            .prepare = prepare};
}

} // namespace seedscope
