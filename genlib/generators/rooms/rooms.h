#pragma once

#include "genlib/core/generator.h"

namespace seedscope {

/// Its layers include `tiles` (grid), `nodes` (markers) and `message` (bytes).
Generator roomsGenerator();

/// What a client does with the `message` layer: builds the same tiles from its own copy of the
/// room set, with no spawns. The message may come from the network, so any bytes are safe to pass.
Result<Artifact> rebuildRooms(std::span<const std::uint8_t> message, const std::string& roomSet,
                              AssetCache& cache);

} // namespace seedscope
