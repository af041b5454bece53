#pragma once

#include "genlib/core/artifact.h"
#include "genlib/core/result.h"

namespace seedscope::sandbox {

/// What the game needs of a `rooms` dungeon.
struct Level {
    GridLayer tiles;
    Cell entrance;
    std::vector<std::uint8_t> message; ///< From which a client builds the same tiles.
    std::string digest;                ///< Of the tiles.

    static Result<Level> of(const Artifact& dungeon);
};

} // namespace seedscope::sandbox
