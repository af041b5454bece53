#include "genlib/generators/dungeon/tiled_room.h"

#include "genlib/core/digest.h"
#include "genlib/generators/dungeon/room_art.h"
#include "genlib/generators/dungeon/tiled_marks.h"

#include <numeric>

namespace seedscope {
namespace {

using namespace tiled;

constexpr std::size_t mostShapeParts = 16384;

/// What the layers of a map say of each tile.
struct Survey {
    const Map& map;
    Marks marks;
    Raster<Role> roles{map.size.x, map.size.y, Role::None};
    std::map<std::pair<int, int>, std::string> nodes; ///< By row and column.

    void note(Cell cell, const Mark& mark) {
        if (mark.role == Role::Seal || !roles.contains(cell)) {
            return;
        }
        roles[cell] = std::max(roles[cell], mark.role);
        if (mark.role == Role::Node) {
            nodes[{cell.y, cell.x}] = mark.node.empty() ? "node" : mark.node;
        }
    }

    void read(const MapLayer& layer, const Mark& outer, bool shown, Point offset) {
        const Mark mark = marks.of(layer.style, outer);
        shown = shown && layer.style.visible;
        offset = offset + layer.style.offset;
        for (const MapLayer& inner : layer.layers) {
            read(inner, mark, shown, offset);
        }
        std::map<Gid, Mark> known;
        forEachTile(map, layer, [&](Cell cell, Gid gid) {
            const auto [entry, isNew] = known.try_emplace(gid & numberBits);
            if (isNew) {
                entry->second = marks.of(gid, mark);
            }
            const bool isPlainArt = shown && entry->second.role == Role::None;
            note(cell, isPlainArt ? Mark{Role::Floor} : entry->second);
        });
        for (const Object& object : layer.objects) {
            if (const Mark own = marks.of(object, mark); own.role == Role::Node) {
                note(middleOf(map, object, offset), own);
            } else if (own.role != Role::None) {
                for (const Cell cell : cellsUnder(map, object, offset)) {
                    note(cell, own);
                }
            }
        }
    }
};

/// Which tiles the walls and doors shut off from the edge of the map.
Raster<bool> enclosedBy(const Raster<Role>& roles) {
    Raster<bool> enclosed(roles.width(), roles.height());
    std::vector<Cell> open;
    for (const Cell cell : cellsOf(roles)) {
        enclosed[cell] = roles[cell] < Role::Wall;
        if (!roles.contains(cell - Cell{1, 1}) || !roles.contains(cell + Cell{1, 1})) {
            open.push_back(cell);
        }
    }
    while (!open.empty()) {
        const Cell cell = open.back();
        open.pop_back();
        if (enclosed.contains(cell) && std::exchange(enclosed[cell], false)) {
            for (const Side side : allSides) {
                open.push_back(cell + stepTowards(side));
            }
        }
    }
    return enclosed;
}

/// Floor is where there is art, but for a background that runs on outside the walls. A room with
/// no tiles for its floor has floor wherever its walls close it in.
Tiles tilesOf(const Raster<Role>& roles) {
    const Raster<bool> enclosed = enclosedBy(roles);
    bool walledIn = false;
    bool hasFloorArt = false;
    for (const Cell cell : cellsOf(roles)) {
        for (const Side side : allSides) {
            walledIn |= enclosed[cell] && roles[cell + stepTowards(side)] == Role::Door;
        }
        hasFloorArt |= enclosed[cell] && roles[cell] == Role::Floor;
    }
    Tiles tiles(roles.width(), roles.height());
    for (const Cell cell : cellsOf(roles)) {
        const bool painted = roles[cell] != Role::None;
        const bool isFloor = walledIn ? enclosed[cell] && (painted || !hasFloorArt) : painted;
        tiles[cell] = roles[cell] == Role::Door   ? tile::door
                      : roles[cell] == Role::Wall ? tile::wall
                      : isFloor                   ? tile::floor
                                                  : tile::outside;
    }
    return tiles;
}

/// Of what is drawn with every doorway open and with every one sealed, however it was saved.
std::string digestOf(const RoomArt& art) {
    RoomLook sealed{&art, 0, std::vector<int>(art.doors.size())};
    std::iota(sealed.sealed.begin(), sealed.sealed.end(), 0);
    Digest digest;
    for (const RoomLook& look : {RoomLook{&art}, sealed}) {
        forEachSprite(mapOf(look, art.map.tileSize), [&](const Sprite& sprite) {
            const auto& [from, corner, size] = sprite.cutout;
            const auto& [origin, across, down] = sprite.frame;
            digest.add(from.image->digest).add(std::array{from.transparent, sprite.tint});
            digest.add(std::array{corner, size}).add(std::llround(sprite.opacity * 255));
            // Tiled writes fewer decimals in XML than in JSON.
            for (const Point point : {origin, across, down}) {
                digest.add(std::array{std::llround(point.x), std::llround(point.y)});
            }
        });
    }
    return digest.add(std::array{art.map.tileSize}).text();
}

Result<void> checkLimits(const Map& map) {
    std::size_t parts = 0;
    forEachLayer(map.layers, [&](const MapLayer& layer) {
        for (const Object& object : layer.objects) {
            parts += 1 + object.points.size();
        }
    });
    if (parts > mostShapeParts) {
        return badInput(
            "it has {} objects and corners of polygons, and the limit for a room is {}.", parts,
            mostShapeParts);
    }
    return {};
}

} // namespace

Result<RoomDrawing> roomFromMap(Map map, const Palette& palette) {
    SEEDSCOPE_CHECK(checkLimits(map));
    std::vector<std::string> nodeTypes;
    for (const PaletteEntry& entry : palette.entries) {
        if (entry.isNode()) {
            nodeTypes.push_back(entry.name);
        }
    }
    auto art = std::make_shared<RoomArt>(RoomArt{std::move(map)});
    Survey survey{art->map, Marks(art->map, nodeTypes)};
    for (const MapLayer& layer : art->map.layers) {
        survey.read(layer, {}, true, {});
    }
    art->tiles = tilesOf(survey.roles);
    for (const Cell cell : cellsOf(art->tiles)) {
        if (art->tiles[cell] == tile::door) {
            art->doors.push_back(cell);
        } else if (art->tiles[cell] == tile::outside && survey.roles[cell] != Role::None) {
            art->overhang.push_back(cell);
        }
    }
    art->digest = digestOf(*art);

    RoomDrawing room{.tiles = art->tiles, .art = art, .artDigest = art->digest};
    for (const auto& [place, type] : survey.nodes) {
        if (const Cell cell = {place.second, place.first}; room.tiles[cell] == tile::floor) {
            room.nodes.push_back({type, cell});
        }
    }
    return room;
}

} // namespace seedscope
