#pragma once

#include "widgets/world/scene_painter.h"

namespace seedscope {

/// What the marks of `paintScene` mean, along the bottom edge.
void paintLegend(QPainter& painter, QSizeF size, const Scene& scene, const SceneLayers& layers);

} // namespace seedscope
