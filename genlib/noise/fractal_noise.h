#pragma once

#include "genlib/core/random.h"
#include "genlib/core/raster.h"

#include <stop_token>
#include <vector>

namespace seedscope {

/// At tile (x, y) its value is `amplitude` times that of a one-octave `noise::module::Perlin` of
/// this seed at (origin.x + x * step, 0, origin.y + y * step).
struct Octave {
    int seed = 0;
    Point origin; ///< Not negative.
    double step = 1;
    double amplitude = 1;
};

struct Fractal {
    int octaves = 6;
    double step = 1; ///< Of the first octave: cycles a tile.
    double lacunarity = 2;
    double persistence = 0.5;
};

/// libnoise reads only 16 bits of a seed, so each octave gets a seed and an origin from ours.
std::vector<Octave> octavesOf(const Fractal& fractal, Seed seed);

/// The sum of the octaves at every tile, within 1e-5 of libnoise. The bits are the same on every
/// instruction set and for any number of threads. After a stop, the values are unspecified.
Raster<float> fractalNoise(Cell size, std::span<const Octave> octaves, int threads = 1,
                           const std::stop_token& stop = {});

} // namespace seedscope
