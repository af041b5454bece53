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

    static constexpr std::uint16_t hashOf(std::uint64_t x, std::uint64_t z, std::uint64_t seed) {
        return static_cast<std::uint16_t>(1619 * x + 6971 * z + 1013 * seed);
    }

    static constexpr std::uint8_t kindOf(std::uint16_t hash) {
        return static_cast<std::uint8_t>(hash ^ (hash >> 8U));
    }

    /// Where lattice point (0, z) is in the cycle.
    static std::uint16_t rowStart(std::int64_t z, int seed);

    std::array<float, period + overhang> x;
    std::array<float, period + overhang> z;

    /// The cycle has only 256 kinds of gradient, which fit the first cache when tiles are too far
    /// apart to walk it.
    using Pair = std::array<float, 2>;
    std::array<Pair, 256> kinds;

private:
    Gradients();
};

} // namespace seedscope
