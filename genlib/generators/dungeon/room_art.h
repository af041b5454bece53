#pragma once

#include "genlib/core/artifact.h"
#include "genlib/formats/tiled/map.h"
#include "genlib/generators/dungeon/tiles.h"

namespace seedscope {

/// A room as its designer drew it in Tiled.
struct RoomArt {
    tiled::Map map;
    Tiles tiles; ///< What each of the map's tiles is, with every doorway open.
    std::vector<Cell> doors;
    std::vector<Cell> overhang; ///< Tiles outside the room that have art on them.
    std::string digest;
};

/// All that decides how a placed room looks. Rooms that look alike can share a picture.
struct RoomLook {
    const RoomArt* art = nullptr;
    tiled::Gid flips = 0;
    std::vector<int> sealed;  ///< Indices into the art's `doors`.
    std::vector<int> covered; ///< Those of its `overhang` on which a neighbour stands.

    friend auto operator<=>(const RoomLook&, const RoomLook&) = default;
};

/// `room` has art, and `grid` is the finished dungeon.
RoomLook lookOf(const PlacedRoom& room, const GridLayer& grid);

/// The room's map with its doorways sealed, turned, and on a grid of `tileSize`.
tiled::Map mapOf(const RoomLook& look, Cell tileSize);

/// Lays `art` over the first layer, if any of the artifact's rooms has some.
void addArtLayer(Artifact& artifact);

/// The first layer of that kind.
template <class Content>
const Content* firstLayer(const Artifact& artifact) {
    for (const Layer& layer : artifact.layers) {
        if (const auto* content = std::get_if<Content>(&layer.content)) {
            return content;
        }
    }
    return nullptr;
}

} // namespace seedscope
