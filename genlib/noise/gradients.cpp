#include "genlib/noise/gradients.h"

#include <libnoise/noisegen.h>

namespace seedscope {
namespace {

// The factors of x, z and the seed in libnoise's hash.
constexpr std::uint64_t xFactor = 1619;
constexpr std::uint64_t zFactor = 6971;
constexpr std::uint64_t seedFactor = 1013;

constexpr std::uint64_t inverseOfXFactor = [] {
    std::uint64_t inverse = 1;
    while (inverse * xFactor % Gradients::period != 1) {
        inverse += 2;
    }
    return inverse;
}();

} // namespace

Gradients::Gradients() {
    for (int i = 0; i < period + overhang; ++i) {
        // One step from the lattice point along an axis, the noise is that part of the gradient.
        x[i] = static_cast<float>(noise::GradientNoise3D(i + 1, 0, 0, i, 0, 0, 0));
        z[i] = static_cast<float>(noise::GradientNoise3D(i, 0, 1, i, 0, 0, 0));
    }
    for (int i = 0; i <= period; ++i) {
        pairs[2 * i] = x[i];
        pairs[2 * i + 1] = z[i];
    }
}

const Gradients& Gradients::instance() {
    static const Gradients gradients;
    return gradients;
}

std::uint16_t Gradients::rowStart(std::int64_t z, int seed) {
    return static_cast<std::uint16_t>(inverseOfXFactor * (zFactor * z + seedFactor * seed));
}

} // namespace seedscope
