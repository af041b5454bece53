#pragma once

#include "widgets/world/scene_painter.h"

namespace seedscope {

/// The signs that scenes have held. They stay in the legend, which would otherwise flicker.
struct SignsSeen {
    bool hitBox = false;
    bool predicted = false;
    bool ghost = false;
    bool missing = false;
    bool correction = false;

    void note(const Scene& scene);
};

/// What the marks of `paintScene` mean, in the bottom left corner. Returns the area that it took.
QRectF paintLegend(QPainter& painter, QSizeF size, const Scene& scene, const SceneLayers& layers,
                   const SignsSeen& seen);

/// The two axes that are seen, with their names, above the zoom buttons.
void paintAxes(QPainter& painter, QSizeF size, const Projection& project);

} // namespace seedscope
