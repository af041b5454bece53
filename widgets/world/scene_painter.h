#pragma once

#include "widgets/world/ink.h"
#include "widgets/world/scene.h"

namespace seedscope {

struct SceneLayers {
    bool level = true;
    bool hitBoxes = true;
    bool clientShapes = false;
    bool errorLines = true;
    bool errorMap = false;
    bool corrections = true;
    bool marks = true;
    bool trails = true;
    bool labels = true;
};

struct Highlights {
    std::optional<EntityKey> selected;
    std::set<EntityKey> emphasised; ///< While there are any, all else is faded.
};

/// Everything but the level. A crowd is drawn more plainly, so that it stays quick.
void paintScene(Ink& ink, const Scene& scene, const SceneLayers& layers,
                const Highlights& highlights = {});

} // namespace seedscope
