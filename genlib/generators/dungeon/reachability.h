#pragma once

#include "genlib/generators/dungeon/tiles.h"
#include "genlib/navigation/tile_runs.h"

namespace seedscope {

/// Puts solid things on a dungeon's floor without cutting anything off.
class Obstacles {
public:
    /// `passable` is a copy of the tiles, in which each obstacle becomes wall.
    explicit Obstacles(Tiles& passable) : passable_(passable), occupied_(passable.size()) {}

    void occupy(Cell cell) { occupied_[indexOf(cell)] = true; }
    [[nodiscard]] bool isOccupied(Cell cell) const { return occupied_[indexOf(cell)]; }

    /// Fails beside a door, and where some floor or another obstacle could no longer be walked to
    /// by a short way that passes no door.
    bool tryToBlock(Cell cell);

private:
    [[nodiscard]] std::size_t indexOf(Cell cell) const {
        return &passable_[cell] - passable_.row(0);
    }
    [[nodiscard]] bool isFloor(Cell cell) const {
        return passable_.valueOr(cell, tile::outside) == tile::floor;
    }
    [[nodiscard]] int floorsAround(Cell cell) const;
    bool neighboursStillMeet(Cell blocked);

    Tiles& passable_;
    std::vector<bool> occupied_;
    std::vector<Cell> flooded_;
};

/// The tiles of `passable` and the nodes that cannot be walked to from the first node. A node that
/// blocks its tile is reached from beside it. `runs` are those of the walkable tiles.
int countUnreachable(const Tiles& passable, const TileRuns& runs, const MarkersLayer& nodes);

/// An overlay of the steps from `start` to each tile.
Layer distanceOverlay(const Tiles& passable, Cell start);

} // namespace seedscope
