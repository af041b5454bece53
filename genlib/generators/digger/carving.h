#pragma once

#include "genlib/generators/digger/excavation.h"

// The two looks of one excavation. Both keep the middle of each room open.
namespace seedscope {

/// Square rooms, with a door at each end of a corridor.
Tiles carveRooms(const Excavation& dug, Cell size);

/// Round chambers and winding tunnels, worn at their edges. Only rock beside open floor is ever
/// removed, so it stays connected.
Tiles carveCaves(const Excavation& dug, Cell size, double roughness, Seed seed);

} // namespace seedscope
