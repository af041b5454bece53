#include "genlib/noise/fractal_noise.h"

#include "genlib/core/parallel.h"
#include "genlib/noise/gradients.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "genlib/noise/fractal_noise.cpp"
#include <hwy/foreach_target.h> // compiles this file once for each instruction set

#include <hwy/highway.h>

// Only plain multiplies and adds here, in an order that no lane count changes.
HWY_BEFORE_NAMESPACE();
namespace seedscope::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// The map is made in blocks of this size, so that all that one needs stays in the first cache.
constexpr int stripWidth = 256;
constexpr int blockRows = 16;

template <class T>
struct alignas(64) Strip : std::array<T, stripWidth> {};

using Block = std::array<Strip<float>, blockRows>;
using Floats = hn::ScalableTag<float>;
using Vector = hn::Vec<Floats>;

/// Where a tile lies in its lattice cell, along one axis.
struct Place {
    std::int64_t cell = 0;
    float offset = 0;
    float fade = 0; ///< The weight of the cell's far side.

    static Place of(double origin, double step, int tile) {
        const double at = origin + tile * step;
        const auto cell = static_cast<std::int64_t>(at);
        const double t = at - static_cast<double>(cell);
        return {cell, static_cast<float>(t), static_cast<float>(t * t * (3 - 2 * t))};
    }
};

/// One octave over one strip of the map.
///
/// Blended along x, a lattice row is `value + slope * dz` in each column. That is worked out once
/// for each lattice row, which leaves four multiplies and adds for each tile.
class OctaveStrip {
public:
    OctaveStrip(const Octave& octave, int left)
        : octave_(octave), firstCell_(Place::of(octave.origin.x, octave.step, left).cell) {
        for (int x = 0; x < stripWidth; ++x) {
            const Place place = Place::of(octave.origin.x, octave.step, left + x);
            cells_[x] = static_cast<std::int32_t>(place.cell - firstCell_);
            hashes_[x] = Gradients::hashOf(place.cell, 0, 0);
            offsets_[x] = place.offset;
            fades_[x] = place.fade;
        }
    }

    void addTo(Block& block, int top) {
        // All at once: one at a time, the vector units would wait for each.
        std::array<std::int64_t, blockRows> latticeRows;
        std::array<std::array<float, 4>, blockRows> weights;
        for (int y = 0; y < blockRows; ++y) {
            const Place place = Place::of(octave_.origin.y, octave_.step, top + y);
            const float far = static_cast<float>(octave_.amplitude) * place.fade;
            const float near = static_cast<float>(octave_.amplitude) - far;
            latticeRows[y] = place.cell;
            weights[y] = {near, near * place.offset, far, far * (place.offset - 1)};
        }
        for (int y = 0; y < blockRows; ++y) {
            addRow(blended(latticeRows[y]), blended(latticeRows[y] + 1), weights[y], block[y]);
        }
    }

private:
    struct Blended {
        Strip<float> values;
        Strip<float> slopes;
        std::int64_t latticeRow = -1;
    };

    static void addRow(const Blended& near, const Blended& far, const std::array<float, 4> weights,
                       Strip<float>& sums) {
        const Floats d;
#pragma GCC unroll 16
        for (std::size_t x = 0; x < stripWidth; x += hn::Lanes(d)) {
            const auto weighed = [&](const Strip<float>& strip, float weight) HWY_ATTR {
                return hn::Mul(hn::Load(d, &strip[x]), hn::Set(d, weight));
            };
            const Vector sum =
                hn::Add(hn::Add(weighed(near.values, weights[0]), weighed(near.slopes, weights[1])),
                        hn::Add(weighed(far.values, weights[2]), weighed(far.slopes, weights[3])));
            hn::Store(hn::Add(hn::Load(d, &sums[x]), sum), d, &sums[x]);
        }
    }

    /// The ways to fetch gradients differ only in speed.
    HWY_INLINE const Blended& blended(std::int64_t latticeRow) {
        Blended& row = rows_[latticeRow & 1];
        if (row.latticeRow != latticeRow) {
            row.latticeRow = latticeRow;
            octave_.step <= 1   ? blendByShuffling<1>(row)
            : octave_.step <= 2 ? blendByShuffling<2>(row)
            : octave_.step <= 4 ? blendByShuffling<4>(row)
                                : blendByLookingUp(row);
        }
        return row;
    }

    void blendAt(std::size_t x, Vector westX, Vector westZ, Vector eastX, Vector eastZ,
                 Blended& row) const {
        const Floats d;
        const Vector offset = hn::Load(d, &offsets_[x]);
        const Vector fade = hn::Load(d, &fades_[x]);
        const auto mix = [&](Vector west, Vector east)
                             HWY_ATTR { return hn::Add(west, hn::Mul(hn::Sub(east, west), fade)); };
        hn::Store(mix(hn::Mul(westX, offset), hn::Mul(eastX, hn::Sub(offset, hn::Set(d, 1)))), d,
                  &row.values[x]);
        hn::Store(mix(westZ, eastZ), d, &row.slopes[x]);
    }

    /// The gradients under one vector of tiles lie within `Span` vectors of the cycle.
    template <int Span>
    HWY_NOINLINE void blendByShuffling(Blended& row) const {
        const Floats d;
        const hn::RebindToSigned<Floats> di;
        const auto lanes = static_cast<int>(hn::Lanes(d));
        const Gradients& gradients = Gradients::instance();
        const std::int64_t start = Gradients::rowStart(row.latticeRow, octave_.seed) + firstCell_;
        for (int x = 0; x < stripWidth; x += lanes) {
            const auto west = static_cast<std::uint16_t>(start + cells_[x]);
            const auto cells = hn::Sub(hn::Load(di, &cells_[x]), hn::Set(di, cells_[x]));
            const auto lane = hn::IndicesFromVec(d, hn::And(cells, hn::Set(di, lanes - 1)));
            const auto pick = [&](const float* cycle) HWY_ATTR {
                Vector picked = hn::TableLookupLanes(hn::LoadU(d, cycle), lane);
#pragma GCC unroll 4
                for (int i = 1; i < Span; ++i) {
                    const auto later = hn::RebindMask(d, hn::Gt(cells, hn::Set(di, i * lanes - 1)));
                    picked = hn::IfThenElse(
                        later, hn::TableLookupLanes(hn::LoadU(d, cycle + i * lanes), lane), picked);
                }
                return picked;
            };
            blendAt(x, pick(&gradients.x[west]), pick(&gradients.z[west]),
                    pick(&gradients.x[west + 1]), pick(&gradients.z[west + 1]), row);
        }
    }

    /// For tiles so far apart that each has a part of the cycle to itself. Plain copies are
    /// quicker here than a gather instruction.
    HWY_NOINLINE void blendByLookingUp(Blended& row) const {
        const Gradients& gradients = Gradients::instance();
        std::array<Strip<Gradients::Pair>, 2> sides;
        std::array<Strip<std::uint8_t>, 2> kinds;
        for (int side = 0; side < 2; ++side) {
            const std::uint16_t start = Gradients::hashOf(side, row.latticeRow, octave_.seed);
            for (int x = 0; x < stripWidth; ++x) {
                kinds[side][x] = Gradients::kindOf(start + hashes_[x]);
            }
        }
        for (int side = 0; side < 2; ++side) {
#pragma GCC unroll 16
            for (int x = 0; x < stripWidth; ++x) {
                sides[side][x] = gradients.kinds[kinds[side][x]];
            }
        }
        const Floats d;
        for (std::size_t x = 0; x < stripWidth; x += hn::Lanes(d)) {
            Vector westX, westZ, eastX, eastZ;
            hn::LoadInterleaved2(d, sides[0][x].data(), westX, westZ);
            hn::LoadInterleaved2(d, sides[1][x].data(), eastX, eastZ);
            blendAt(x, westX, westZ, eastX, eastZ, row);
        }
    }

    Strip<std::int32_t> cells_;
    Strip<std::uint16_t> hashes_;
    Strip<float> offsets_;
    Strip<float> fades_;
    std::array<Blended, 2> rows_;
    Octave octave_;
    std::int64_t firstCell_;
};

} // namespace

constexpr int columnsInStrip = stripWidth;

void fillStrip(Raster<float>& field, std::span<const Octave> octaves, Cell corner, int rows) {
    std::vector<OctaveStrip> strips;
    strips.reserve(octaves.size());
    for (const Octave& octave : octaves) {
        strips.emplace_back(octave, corner.x);
    }
    const int columns = std::min(stripWidth, field.width() - corner.x);
    const int bottom = std::min(corner.y + rows, field.height());
    for (int top = corner.y; top < bottom; top += blockRows) {
        Block block{};
        for (OctaveStrip& strip : strips) {
            strip.addTo(block, top);
        }
        for (int y = top; y < std::min(top + blockRows, bottom); ++y) {
            std::copy_n(block[y - top].data(), columns, field.row(y) + corner.x);
        }
    }
}

} // namespace seedscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seedscope {

HWY_EXPORT(fillStrip);

std::vector<Octave> octavesOf(const Fractal& fractal, Seed seed) {
    Random random(seed, "octaves");
    std::vector<Octave> octaves;
    Octave octave{.step = fractal.step};
    for (int i = 0; i < fractal.octaves; ++i) {
        octave.seed = random.below(Gradients::period);
        octave.origin.x = random.uniform(0, Gradients::period);
        octave.origin.y = random.uniform(0, Gradients::period);
        octaves.push_back(octave);
        octave.step *= fractal.lacunarity;
        octave.amplitude *= fractal.persistence;
    }
    return octaves;
}

Raster<float> fractalNoise(Cell size, std::span<const Octave> octaves, int threads,
                           const std::stop_token& stop) {
    constexpr int width = HWY_STATIC_DISPATCH(columnsInStrip);
    constexpr int rows = 512;
    const int across = (size.x + width - 1) / width;
    Raster<float> field(size.x, size.y);
    parallelFor(threads, across * ((size.y + rows - 1) / rows), [&](int i) {
        if (!stop.stop_requested()) {
            HWY_DYNAMIC_DISPATCH(fillStrip)(field, octaves, {i % across * width, i / across * rows},
                                            rows);
        }
    });
    return field;
}

} // namespace seedscope
#endif
