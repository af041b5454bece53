#pragma once

#include "genlib/core/param.h"

#include <algorithm>

namespace seedscope {

/// Cuts a metric's values into bins of one round width, so that their edges stay where they are
/// as more seeds come in.
class Binning {
public:
    /// One bin.
    Binning() = default;

    /// About `most` bins or fewer. Whole numbers get one each if there is room.
    Binning(Range span, bool whole, int most);

    [[nodiscard]] int size() const { return static_cast<int>(edges_.size()) - 1; }
    [[nodiscard]] double width() const { return width_; }
    [[nodiscard]] double edge(int index) const { return edges_[index]; }

    /// A value beyond either end counts to the bin at that end.
    [[nodiscard]] int indexOf(double value) const {
        const double place = (value - edges_.front()) * perUnit_;
        const int last = size() - 1;
        const int guess = place > 0 ? static_cast<int>(std::min<double>(place, last)) : 0;
        // Rounding can put a value that lies on an edge to the wrong side of it.
        return guess + static_cast<int>(guess < last && value >= edges_[guess + 1]) -
               static_cast<int>(guess > 0 && value < edges_[guess]);
    }

    /// What `isInBins` takes for that bin alone. One beyond either end is open to that side.
    [[nodiscard]] Range rangeOf(int index) const;

    /// Where a value lies, from 0 at the first edge to 1 at the last. A whole number lies in the
    /// middle of its bar.
    [[nodiscard]] double placeOf(double value) const;

    /// Where the bars of a range begin and end, likewise.
    [[nodiscard]] Range placeOf(Range range) const;

private:
    std::vector<double> edges_{0, 1};
    double width_ = 1;
    double perUnit_ = 1;
    bool whole_ = false;
};

/// A range of whole numbers includes both ends. Any other leaves its upper end to the next bin.
inline bool isInBins(double value, Range range, bool whole) {
    return value >= range.least && (whole ? value <= range.most : value < range.most);
}

struct HistogramBin {
    std::uint32_t seeds = 0;
    std::uint32_t chosen = 0;   ///< Those of them that pass the filters.
    std::uint32_t compared = 0; ///< Seeds of the recipe that it is compared with.
    std::uint32_t example = 0;  ///< The row of its first chosen seed, or else of its first.

    void add(std::uint32_t row, bool isChosen) {
        if (seeds++ == 0 || (isChosen && chosen == 0)) {
            example = row;
        }
        chosen += static_cast<std::uint32_t>(isChosen);
    }
};

/// Counts seeds by one metric, or by two for a heat map.
struct Histogram {
    explicit Histogram(Binning across = {}, Binning up = {})
        : x(std::move(across)), y(std::move(up)),
          bins(static_cast<std::size_t>(x.size()) * y.size()) {}

    [[nodiscard]] const HistogramBin& at(int column, int row = 0) const {
        return bins[row * x.size() + column];
    }
    HistogramBin& binOf(double across) { return bins[x.indexOf(across)]; }
    HistogramBin& binOf(double across, double up) {
        return bins[y.indexOf(up) * x.size() + x.indexOf(across)];
    }

    Binning x;
    Binning y;
    std::vector<HistogramBin> bins;
};

} // namespace seedscope
