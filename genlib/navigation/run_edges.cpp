#include "genlib/navigation/run_edges.h"

#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "genlib/navigation/run_edges.cpp"
#include <hwy/foreach_target.h> // compiles this file once for each instruction set

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace seedscope::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int wordBits = 64;

/// One bit for each of 64 tiles.
HWY_INLINE std::uint64_t bitsAtLeast(const std::uint8_t* tiles, std::uint8_t least) {
    const hn::CappedTag<std::uint8_t, wordBits> d;
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < wordBits; i += hn::Lanes(d)) {
        std::uint64_t some = 0;
        hn::StoreMaskBits(d, hn::Gt(hn::LoadU(d, tiles + i), hn::Set(d, least - 1)),
                          reinterpret_cast<std::uint8_t*>(&some));
        bits |= some << i;
    }
    return bits;
}

} // namespace

std::vector<int> runEdges(const Raster<std::uint8_t>& tiles, std::uint8_t least) {
    const int width = tiles.width();
    const std::uint8_t* end = tiles.row(tiles.height());
    std::vector<int> edges(std::size_t{12} * tiles.height() + wordBits);
    std::size_t count = 0;
    std::array<std::uint8_t, wordBits> lastTiles{};
    for (int y = 0; y < tiles.height(); ++y) {
        std::uint64_t inside = 0;
        // One step past the row's end, which closes its last run.
        for (int x = 0; x <= width; x += wordBits) {
            const std::uint8_t* next = tiles.row(y) + x;
            if (end - next < wordBits) {
                std::copy(next, end, lastTiles.begin());
                next = lastTiles.data();
            }
            const std::uint64_t inRow =
                width - x < wordBits ? (std::uint64_t{1} << (width - x)) - 1 : ~std::uint64_t{0};
            const std::uint64_t bits = bitsAtLeast(next, least) & inRow;
            std::uint64_t changes = bits ^ (bits << 1U | inside);
            inside = bits >> (wordBits - 1U);
            if (edges.size() < count + wordBits) {
                edges.resize(2 * edges.size());
            }
            int* out = &edges[count];
            count += std::popcount(changes);
            // Writing a few too many is cheaper than a loop whose end the processor cannot guess.
            const int place = y * (width + 1) + x;
            while (changes != 0) {
#pragma GCC unroll 8
                for (int i = 0; i < 8; ++i, changes &= changes - 1) {
                    *out++ = place + std::countr_zero(changes);
                }
            }
        }
    }
    edges.resize(count);
    return edges;
}

} // namespace seedscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seedscope {

HWY_EXPORT(runEdges);

std::vector<int> runEdges(const Raster<std::uint8_t>& tiles, std::uint8_t least) {
    return HWY_DYNAMIC_DISPATCH(runEdges)(tiles, least);
}

} // namespace seedscope
#endif
