#pragma once

#include "genlib/generators/dungeon/tiles.h"

namespace seedscope {

/// The tiles of one room, a bit each.
struct Silhouette {
    explicit Silhouette(const Tiles& tiles);

    Cell size;
    Raster<std::uint64_t> words;
};

/// The tiles that rooms have taken, on a plane without edges.
class Footprint {
public:
    [[nodiscard]] bool isTaken(Cell cell) const;
    [[nodiscard]] bool fits(const Silhouette& room, Cell corner) const;
    void take(const Silhouette& room, Cell corner);

private:
    /// The 64 tiles from `cell` eastwards.
    [[nodiscard]] std::uint64_t bitsAt(Cell cell) const;
    void reach(Cell word);

    Cell origin_ = {-2, -128}; ///< Of `words_`, in words and rows.
    Raster<std::uint64_t> words_ = {4, 256, 0};
};

} // namespace seedscope
