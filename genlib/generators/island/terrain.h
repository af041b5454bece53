#pragma once

#include "genlib/generators/island/mask.h"

#include <array>

// The passes over a whole map, each compiled for every instruction set.
namespace seedscope {

/// Scales the noise to 0..1, multiplies it by the mask and scales it to 0..1 again. Returns the
/// mean.
double shapeHeights(Raster<float>& noise, const Mask& mask);

/// The value that would stand at `index` if the values were sorted.
float nthSmallest(std::span<const float> values, std::size_t index);

inline constexpr int bandCount = 7;
inline constexpr int firstLandBand = 2;

/// The height at which each band after the first begins, in rising order.
using BandStarts = std::array<float, bandCount - 1>;

struct Bands {
    Raster<std::uint8_t> tiles;
    std::array<std::int64_t, bandCount> counts{};
};

Bands bandsOf(const Raster<float>& heights, const BandStarts& starts);

/// Levels below this are land, from the darkest slope to the brightest; the rest is sea, from the
/// shallowest to the deepest.
inline constexpr int landShades = 192;

/// Lit from the north-west. `relief` is how steep a rise of 1 from one tile to the next looks.
Raster<std::uint8_t> shadesOf(const Raster<float>& heights, float waterLine, float relief);

} // namespace seedscope
