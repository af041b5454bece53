#pragma once

#include "genlib/core/random.h"
#include "genlib/generators/rooms/room_template.h"

namespace seedscope {

struct GrowthRules {
    Cell grid;
    int leastRooms = 1;
    int mostRooms = 1;
    double mergeChance = 0;
    double loopChance = 0;
    bool depthFirst = false;
};

/// Grows a tree of rooms from the middle of the grid. Each room comes after the one it grew from.
Result<RoomTemplate> growRooms(const RoomKit& kit, const GrowthRules& rules, Seed seed);

/// Opens doors between some rooms that touch and have none between them.
void openLoops(RoomTemplate& layout, double chance, Seed seed);

/// Gives each room a sprite that has its shape and all its doors.
void chooseSprites(RoomTemplate& layout, Seed seed);

} // namespace seedscope
