#include "genlib/generators/island/mask.h"

#include <array>

namespace seedscope {
namespace {

/// Particles roll on about this many cells whatever the map's size, so that a seed keeps its
/// outline when the map grows.
constexpr double heapCells = 88 * 32;

/// How near the edge a particle may start, as a share of the shorter side.
constexpr double startMargin = 0.24;

constexpr std::array<Cell, 8> around = {
    {{-1, -1}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}}};

/// From -1 to 1 across the map.
double centred(int tile, int length) {
    return (2 * tile + 1.0) / length - 1;
}

Cell heapSize(Cell map) {
    const auto length = [](double along, double across) {
        return std::clamp(static_cast<int>(std::sqrt(heapCells * along / across)), 12, 256);
    };
    return {length(map.x, map.y), length(map.y, map.x)};
}

Raster<int> rollParticles(Cell size, int particles, int life, Seed seed) {
    Random random(seed, "particles");
    Raster<int> heap(size.x, size.y, 0);
    const int margin = static_cast<int>(std::min(size.x, size.y) * startMargin);
    for (int particle = 0; particle < particles; ++particle) {
        Cell at = {random.between(margin, size.x - 1 - margin),
                   random.between(margin, size.y - 1 - margin)};
        for (int step = 0; step < life; ++step) {
            const std::uint32_t dice = random.next();
            at = at + around[dice % around.size()];
            // It falls off the map. Kept on it, particles would fill the map evenly to the brim.
            if (std::min({at.x, at.y, size.x - 1 - at.x, size.y - 1 - at.y}) < 1) {
                break;
            }
            // Without a branch for each neighbour, which no predictor could guess.
            std::uint8_t lower = 0;
            for (std::size_t i = 0; i < around.size(); ++i) {
                lower |= static_cast<unsigned>(heap[at + around[i]] < heap[at]) << i;
            }
            const unsigned first = dice >> 29U;
            const unsigned way =
                first + std::countr_zero(std::rotr(lower, static_cast<int>(first)));
            at = at + around[way % around.size()] * static_cast<int>(lower != 0);
            ++heap[at];
        }
    }
    return heap;
}

Raster<float> scaledToOne(const Raster<int>& heap) {
    // No cell is at 0, where the noise would be lost and the tiles would tie for the water line.
    constexpr float lowest = 0.02F;
    constexpr std::array ringScales = {0.75F, 0.88F, 1.0F};
    const auto highest = static_cast<float>(std::ranges::max(heap.values()));
    Raster<float> scaled(heap.width(), heap.height());
    for (const Cell cell : cellsOf(heap)) {
        const int ring =
            std::min({cell.x, cell.y, heap.width() - 1 - cell.x, heap.height() - 1 - cell.y, 2});
        scaled[cell] = ringScales[ring] * (lowest + (1 - lowest) * heap[cell] / highest);
    }
    return scaled;
}

/// A quadratic B-spline: straight lines between the cells would show as creases in the shading.
Mask::Blend splineAt(int tile, int tiles, int cells) {
    const double at = (tile + 0.5) / tiles * (cells - 2);
    const int first = static_cast<int>(at);
    const auto t = static_cast<float>(at - first);
    return {first, {(1 - t) * (1 - t) / 2, 0.5F + t * (1 - t), t * t / 2}};
}

} // namespace

Mask Mask::none(Cell size) {
    return {{size.x, 3, 1.0F}, std::vector<Blend>(size.y, {0, {1, 0, 0}})};
}

Mask Mask::radial(Cell size) {
    // 1 - (x² + y²) / 2, as a profile along x less a constant for each row.
    Mask mask = none(size);
    for (int x = 0; x < size.x; ++x) {
        mask.profiles[{x, 0}] = static_cast<float>(1 - centred(x, size.x) * centred(x, size.x) / 2);
    }
    for (int y = 0; y < size.y; ++y) {
        mask.rows[y].weights[1] = static_cast<float>(-centred(y, size.y) * centred(y, size.y) / 2);
    }
    return mask;
}

Mask Mask::rolling(Cell size, int particles, int life, Seed seed) {
    const Raster<float> heap = scaledToOne(rollParticles(heapSize(size), particles, life, seed));
    Mask mask{.profiles = {size.x, heap.height()}};
    for (int x = 0; x < size.x; ++x) {
        const auto [first, weights] = splineAt(x, size.x, heap.width());
        for (int y = 0; y < heap.height(); ++y) {
            const float* cells = &heap[{first, y}];
            mask.profiles[{x, y}] =
                cells[0] * weights[0] + cells[1] * weights[1] + cells[2] * weights[2];
        }
    }
    for (int y = 0; y < size.y; ++y) {
        mask.rows.push_back(splineAt(y, size.y, heap.height()));
    }
    return mask;
}

} // namespace seedscope
