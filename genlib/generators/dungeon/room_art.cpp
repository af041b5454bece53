#include "genlib/generators/dungeon/room_art.h"

#include "genlib/core/digest.h"
#include "genlib/formats/tiled/image.h"
#include "genlib/formats/tiled/placing.h"
#include "genlib/generators/dungeon/tiled_marks.h"

#include <mutex>

namespace seedscope {
namespace {

using namespace tiled;

/// The wall whose tiles close a doorway: the nearest one in line with it, if there is one.
std::optional<Cell> wallBeside(const Tiles& tiles, Cell door) {
    std::optional<Cell> nearest;
    int least = std::numeric_limits<int>::max();
    for (const Side side : allSides) {
        int steps = 1;
        while (tiles.valueOr(door + stepTowards(side) * steps, tile::outside) == tile::door) {
            ++steps;
        }
        const Cell end = door + stepTowards(side) * steps;
        if (tiles.valueOr(end, tile::outside) == tile::wall && steps < least) {
            nearest = end;
            least = steps;
        }
    }
    return nearest;
}

/// The same for every room, so that an export holds it once.
TilesetPointer plainWall(Cell tileSize) {
    static std::mutex mutex;
    static std::map<std::pair<int, int>, TilesetPointer> bySize;
    const std::scoped_lock lock(mutex);
    TilesetPointer& set = bySize[{tileSize.x, tileSize.y}];
    set = set ? set : tilesetOf("sealed", {dungeonLegend()[tile::wall]}, tileSize);
    return set;
}

/// Opens and closes doorways in a copy of a room's map.
class Sealing {
public:
    Sealing(const RoomLook& look, Map& map)
        : art_(*look.art), map_(map), marks_(map, {}), sealed_(map.size.x, map.size.y, false) {
        for (const int door : look.sealed) {
            sealed_[doors_.emplace_back(art_.doors[door])] = true;
        }
        open_ = sealed_;
    }

    void run() {
        useOwnSeals(map_.layers, {}, true);
        copyWalls(map_.layers, {}, true, {}, Raster<bool>(open_));
        // The wall may be part of an image, or have no art at all.
        MapLayer patches{.style = {.name = "sealed"}, .tiles = {map_.size.x, map_.size.y, 0}};
        if (std::ranges::any_of(doors_, [&](Cell door) { return open_[door]; })) {
            const Gid wall = map_.include(plainWall(map_.tileSize));
            std::ranges::transform(open_.values(), patches.tiles.row(0),
                                   [&](bool open) { return open ? wall : 0; });
            map_.layers.push_back(std::move(patches));
        }
    }

private:
    /// A "Sealed" layer shows on sealed doorways only, and so does a wall drawn across a doorway.
    void useOwnSeals(std::vector<MapLayer>& layers, const Mark& outer, bool shown) {
        for (MapLayer& layer : layers) {
            const Mark mark = marks_.of(layer.style, outer);
            layer.style.visible |= mark.role == Role::Seal;
            useOwnSeals(layer.layers, mark, shown && layer.style.visible);
            forEachTile(map_, layer, [&](Cell cell, Gid gid) {
                if (mark.role == Role::Seal ||
                    (art_.tiles[cell] == tile::door && marks_.of(gid, mark).role == Role::Wall)) {
                    layer.tiles[cell] = sealed_[cell] ? gid : 0;
                    open_[cell] = open_[cell] && !(shown && layer.style.visible);
                }
            });
        }
    }

    /// Gives each `bare` doorway the tiles of the wall beside it, in every layer.
    void copyWalls(std::vector<MapLayer>& layers, const Mark& outer, bool shown, Point offset,
                   const Raster<bool>& bare) {
        for (MapLayer& layer : layers) {
            const Mark mark = marks_.of(layer.style, outer);
            const bool visible = shown && layer.style.visible;
            const Point moved = offset + layer.style.offset;
            copyWalls(layer.layers, mark, visible, moved, bare);
            std::erase_if(layer.objects, [&](const Object& object) {
                return marks_.of(object, mark).role == Role::Door &&
                       std::ranges::any_of(cellsUnder(map_, object, moved),
                                           [&](Cell cell) { return sealed_[cell]; });
            });
            if (layer.style.kind != LayerKind::Tiles || mark.role == Role::Seal) {
                continue;
            }
            for (const Cell door : doors_) {
                const std::optional<Cell> wall = wallBeside(art_.tiles, door);
                Gid& gid = layer.tiles[door];
                const Gid beside = wall ? layer.tiles[*wall] : 0;
                const Role role = marks_.of(beside, mark).role;
                if (bare[door] && visible && beside != 0 && beside != gid && role != Role::Floor) {
                    open_[door] = false;
                }
                // Under the designer's own seal, only what marks the door or the wall changes.
                if (bare[door] || marks_.of(gid, mark).role == Role::Door ||
                    (!visible && role == Role::Wall)) {
                    gid = beside;
                }
            }
        }
    }

    const RoomArt& art_;
    Map& map_;
    Marks marks_;
    std::vector<Cell> doors_;
    Raster<bool> sealed_;
    Raster<bool> open_; ///< Sealed, and not yet looking it.
};

} // namespace

RoomLook lookOf(const PlacedRoom& room, const GridLayer& grid) {
    const RoomArt& art = *room.art;
    RoomLook look{&art, flagsOf(room.orientation)};
    const auto placed = [&](Cell cell) {
        return room.position + room.orientation.apply(cell, art.map.size);
    };
    for (int i = 0; i < std::ssize(art.doors); ++i) {
        if (grid.cells.valueOr(placed(art.doors[i]), tile::wall) == tile::wall) {
            look.sealed.push_back(i);
        }
    }
    for (int i = 0; i < std::ssize(art.overhang); ++i) {
        if (grid.cells.valueOr(placed(art.overhang[i]), tile::wall) != tile::outside) {
            look.covered.push_back(i);
        }
    }
    return look;
}

Map mapOf(const RoomLook& look, Cell tileSize) {
    Map map = look.art->map;
    Sealing(look, map).run();
    forEachLayer(map.layers, [&](MapLayer& layer) {
        if (layer.style.kind == LayerKind::Tiles) {
            for (const int covered : look.covered) {
                layer.tiles[look.art->overhang[covered]] = 0;
            }
        }
    });
    return turned(map, look.flips, tileSize);
}

void addArtLayer(Artifact& artifact) {
    ArtLayer layer;
    Digest digest;
    for (const PlacedRoom& room : firstLayer<RoomsLayer>(artifact)->items) {
        if (room.art) {
            digest.add(room.art->digest);
            layer.tileSize = std::ranges::max(layer.tileSize, room.art->map.tileSize, {}, &Cell::x);
        }
    }
    if (layer.tileSize != Cell{}) {
        layer.digest = digest.text();
        artifact.layers.insert(artifact.layers.begin() + 1, {"art", "Room art", layer});
    }
}

} // namespace seedscope
