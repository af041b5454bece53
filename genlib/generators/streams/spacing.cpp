#include "genlib/generators/streams/spacing.h"

#include <numeric>

namespace seedscope {

VillageSpacing spacingOf(std::span<const Marker> villages, int rows) {
    if (villages.size() < 2) {
        return {};
    }
    // A counting sort. Afterwards row `r` has the columns from `starts[r]` to `starts[r + 1]`.
    const int rowCount = 2 * rows + 1;
    const auto rowOf = [rows](const Marker& village) {
        return static_cast<int>(village.position.y + rows);
    };
    std::vector<int> starts(rowCount + 2);
    for (const Marker& village : villages) {
        ++starts[rowOf(village) + 2];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<double> columns(villages.size());
    for (const Marker& village : villages) {
        columns[starts[rowOf(village) + 1]++] = village.position.x;
    }

    constexpr double far = std::numeric_limits<double>::infinity();
    VillageSpacing spacing{.least = far};
    for (int row = 0; row < rowCount; ++row) {
        for (int i = starts[row]; i < starts[row + 1]; ++i) {
            const double x = columns[i];
            const double beside = std::min(i > starts[row] ? x - columns[i - 1] : far,
                                           i + 1 < starts[row + 1] ? columns[i + 1] - x : far);
            double squared = beside * beside;
            const auto lookIn = [&](int other) {
                const auto first = columns.begin() + starts[other];
                const auto last = columns.begin() + starts[other + 1];
                const auto next = std::lower_bound(first, last, x);
                const double gap =
                    std::min(next > first ? x - next[-1] : far, next < last ? *next - x : far);
                squared = std::min(squared, gap * gap + (other - row) * (other - row));
            };
            for (int away = 1; away < rowCount && away * away < squared; ++away) {
                if (row >= away) {
                    lookIn(row - away);
                }
                if (row + away < rowCount) {
                    lookIn(row + away);
                }
            }
            const double distance = std::sqrt(squared);
            spacing = {std::min(spacing.least, distance), spacing.mean + distance};
        }
    }
    spacing.mean /= static_cast<double>(villages.size());
    return spacing;
}

} // namespace seedscope
