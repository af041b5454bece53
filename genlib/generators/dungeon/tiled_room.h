#pragma once

#include "genlib/formats/tiled/map.h"
#include "genlib/generators/dungeon/room_drawing.h"

namespace seedscope {

/// The room that a map marks out, with the map as its art. The palette names the types of node.
Result<RoomDrawing> roomFromMap(tiled::Map map, const Palette& palette);

} // namespace seedscope
