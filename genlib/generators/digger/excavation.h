#pragma once

#include "genlib/core/random.h"
#include "genlib/generators/dungeon/tiles.h"

namespace seedscope {

struct DigRules {
    Cell size;
    int smallestRoom = 3;
    int largestRoom = 3;
    int longestCorridor = 1;
    double share = 0; ///< Of the map, at which digging stops.
    double loopChance = 0;
};

/// A straight way between two rooms. Its ends are in their walls.
struct Corridor {
    Edge rooms;
    Cell from;
    Cell to;
};

/// Rooms and corridors. Each room after the first is dug from an earlier one, through the corridor
/// whose index is one less, so all are connected; the corridors after those are loops.
struct Excavation {
    Excavation(const DigRules& rules, Seed seed);

    std::vector<CellBounds> rooms; ///< Their floors.
    std::vector<Corridor> corridors;
};

inline Cell middleOf(const CellBounds& room) {
    return {(room.least.x + room.most.x) / 2, (room.least.y + room.most.y) / 2};
}

} // namespace seedscope
