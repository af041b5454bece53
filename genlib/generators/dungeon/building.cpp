#include "genlib/generators/dungeon/building.h"

#include "genlib/generators/dungeon/room_art.h"

namespace seedscope {
namespace {

constexpr std::int64_t mostTiles = std::int64_t{1} << 26U;

class Builder {
public:
    Builder(const FloorPlan& plan, const BuildOptions& options)
        : plan_(plan), options_(options), origin_(plan.bounds.least),
          tiles_(plan.bounds.size().x, plan.bounds.size().y, tile::outside) {}

    Result<Artifact> run() && {
        RoomsLayer rooms = stampRooms();
        for (const auto& [from, to] : plan_.corridors) {
            dig(tiles_, from - origin_, to - origin_);
        }
        Artifact artifact{.bounds = {0, 0, tiles_.extent().corner().x, tiles_.extent().corner().y},
                          .anchor = spotIn(0, 0),
                          .ground = dungeonGround};
        const bool finished = options_.finish == Finish::Spawned;
        const GraphLayer drawnGraph = graphLayer();
        const RoomGraph graph(roomCount(), drawnGraph.edges);
        const std::vector<int> path = finished ? graph.path(0, plan_.exitRoom) : std::vector<int>();
        Furnishing furnishing;
        if (finished) {
            furnishing = furnish(tiles_, landmarks(), nodes(), plan_.set->nodeTypes,
                                 options_.spawner, options_.seed, options_.overlays);
            artifact.metrics = measureDungeon(graph, path, furnishing);
            tagRooms(rooms, path);
        }
        const std::uint8_t lastTile =
            options_.finish == Finish::OpenDoorways ? tile::openDoorway : options_.lastTile;
        artifact.layers.reserve(12);
        artifact.layers.push_back(
            {"tiles", "Tiles",
             GridLayer{std::move(tiles_), dungeonLegend(options_.tileset, lastTile)}});
        if (options_.overlays) {
            artifact.layers.push_back(phaseOverlay());
        }
        std::ranges::move(furnishing.overlays, std::back_inserter(artifact.layers));
        artifact.layers.push_back({"rooms", "Room outlines", std::move(rooms), false});
        addArtLayer(artifact);
        artifact.layers.push_back({"graph", "Room graph", drawnGraph, false});
        if (options_.overlays) {
            artifact.layers.push_back(mainPathOverlay(drawnGraph, path));
        }
        artifact.layers.push_back({"nodes", "Nodes", std::move(furnishing.nodes)});
        return unlessShort(std::move(artifact), furnishing.shortfall);
    }

private:
    [[nodiscard]] int roomCount() const { return static_cast<int>(plan_.rooms.size()); }
    [[nodiscard]] Cell cornerOf(int room) const { return plan_.rooms[room].corner - origin_; }

    [[nodiscard]] Point spotIn(int room, int spot) const {
        return (cornerOf(room) + plan_.spriteOf(room).clearSpots[spot]).centre();
    }

    [[nodiscard]] Door doorwayAt(DoorEnd end) const {
        Door doorway = plan_.doorwayAt(end);
        doorway.start = doorway.start - origin_;
        return doorway;
    }

    void paint(const Door& doorway, std::uint8_t kind) {
        for (int i = 0; i < doorway.width; ++i) {
            tiles_[doorway.start + alongWall(doorway.side) * i] = kind;
        }
    }

    RoomsLayer stampRooms() {
        RoomsLayer rooms{.roomSet = plan_.set};
        rooms.items.reserve(plan_.rooms.size());
        for (int room = 0; room < roomCount(); ++room) {
            const RoomSprite& sprite = plan_.spriteOf(room);
            const Room& source = plan_.set->rooms[sprite.room];
            const int width = sprite.tiles.width();
            for (int y = 0; y < sprite.tiles.height(); ++y) {
                std::uint8_t* row = &tiles_[cornerOf(room) + Cell{0, y}];
                // An L-shaped sprite is empty where a neighbour stands.
                std::transform(row, row + width, sprite.tiles.row(y), row, std::bit_or<>());
            }
            PlacedRoom& placed = rooms.items.emplace_back(PlacedRoom{source.name,
                                                                     cornerOf(room) - sprite.margin,
                                                                     sprite.imageSize,
                                                                     sprite.orientation,
                                                                     source.tags,
                                                                     {},
                                                                     sprite.doorways,
                                                                     source.art,
                                                                     &sprite.tiles,
                                                                     cornerOf(room)});
            placed.doors.reserve(placed.sealed.size());
            for (Door& doorway : placed.sealed) {
                doorway.start = doorway.start + cornerOf(room);
            }
        }
        for (const PlannedDoor& door : plan_.doors) {
            for (const DoorEnd end : {door.near, door.far}) {
                PlacedRoom& placed = rooms.items[end.room];
                paint(placed.doors.emplace_back(doorwayAt(end)), door.kind);
                std::erase(placed.sealed, placed.doors.back());
            }
        }
        if (options_.finish == Finish::OpenDoorways) {
            for (PlacedRoom& placed : rooms.items) {
                for (const Door& doorway : std::exchange(placed.sealed, {})) {
                    paint(doorway, tile::openDoorway);
                }
            }
        }
        return rooms;
    }

    [[nodiscard]] Landmarks landmarks() const {
        Landmarks marks{spotIn(0, 0), spotIn(plan_.exitRoom, plan_.exitRoom == 0 ? 1 : 0)};
        const auto middleOf = [&](const PlannedDoor& planned) {
            const Door door = doorwayAt(planned.near);
            return (door.start + alongWall(door.side) * (door.width / 2)).centre();
        };
        for (const PlannedLock& lock : plan_.locks) {
            marks.locks.push_back({middleOf(plan_.doors[lock.door]),
                                   spotIn(lock.keyRoom, lock.keyRoom == 0 ? 1 : 0)});
        }
        for (const PlannedDoor& door : plan_.doors) {
            if (door.kind == tile::secretDoor) {
                marks.secretDoors.push_back(middleOf(door));
            }
        }
        return marks;
    }

    [[nodiscard]] std::vector<Node> nodes() const {
        std::vector<Node> all;
        all.reserve(8 * plan_.rooms.size());
        for (int room = 0; room < roomCount(); ++room) {
            for (const Node& node : plan_.spriteOf(room).nodes) {
                all.push_back({node.type, node.cell + cornerOf(room)});
            }
        }
        return all;
    }

    void tagRooms(RoomsLayer& rooms, const std::vector<int>& path) const {
        rooms.items[path.front()].tags.emplace_back("entrance");
        rooms.items[path.back()].tags.emplace_back("exit");
        for (int room = 0; room < roomCount(); ++room) {
            std::vector<std::string>& tags = rooms.items[room].tags;
            if (plan_.rooms[room].phase == Phase::Secret &&
                std::ranges::count(tags, "secret") == 0) {
                tags.emplace_back("secret");
            }
        }
    }

    [[nodiscard]] GraphLayer graphLayer() const {
        GraphLayer graph{.edges = plan_.edges(), .colour = roomGraphColour};
        graph.nodes.reserve(plan_.rooms.size());
        for (int room = 0; room < roomCount(); ++room) {
            graph.nodes.push_back(spotIn(room, 0));
        }
        return graph;
    }

    [[nodiscard]] Layer phaseOverlay() const {
        constexpr std::array<Colour, 5> colours = {0xc0e69f00, 0xc00072b2, 0xa0a8d8c0, 0xd0222a38,
                                                   0xc0cc79a7};
        GridLayer phases{{plan_.bounds.size().x, plan_.bounds.size().y, 0}, {{}}};
        std::array<std::uint8_t, colours.size()> indices{};
        for (int room = 0; room < roomCount(); ++room) {
            const Phase phase = plan_.rooms[room].phase;
            std::uint8_t& index = indices[static_cast<int>(phase)];
            if (index == 0) {
                index = phases.legend.size();
                phases.legend.push_back(
                    {.name = nameOf(phase), .colour = colours[static_cast<int>(phase)]});
            }
            const Tiles& tiles = plan_.spriteOf(room).tiles;
            for (const Cell cell : cellsOf(tiles)) {
                phases.cells[cornerOf(room) + cell] |= tiles[cell] == tile::floor ? index : 0;
            }
        }
        return {"phase", "Placed by", std::move(phases), false, true};
    }

    const FloorPlan& plan_;
    const BuildOptions& options_;
    Cell origin_;
    Tiles tiles_;
};

} // namespace

Result<Artifact> build(const FloorPlan& plan, const BuildOptions& options) {
    const Cell size = plan.bounds.size();
    if (std::int64_t{size.x} * size.y > mostTiles) {
        return unmet("the dungeon would be {}×{} tiles, and the limit is {} million. Use fewer or "
                     "smaller rooms.",
                     size.x, size.y, mostTiles / 1000000);
    }
    return Builder(plan, options).run();
}

} // namespace seedscope
