#pragma once

#include "widgets/render/viewport.h"
#include "widgets/world/scene.h"

namespace seedscope {

struct SceneLayers {
    bool level = true;
    bool hitBoxes = true;
    bool clientShapes = false;
    bool errorLines = true;
    bool trails = true;
    bool labels = true;
};

/// Everything but the level. A crowd is drawn more plainly, so that it stays quick.
void paintScene(QPainter& painter, const Viewport& view, const Scene& scene,
                const SceneLayers& layers);

} // namespace seedscope
