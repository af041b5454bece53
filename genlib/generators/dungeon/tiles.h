#pragma once

#include "genlib/core/layers.h"
#include "genlib/core/param.h"

namespace seedscope {

/// The indices of a dungeon's legend. Those from `floor` on are walkable.
namespace tile {
inline constexpr std::uint8_t outside = 0;
inline constexpr std::uint8_t wall = 1;
inline constexpr std::uint8_t floor = 2;
inline constexpr std::uint8_t door = 3;
inline constexpr std::uint8_t lockedDoor = 4;
inline constexpr std::uint8_t secretDoor = 5;
inline constexpr std::uint8_t openDoorway = 6; ///< Only before doorways are sealed.
} // namespace tile

using Tiles = Raster<std::uint8_t>;

inline constexpr Colour dungeonGround = 0xff14161c;

/// `tileset`: the colours of walls, floors and doors.
Param tilesetParam(const std::string& group);

/// The kinds of tile up to `last`, in the colours of a tileset.
std::vector<TileKind> dungeonLegend(std::string_view tileset = "stone",
                                    std::uint8_t last = tile::door);

/// Lays floor over the rectangle between two corners, and walls it in where it meets nothing.
void dig(Tiles& tiles, Cell from, Cell to);

/// The step from one tile of a doorway to the next.
constexpr Cell alongWall(Side side) {
    return side == Side::North || side == Side::South ? Cell{1, 0} : Cell{0, 1};
}

} // namespace seedscope
