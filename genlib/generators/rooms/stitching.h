#pragma once

#include "genlib/generators/dungeon/floor_plan.h"
#include "genlib/generators/rooms/room_template.h"

namespace seedscope {

/// Where the first `roomCount` rooms stand in tiles, with their doors and any corridors.
FloorPlan stitch(const RoomTemplate& layout, int roomCount);

} // namespace seedscope
