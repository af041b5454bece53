#include "genlib/noise/gradients.h"

#include <libnoise/noisegen.h>

namespace seedscope {
namespace {

constexpr std::uint64_t inverseOfXFactor = [] {
    std::uint64_t inverse = 1;
    while (Gradients::hashOf(inverse, 0, 0) != 1) {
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
        kinds[kindOf(hashOf(i, 0, 0))] = {x[i], z[i]};
    }
}

const Gradients& Gradients::instance() {
    static const Gradients gradients;
    return gradients;
}

std::uint16_t Gradients::rowStart(std::int64_t z, int seed) {
    return static_cast<std::uint16_t>(inverseOfXFactor * hashOf(0, z, seed));
}

} // namespace seedscope
