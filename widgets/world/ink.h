#pragma once

#include "widgets/render/faded.h"
#include "widgets/render/viewport.h"
#include "widgets/world/projection.h"

#include <QPainter>

namespace seedscope {

QRectF around(QPointF centre, QSizeF size);

/// Draws at a game's own places, and keeps the words of one picture off each other.
class Ink {
public:
    Ink(QPainter& painter, const Viewport& view, const Projection& project)
        : painter(painter), view(view), project(project) {}

    [[nodiscard]] QPointF pixel(const Vec3& place) const;
    [[nodiscard]] QRectF boxOf(const Vec3& position, const protocol::Shape& shape) const;

    /// With the painter's pen and brush.
    void shape(const Vec3& position, const protocol::Shape& shape) const;

    /// Sets the pen and brush for a hit-box.
    void styleFor(protocol::Shape::Purpose purpose, const QColor& colour, bool filled) const;

    /// Fades all that has been drawn, so that what follows stands out.
    void veil() const;

    void reserve(const QRectF& area) { taken_ << area; }

    /// In the painter's pen, above or below `subject`. Left out where there is no room.
    void label(const QString& words, const QRectF& subject);

    /// Words on a plate beside `subject`, as near as there is room. Never left out.
    void tag(const QString& words, const QRectF& subject, const QColor& colour);

    QPainter& painter;
    const Viewport& view;
    Projection project;

private:
    [[nodiscard]] bool isFree(const QRectF& area) const;

    QList<QRectF> taken_;
};

// The signs that the canvas and its legend share.
void drawArrow(QPainter& painter, QPointF from, QPointF to, const QColor& colour);
void drawGhostSign(QPainter& painter, QPointF centre, double radius, const QColor& colour);
void drawMissingSign(QPainter& painter, QPointF centre, double radius, const QColor& colour);
void drawFlag(QPainter& painter, QPointF foot, double height, const QColor& colour);

/// The plate under a legend.
void drawCard(QPainter& painter, const QRectF& area);

} // namespace seedscope
