#include "widgets/world/world_picture.h"

#include "widgets/render/pin.h"

namespace seedscope {

void paintWorld(QPainter& painter, const Viewport& view, const WorldParts& parts) {
    constexpr double betweenCards = 6;
    ErrorMap* errorMap = parts.layers.errorMap ? parts.errorMap : nullptr;
    Ink ink(painter, view, parts.projection);
    if (parts.level.picture && ink.project.seesLevel() && parts.layers.level) {
        parts.level.paint(painter, view, ink.project);
    }
    if (errorMap != nullptr) {
        errorMap->paint(ink);
    }
    const bool showsPin = parts.pin && view.shows(view.toScreen(*parts.pin), 0);
    const QPointF tip = view.toScreen(parts.pin.value_or(Point()));
    if (showsPin) {
        ink.reserve(around(tip + pinHead, QSizeF(2, 2) * pinRadius));
    }
    SceneLayers layers = parts.layers;
    layers.labels = layers.labels && parts.hit == nullptr;
    paintScene(ink, parts.scene, layers, parts.hit != nullptr ? Highlights{} : parts.highlights);
    if (parts.hit != nullptr) {
        Ink above(painter, view, ink.project);
        above.veil();
        paintHit(above, *parts.hit);
    }
    const QRectF legend = paintLegend(painter, view.size, parts.scene, parts.layers, parts.signs);
    if (errorMap != nullptr) {
        errorMap->paintLegend(painter, legend.topLeft() - QPointF(0, betweenCards));
    }
    if (ink.project.hasDepth) {
        paintAxes(painter, view.size, ink.project);
    }
    if (showsPin) {
        drawPin(painter, tip);
    }
}

} // namespace seedscope
