#include "genlib/generators/rooms/stitching.h"

#include "genlib/generators/dungeon/tiles.h"

namespace seedscope {
namespace {

constexpr std::int64_t mostTiles = std::int64_t{1} << 26U;
constexpr Colour graphColour = 0xff7a4fd8;

using Tiles = Raster<std::uint8_t>;

Cell cornerOf(const RoomTemplate& layout, int room) {
    const TemplateRoom& placed = layout.rooms()[room];
    return layout.kit().tileOf(placed.origin) + layout.kit().fits[placed.sprite].offset;
}

const RoomSprite& spriteOf(const RoomTemplate& layout, int room) {
    return layout.kit().set->rooms[layout.rooms()[room].sprite];
}

Door doorOf(const RoomTemplate& layout, int room, int slot) {
    Door door = layout.kit().fits[layout.rooms()[room].sprite].doorways[slot];
    door.start = door.start + cornerOf(layout, room);
    return door;
}

void stamp(Tiles& tiles, const Tiles& sprite, Cell corner) {
    for (int y = 0; y < sprite.height(); ++y) {
        std::uint8_t* row = &tiles[corner + Cell{0, y}];
        // An L-shaped sprite is empty where a neighbour stands.
        std::transform(row, row + sprite.width(), sprite.row(y), row, std::bit_or<>());
    }
}

/// Lays floor over the rectangle between two corners, and walls it in where it meets nothing.
void dig(Tiles& tiles, Cell from, Cell to) {
    CellBounds floor;
    floor.add(from);
    floor.add(to);
    for (const Cell offset : CellRange{floor.size() + Cell{2, 2}}) {
        const Cell cell = floor.least + offset - Cell{1, 1};
        const bool inside = cell.x >= floor.least.x && cell.x <= floor.most.x &&
                            cell.y >= floor.least.y && cell.y <= floor.most.y;
        if (inside) {
            tiles[cell] = tile::floor;
        } else if (tiles.valueOr(cell, tile::wall) == tile::outside) {
            tiles[cell] = tile::wall;
        }
    }
}

/// Straight out of each doorway to the middle of the gutter, then along it.
void digCorridor(Tiles& tiles, const RoomKit& kit, Slot slot, const Door& near, const Door& far) {
    const bool forwards = slot.side == Side::East || slot.side == Side::South;
    const Cell middle =
        kit.tileOf(forwards ? slot.beyond() : slot.cell) - Cell{1, 1} * (kit.gutter / 2 + 1);
    const Cell along = alongWall(slot.side);
    const auto inGutter = [&](Cell cell) {
        return along.x != 0 ? Cell{cell.x, middle.y} : Cell{middle.x, cell.y};
    };
    for (const Door& door : {near, far}) {
        dig(tiles, door.start + stepTowards(door.side),
            inGutter(door.start + along * (door.width - 1)));
    }
    dig(tiles, inGutter(near.start), inGutter(far.start));
}

Point middleOf(const RoomTemplate& layout, int room) {
    return (cornerOf(layout, room) + spriteOf(layout, room).clearSpots[0]).centre();
}

} // namespace

Result<Artifact> stitch(const RoomTemplate& layout, int roomCount, bool finished) {
    const RoomKit& kit = layout.kit();
    const Cell size = kit.tileOf(layout.size()) - Cell{kit.gutter, kit.gutter};
    if (std::int64_t{size.x} * size.y > mostTiles) {
        return unmet("the dungeon would be {}×{} tiles, and the limit is {} million. Use fewer or "
                     "smaller rooms.",
                     size.x, size.y, mostTiles / 1000000);
    }
    Tiles tiles(size.x, size.y, tile::outside);
    RoomsLayer rooms;
    GraphLayer graph{.colour = graphColour};
    MarkersLayer nodes{.types = kit.set->nodeTypes};
    const int last = layout.count() - 1;
    if (finished) {
        const Cell exit =
            cornerOf(layout, last) + spriteOf(layout, last).clearSpots[last == 0 ? 1 : 0];
        nodes.items = {{RoomSet::entranceType, middleOf(layout, 0)},
                       {RoomSet::exitType, exit.centre()}};
    }
    for (int room = 0; room < roomCount; ++room) {
        const RoomSprite& sprite = spriteOf(layout, room);
        const Cell corner = cornerOf(layout, room);
        stamp(tiles, sprite.tiles, corner);
        rooms.items.push_back({sprite.name, corner - sprite.margin, sprite.imageSize});
        graph.nodes.push_back(middleOf(layout, room));
        for (const Marker& node : sprite.nodes) {
            nodes.items.push_back({node.type, node.position + corner.corner()});
        }
    }
    if (finished) {
        rooms.items.front().tags.emplace_back("entrance");
        rooms.items.back().tags.emplace_back("exit");
    }
    for (int room = 0; room < roomCount; ++room) {
        layout.forEachDoor(room, [&](int slot) {
            const Passage far = layout.behind(room, slot);
            if (far.room >= roomCount) {
                return;
            }
            const Door door = rooms.items[room].doors.emplace_back(doorOf(layout, room, slot));
            for (int i = 0; i < door.width; ++i) {
                tiles[door.start + alongWall(door.side) * i] = tile::door;
            }
            if (far.room > room) {
                graph.edges.push_back({room, far.room});
                if (kit.gutter > 0) {
                    digCorridor(tiles, kit, layout.slotOf(room, slot), door,
                                doorOf(layout, far.room, far.slot));
                }
            }
        });
    }

    Artifact artifact{.bounds = {0, 0, size.corner().x, size.corner().y}, .ground = dungeonGround};
    artifact.layers.push_back({"tiles", "Tiles", GridLayer{std::move(tiles), dungeonLegend()}});
    artifact.layers.push_back({"rooms", "Room outlines", std::move(rooms), false});
    artifact.layers.push_back({"graph", "Room graph", std::move(graph), false});
    artifact.layers.push_back({"nodes", "Nodes", std::move(nodes)});
    return artifact;
}

} // namespace seedscope
