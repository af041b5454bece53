#pragma once

#include "genlib/core/layers.h"

namespace seedscope {

/// Of the distances from each village to its nearest neighbour. Both are 0 without two villages.
struct VillageSpacing {
    double least = 0;
    double mean = 0;
};

/// The villages stand at the centres of squares up to `rows` from row 0, and those of any one row
/// are listed from left to right.
VillageSpacing spacingOf(std::span<const Marker> villages, int rows);

} // namespace seedscope
