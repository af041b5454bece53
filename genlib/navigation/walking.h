#pragma once

#include "genlib/core/layers.h"

namespace seedscope {

inline constexpr int notReached = -1;

/// For each tile, the fewest steps north, east, south and west from `start`, or `notReached`.
Raster<int> walkingDistances(const GridLayer& grid, Cell start);

} // namespace seedscope
