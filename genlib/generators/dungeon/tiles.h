#pragma once

#include "genlib/core/layers.h"

namespace seedscope {

/// The indices of `dungeonLegend`.
namespace tile {
inline constexpr std::uint8_t outside = 0;
inline constexpr std::uint8_t wall = 1;
inline constexpr std::uint8_t floor = 2;
inline constexpr std::uint8_t door = 3;
} // namespace tile

inline constexpr Colour dungeonGround = 0xff14161c;

inline std::vector<TileKind> dungeonLegend() {
    return {{.symbol = ' ', .name = "outside"},
            {.symbol = '#', .name = "wall", .colour = 0xff4a5268, .raised = true},
            {.symbol = '.', .name = "floor", .walkable = true, .colour = 0xffd9cfb8},
            {.symbol = '+', .name = "door", .walkable = true, .colour = 0xffc99a5b}};
}

/// The step from one tile of a doorway to the next.
constexpr Cell alongWall(Side side) {
    return side == Side::North || side == Side::South ? Cell{1, 0} : Cell{0, 1};
}

} // namespace seedscope
