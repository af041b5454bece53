#pragma once

#include "genlib/core/raster.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace seedscope {

/// Some tiles of a map, held as unbroken runs along its rows. There are far fewer runs than tiles,
/// so questions about their shape are cheap enough to ask of every seed of a sweep. Tiles are
/// neighbours if they share a side.
class TileRuns {
public:
    /// The tiles whose value is at least `least`.
    TileRuns(const Raster<std::uint8_t>& tiles, std::uint8_t least);

    [[nodiscard]] int area() const { return area_; }

    /// Groups of tiles that hang together.
    [[nodiscard]] int regions() const { return regions_; }

    /// The area of the largest of them.
    [[nodiscard]] int largestRegion() const;

    /// Groups of the other tiles that reach no edge of the map, not even across a corner.
    [[nodiscard]] int holes() const { return links_ - count() + regions_; }

    /// The sides that the tiles share with other tiles.
    [[nodiscard]] int outline() const;

    /// The fewest steps, if there is a way.
    [[nodiscard]] std::optional<int> stepsBetween(Cell start, Cell goal) const;

private:
    /// Indices of consecutive runs.
    struct Neighbours {
        int first = 0;
        int count = 0;
    };

    struct Node {
        Neighbours above;
        Neighbours below;
        int parent = 0; ///< An earlier run of its region, or else itself.
    };

    [[nodiscard]] int count() const { return static_cast<int>(nodes_.size()); }
    [[nodiscard]] int from(int run) const { return edges_[2 * run]; }
    [[nodiscard]] int to(int run) const { return edges_[2 * run + 1]; }
    [[nodiscard]] std::optional<int> runAt(Cell cell) const;
    int rootOf(int run);
    void link();

    Cell size_;
    /// Where each run begins and ends, as `y * stride_ + x`. The end is one past its last tile.
    std::vector<int> edges_;
    int stride_;
    std::vector<Node> nodes_;
    int area_ = 0;
    int regions_ = 0;
    int links_ = 0; ///< Pairs of runs that touch.
};

} // namespace seedscope
