#pragma once

#include "widgets/world/error_map.h"
#include "widgets/world/hit.h"
#include "widgets/world/level.h"
#include "widgets/world/scene_legend.h"

namespace seedscope {

/// All that one picture of a game's world shows.
struct WorldParts {
    const Scene& scene;
    Projection projection;
    const Level& level;
    const SceneLayers& layers;
    const Highlights& highlights;
    const SignsSeen& signs;
    ErrorMap* errorMap = nullptr;
    const ClaimedHit* hit = nullptr;
    std::optional<Point> pin;
};

void paintWorld(QPainter& painter, const Viewport& view, const WorldParts& parts);

} // namespace seedscope
