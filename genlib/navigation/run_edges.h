#pragma once

#include "genlib/core/raster.h"

#include <cstdint>
#include <vector>

namespace seedscope {

/// Where each run of values from `least` up begins, and one past where it ends, row after row. A
/// place is `y * (width + 1) + x`. `least` is above 0.
std::vector<int> runEdges(const Raster<std::uint8_t>& tiles, std::uint8_t least);

} // namespace seedscope
