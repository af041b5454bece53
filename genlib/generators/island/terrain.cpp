#include "genlib/generators/island/terrain.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "genlib/generators/island/terrain.cpp"
#include <hwy/foreach_target.h> // compiles this file once for each instruction set

#include <hwy/highway.h>

// The compiler vectorises these loops. It may reorder only the reductions that a pragma names,
// and those are of integers, minima and maxima, whose order does not matter.
HWY_BEFORE_NAMESPACE();
namespace seedscope::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

struct Extent {
    float least = std::numeric_limits<float>::max();
    float most = std::numeric_limits<float>::lowest();

    void add(const float* values, int count) {
        float low = least;
        float high = most;
#pragma omp simd reduction(min : low) reduction(max : high) simdlen(64)
        for (int i = 0; i < count; ++i) {
            low = values[i] < low ? values[i] : low;
            high = values[i] > high ? values[i] : high;
        }
        *this = {low + 0.0F, high}; // which of 0 and -0 is the least does depend on the order
    }

    [[nodiscard]] float span() const { return most > least ? most - least : 1; }
};

void maskRow(float* HWY_RESTRICT row, Extent noise, const Mask& mask, int y) {
    const auto [first, weights] = mask.rows[y];
    const int width = mask.profiles.width();
    const float* HWY_RESTRICT profile = mask.profiles.row(first);
    const float sharpness = mask.sharpness;
    const float scale = 1 / noise.span();
    for (int x = 0; x < width; ++x) {
        const float sum = profile[x] * weights[0] + profile[width + x] * weights[1] +
                          profile[2 * width + x] * weights[2];
        const float sharp = sum + (sum * sum * (sum * sum) - sum) * sharpness;
        row[x] = (row[x] - noise.least) * scale * sharp;
    }
}

/// Heights are summed in fixed point, where the order of the additions cannot show.
constexpr float fixedOne = 1 << 18;

std::uint32_t stretchRow(float* HWY_RESTRICT row, int width, Extent extent) {
    const float span = extent.span();
    std::uint32_t sum = 0;
    for (int x = 0; x < width; ++x) {
        row[x] = (row[x] - extent.least) / span;
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative
        sum += static_cast<std::int32_t>(row[x] * fixedOne + 0.5F);
    }
    return sum;
}

/// Moves the values from `low` to `high` to the end of `kept`, and counts those below.
std::size_t keepBetween(std::span<const float> values, float low, float high,
                        std::vector<float>& kept) {
    const hn::ScalableTag<float> d;
    constexpr std::size_t batch = 2048;
    std::array<float, batch + HWY_MAX_BYTES> buffer;
    std::size_t below = 0;
    for (; !values.empty(); values = values.subspan(std::min(batch, values.size()))) {
        const std::size_t count = std::min(batch, values.size());
        std::size_t used = 0;
        std::size_t i = 0;
        for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
            const auto value = hn::LoadU(d, &values[i]);
            const auto isBelow = hn::Lt(value, hn::Set(d, low));
            const auto isKept = hn::AndNot(isBelow, hn::Le(value, hn::Set(d, high)));
            below += hn::CountTrue(d, isBelow);
            hn::StoreU(hn::Compress(value, isKept), d, &buffer[used]);
            used += hn::CountTrue(d, isKept);
        }
        for (; i < count; ++i) {
            below += values[i] < low ? 1 : 0;
            buffer[used] = values[i];
            used += values[i] >= low && values[i] <= high ? 1 : 0;
        }
        kept.insert(kept.end(), buffer.begin(), buffer.begin() + used);
    }
    return below;
}

float select(std::vector<float>& values, std::size_t index) {
    std::nth_element(values.begin(), values.begin() + index, values.end());
    return values[index];
}

} // namespace

double shapeHeights(Raster<float>& noise, const Mask& mask) {
    Extent before;
    before.add(noise.row(0), static_cast<int>(noise.size()));
    Extent after;
    for (int y = 0; y < noise.height(); ++y) {
        maskRow(noise.row(y), before, mask, y);
        after.add(noise.row(y), noise.width());
    }
    std::uint64_t sum = 0;
    for (int y = 0; y < noise.height(); ++y) {
        sum += stretchRow(noise.row(y), noise.width(), after);
    }
    return static_cast<double>(sum) / fixedOne / static_cast<double>(noise.size());
}

/// A sample tells roughly where the answer lies, and one pass then drops nine values in ten.
float nthSmallest(std::span<const float> values, std::size_t index) {
    constexpr std::size_t samples = 1024;
    constexpr std::size_t slack = 48; // three standard deviations of a rank in the sample
    if (values.size() > 4 * samples) {
        std::vector<float> kept(samples);
        Random random(0, "sample");
        for (float& sample : kept) {
            sample = values[random.below(values.size())];
        }
        const std::size_t guess = index * samples / values.size();
        constexpr float endless = std::numeric_limits<float>::infinity();
        const float low = guess < slack ? -endless : select(kept, guess - slack);
        const float high = guess + slack >= samples ? endless : select(kept, guess + slack);
        kept.clear();
        kept.reserve(values.size() / 8);
        const std::size_t below = keepBetween(values, low, high, kept);
        if (index >= below && index - below < kept.size() && kept.size() < values.size() / 2) {
            return nthSmallest(kept, index - below);
        }
    }
    std::vector<float> all(values.begin(), values.end());
    return select(all, index);
}

Bands bandsOf(const Raster<float>& heights, const BandStarts& starts) {
    Bands bands{.tiles = {heights.width(), heights.height()}};
    const int width = heights.width();
    const BandStarts from = starts; // a copy cannot be what `tiles` points at
    for (int y = 0; y < heights.height(); ++y) {
        const float* HWY_RESTRICT row = heights.row(y);
        std::uint8_t* HWY_RESTRICT tiles = bands.tiles.row(y);
        for (int x = 0; x < width; ++x) {
            int band = 0;
            for (const float start : from) {
                band += row[x] >= start ? 1 : 0;
            }
            tiles[x] = band;
        }
        for (std::uint8_t band = 0; band < bandCount; ++band) {
            std::uint16_t count = 0;
            for (int x = 0; x < width; ++x) {
                count += tiles[x] == band ? 1 : 0;
            }
            bands.counts[band] += count;
        }
    }
    return bands;
}

Raster<std::uint8_t> shadesOf(const Raster<float>& heights, float waterLine, float relief) {
    constexpr float level = landShades / 2.0F;
    const float deepening = (255 - landShades) / std::max(waterLine, 1e-6F);
    const int width = heights.width();
    Raster<std::uint8_t> shades(width, heights.height());
    for (int y = 0; y < heights.height(); ++y) {
        const float* HWY_RESTRICT north = heights.row(std::max(y - 1, 0));
        const float* HWY_RESTRICT row = heights.row(y);
        const float* HWY_RESTRICT south = heights.row(std::min(y + 1, heights.height() - 1));
        std::uint8_t* HWY_RESTRICT out = shades.row(y);
        const auto shade = [=](int west, int x, int east) HWY_ATTR {
            const float lit =
                level + (row[east] - row[west] + (south[x] - north[x])) * (relief * level);
            const float land = lit < 0 ? 0 : lit > landShades - 1 ? landShades - 1 : lit;
            const float sea = landShades + (waterLine - row[x]) * deepening;
            out[x] = static_cast<int>(row[x] < waterLine ? sea : land);
        };
        shade(0, 0, 1);
        for (int x = 1; x < width - 1; ++x) {
            shade(x - 1, x, x + 1);
        }
        shade(width - 2, width - 1, width - 1);
    }
    return shades;
}

} // namespace seedscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seedscope {

HWY_EXPORT(shapeHeights);
HWY_EXPORT(nthSmallest);
HWY_EXPORT(bandsOf);
HWY_EXPORT(shadesOf);

double shapeHeights(Raster<float>& noise, const Mask& mask) {
    return HWY_DYNAMIC_DISPATCH(shapeHeights)(noise, mask);
}

float nthSmallest(std::span<const float> values, std::size_t index) {
    return HWY_DYNAMIC_DISPATCH(nthSmallest)(values, index);
}

Bands bandsOf(const Raster<float>& heights, const BandStarts& starts) {
    return HWY_DYNAMIC_DISPATCH(bandsOf)(heights, starts);
}

Raster<std::uint8_t> shadesOf(const Raster<float>& heights, float waterLine, float relief) {
    return HWY_DYNAMIC_DISPATCH(shadesOf)(heights, waterLine, relief);
}

} // namespace seedscope
#endif
