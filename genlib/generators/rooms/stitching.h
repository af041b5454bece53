#pragma once

#include "genlib/core/artifact.h"
#include "genlib/generators/rooms/room_template.h"

namespace seedscope {

/// The layers `tiles`, `rooms`, `graph` and `nodes` of the first `roomCount` rooms. The entrance
/// and the exit are the first two nodes, and are there only if `finished`.
Result<Artifact> stitch(const RoomTemplate& layout, int roomCount, bool finished);

} // namespace seedscope
