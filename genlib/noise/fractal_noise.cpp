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

/// The map is made in strips this wide, so that all that a row needs stays in the first cache.
constexpr int stripWidth = 256;

/// With more lattice cells a tile than this, picking gradients out of vectors no longer pays.
constexpr double densestShuffled = 4;

template <class T>
struct alignas(64) Strip : std::array<T, stripWidth> {};

// The compiler's own vectors, since Highway has none of a fixed size on every target.
using Quad = float __attribute__((vector_size(16)));
using TwoPairs = double __attribute__((vector_size(16)));

/// Where a tile lies in its lattice cell, along one axis.
struct Place {
    std::int64_t cell;
    float offset;
    float fade; ///< The weight of the cell's far side.

    Place(double origin, double step, int tile) {
        const double at = origin + tile * step;
        cell = static_cast<std::int64_t>(at);
        const double t = at - static_cast<double>(cell);
        offset = static_cast<float>(t);
        fade = static_cast<float>(t * t * (3 - 2 * t));
    }
};

/// An octave whose lattice cells span several tiles, or at least are not much smaller than one.
///
/// Blended along x, a lattice row is `value + slope * dz` in each column. That is worked out once
/// for each lattice row, which leaves four multiplies and adds for each tile.
class SmoothOctave {
public:
    SmoothOctave(const Octave& octave, int left) : octave_(octave) {
        firstCell_ = Place(octave.origin.x, octave.step, left).cell;
        for (int x = 0; x < stripWidth; ++x) {
            const Place place(octave.origin.x, octave.step, left + x);
            cells_[x] = static_cast<std::int32_t>(place.cell - firstCell_);
            offsets_[x] = place.offset;
            fades_[x] = place.fade;
        }
    }

    void addRow(int y, float* HWY_RESTRICT sums) {
        const Place place(octave_.origin.y, octave_.step, y);
        const Blended& near = blended(place.cell);
        const Blended& far = blended(place.cell + 1);
        const auto farWeight = static_cast<float>(octave_.amplitude) * place.fade;
        const auto nearWeight = static_cast<float>(octave_.amplitude) - farWeight;

        const hn::ScalableTag<float> d;
        const auto nearValue = hn::Set(d, nearWeight);
        const auto nearSlope = hn::Set(d, nearWeight * place.offset);
        const auto farValue = hn::Set(d, farWeight);
        const auto farSlope = hn::Set(d, farWeight * (place.offset - 1));
        const auto weighed = [&](const Strip<float>& strip, std::size_t x, auto weight)
                                 HWY_ATTR { return hn::Mul(hn::Load(d, &strip[x]), weight); };
#pragma GCC unroll 16
        for (std::size_t x = 0; x < stripWidth; x += hn::Lanes(d)) {
            const auto sum = hn::Add(
                hn::Add(weighed(near.values, x, nearValue), weighed(near.slopes, x, nearSlope)),
                hn::Add(weighed(far.values, x, farValue), weighed(far.slopes, x, farSlope)));
            hn::Store(hn::Add(hn::Load(d, sums + x), sum), d, sums + x);
        }
    }

private:
    struct Blended {
        Strip<float> values;
        Strip<float> slopes;
        std::int64_t latticeRow = -1;
    };

    const Blended& blended(std::int64_t latticeRow) {
        Blended& row = rows_[latticeRow % 2];
        if (std::exchange(row.latticeRow, latticeRow) != latticeRow) {
            octave_.step <= 1 ? blend<1>(row) : octave_.step <= 2 ? blend<2>(row) : blend<4>(row);
        }
        return row;
    }

    /// The gradients under one vector of tiles lie within `Span` vectors of the cycle.
    template <int Span>
    void blend(Blended& row) const {
        const hn::ScalableTag<float> d;
        const hn::RebindToSigned<decltype(d)> di;
        const auto lanes = static_cast<int>(hn::Lanes(d));
        const Gradients& gradients = Gradients::instance();
        const std::int64_t start = Gradients::rowStart(row.latticeRow, octave_.seed) + firstCell_;
        const auto one = hn::Set(d, 1);
        for (int x = 0; x < stripWidth; x += lanes) {
            const auto first = static_cast<std::uint16_t>(start + cells_[x]);
            const auto cells = hn::Sub(hn::Load(di, &cells_[x]), hn::Set(di, cells_[x]));
            const auto lane = hn::IndicesFromVec(d, hn::And(cells, hn::Set(di, lanes - 1)));
            const auto pick = [&](const float* cycle) HWY_ATTR {
                auto picked = hn::TableLookupLanes(hn::LoadU(d, cycle), lane);
                for (int i = 1; i < Span; ++i) {
                    const auto later = hn::RebindMask(d, hn::Gt(cells, hn::Set(di, i * lanes - 1)));
                    picked = hn::IfThenElse(
                        later, hn::TableLookupLanes(hn::LoadU(d, cycle + i * lanes), lane), picked);
                }
                return picked;
            };
            const auto offset = hn::Load(d, &offsets_[x]);
            const auto fade = hn::Load(d, &fades_[x]);
            const auto mix = [&](auto near, auto far) HWY_ATTR {
                return hn::Add(near, hn::Mul(hn::Sub(far, near), fade));
            };
            hn::Store(mix(hn::Mul(pick(&gradients.x[first]), offset),
                          hn::Mul(pick(&gradients.x[first + 1]), hn::Sub(offset, one))),
                      d, &row.values[x]);
            hn::Store(mix(pick(&gradients.z[first]), pick(&gradients.z[first + 1])), d,
                      &row.slopes[x]);
        }
    }

    Strip<std::int32_t> cells_;
    Strip<float> offsets_;
    Strip<float> fades_;
    std::array<Blended, 2> rows_;
    Octave octave_;
    std::int64_t firstCell_;
};

/// An octave with many lattice cells between one tile and the next, so that tiles share nothing.
///
/// The two gradients on one side of a tile's cell make one small vector. Its four parts are added
/// up only after the last such octave.
class DenseOctave {
public:
    DenseOctave(const Octave& octave, int left) : octave_(octave) {
        for (int x = 0; x < stripWidth; ++x) {
            const Place place(octave.origin.x, octave.step, left + x);
            hashes_[x] = Gradients::hashOf(place.cell, 0, 0);
            const float near = 1 - place.fade;
            weights_[x] =
                Quad{near * place.offset, near, place.fade * (place.offset - 1), place.fade};
        }
    }

    void addRow(int y, Strip<Quad>& HWY_RESTRICT parts) const {
        const Place place(octave_.origin.y, octave_.step, y);
        const auto far = static_cast<float>(octave_.amplitude) * place.fade;
        const auto near = static_cast<float>(octave_.amplitude) - far;
        const Quad nearWeight = {near, near * place.offset, near, near * place.offset};
        const Quad farWeight = {far, far * (place.offset - 1), far, far * (place.offset - 1)};

        std::array<Strip<std::uint8_t>, 4> corners;
        for (int corner = 0; corner < 4; ++corner) {
            const std::uint16_t start =
                Gradients::hashOf(corner % 2, place.cell + corner / 2, octave_.seed);
            for (int x = 0; x < stripWidth; ++x) {
                corners[corner][x] = Gradients::kindOf(start + hashes_[x]);
            }
        }
        const auto& kinds = Gradients::instance().kinds;
#pragma GCC unroll 4
        for (int x = 0; x < stripWidth; ++x) {
            const auto side = [&](int west) HWY_ATTR {
                return reinterpret_cast<Quad>(
                    TwoPairs{kinds[corners[west][x]], kinds[corners[west + 1][x]]});
            };
            parts[x] += (side(0) * nearWeight + side(2) * farWeight) * weights_[x];
        }
    }

private:
    Strip<std::uint16_t> hashes_;
    Strip<Quad> weights_;
    Octave octave_;
};

void addUpParts(const Strip<Quad>& parts, Strip<float>& sums) {
    const hn::ScalableTag<float> d;
    for (std::size_t x = 0; x < stripWidth; x += hn::Lanes(d)) {
        hn::Vec<decltype(d)> a, b, c, e;
        hn::LoadInterleaved4(d, reinterpret_cast<const float*>(&parts[x]), a, b, c, e);
        hn::Store(hn::Add(hn::Add(a, b), hn::Add(c, e)), d, &sums[x]);
    }
}

} // namespace

constexpr int columnsInStrip = stripWidth;

void fillStrip(Raster<float>& field, std::span<const Octave> octaves, Cell corner, int rows) {
    std::vector<SmoothOctave> smooth;
    std::vector<DenseOctave> dense;
    smooth.reserve(octaves.size());
    for (const Octave& octave : octaves) {
        if (octave.step <= densestShuffled) {
            smooth.emplace_back(octave, corner.x);
        } else {
            dense.emplace_back(octave, corner.x);
        }
    }
    const hn::ScalableTag<float> d;
    const std::size_t columns = std::min(stripWidth, field.width() - corner.x);
    Strip<float> sums{};
    Strip<Quad> parts;
    for (int y = corner.y; y < std::min(corner.y + rows, field.height()); ++y) {
        if (!dense.empty()) {
            parts.fill(Quad{});
            for (const DenseOctave& octave : dense) {
                octave.addRow(y, parts);
            }
            addUpParts(parts, sums);
        }
        for (SmoothOctave& octave : smooth) {
            octave.addRow(y, sums.data());
        }
        float* out = field.row(y) + corner.x;
        std::size_t x = 0;
        for (; x + hn::Lanes(d) <= columns; x += hn::Lanes(d)) {
            hn::StoreU(hn::Load(d, &sums[x]), d, out + x);
            hn::Store(hn::Zero(d), d, &sums[x]);
        }
        for (; x < columns; ++x) {
            out[x] = std::exchange(sums[x], 0);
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
