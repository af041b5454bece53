#pragma once

#include "genlib/core/random.h"
#include "genlib/core/raster.h"

#include <vector>

namespace seedscope {

/// What the noise is multiplied by, so that the sea lies around the land. It is never stored whole:
/// row y of it is a weighted sum of three of `profiles`' rows, then sharpened.
struct Mask {
    struct Blend {
        int first = 0; ///< The first of three rows of `profiles`.
        float weights[3] = {};
    };

    Raster<float> profiles;
    std::vector<Blend> rows;
    /// From 0 to 1: how far the sum is moved towards its fourth power.
    float sharpness = 0;

    static Mask none(Cell size);

    /// 1 in the middle, and falling to nothing in the corners.
    static Mask radial(Cell size);

    /// A heap left by particles that roll downhill.
    static Mask rolling(Cell size, int particles, int life, Seed seed);
};

} // namespace seedscope
