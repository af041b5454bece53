#pragma once

#include "genlib/core/geometry.h"

#include <QRectF>

namespace seedscope {

/// Which part of a world a picture shows.
struct Viewport {
    QSizeF size;      ///< Of the picture, in pixels.
    Point origin;     ///< The place at its top left corner.
    double scale = 1; ///< Pixels for one unit of the world.

    /// All of `world`, centred, with at least `margin` pixels around it.
    static Viewport fitting(Rect world, QSizeF size, double margin = 0) {
        const auto scaleFor = [margin](double pixels, double units) {
            return std::max(pixels - 2 * margin, 1.0) / std::max(units, 1e-9);
        };
        Viewport view{.size = size,
                      .scale = std::min(scaleFor(size.width(), world.width),
                                        scaleFor(size.height(), world.height))};
        view.pin({world.x + world.width / 2, world.y + world.height / 2}, view.middle());
        return view;
    }

    [[nodiscard]] QPointF middle() const { return {size.width() / 2, size.height() / 2}; }

    [[nodiscard]] QPointF toScreen(Point place) const {
        return {(place.x - origin.x) * scale, (place.y - origin.y) * scale};
    }

    [[nodiscard]] QRectF toScreen(Rect area) const {
        return {toScreen(Point{area.x, area.y}), QSizeF(area.width, area.height) * scale};
    }

    [[nodiscard]] Point toWorld(QPointF pixel) const {
        return origin + Point{pixel.x(), pixel.y()} * (1 / scale);
    }

    [[nodiscard]] Rect visible() const {
        return {origin.x, origin.y, size.width() / scale, size.height() / scale};
    }

    /// Whether something at `pixel` that reaches `radius` pixels around it may be seen.
    [[nodiscard]] bool shows(QPointF pixel, double radius) const {
        return QRectF({0, 0}, size).adjusted(-radius, -radius, radius, radius).contains(pixel);
    }

    /// Moves the view so that `place` is at `pixel`.
    void pin(Point place, QPointF pixel) { origin = origin + place - toWorld(pixel); }
};

} // namespace seedscope
