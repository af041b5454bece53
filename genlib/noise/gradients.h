#pragma once

#include <array>
#include <cstdint>

namespace seedscope {

/// libnoise's gradients on the plane y = 0, laid out for walking along x.
///
/// libnoise picks a gradient by 16 bits of a sum that is linear in x, z and the seed. So every
/// lattice row of every seed is the same cycle of 65,536 gradients, entered at another place, and
/// neighbours along x are neighbours in memory.
struct Gradients {
    static constexpr int period = 65536;
    /// The cycle's start is repeated after its end, so that a vector may be loaded across it.
    static constexpr int overhang = 1024;

    static const Gradients& instance();

    /// Where lattice point (0, z) is in the cycle.
    static std::uint16_t rowStart(std::int64_t z, int seed);

    std::array<float, period + overhang> x;
    std::array<float, period + overhang> z;
    alignas(64) std::array<float, 2 * (period + 1)> pairs; ///< x and z in turn.

private:
    Gradients();
};

} // namespace seedscope
