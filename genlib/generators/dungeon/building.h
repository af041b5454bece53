#pragma once

#include "genlib/generators/dungeon/floor_plan.h"
#include "genlib/generators/dungeon/furnishing.h"

namespace seedscope {

/// How much of a plan to build.
enum class Finish { OpenDoorways, Sealed, Spawned };

struct BuildOptions {
    std::string tileset = "stone";
    std::uint8_t lastTile = tile::door;
    const Spawner* spawner = nullptr; ///< Without one, there is only an entrance and an exit.
    Seed seed = 0;
    bool overlays = false;
    Finish finish = Finish::Spawned;
};

/// The layers `tiles`, `rooms`, `graph` and `nodes`, and `dungeonMetrics` if it is finished. Fails,
/// with what it built, if an exact count cannot spawn.
Result<Artifact> build(const FloorPlan& plan, const BuildOptions& options);

} // namespace seedscope
