#include "widgets/world/ink.h"

#include "widgets/theme/theme.h"

#include <numbers>

namespace seedscope {

using protocol::Shape;

namespace {

/// Qt's rasteriser is slow, and then wrong, on shapes much larger than a screen.
constexpr double largestShape = 30'000;

} // namespace

QRectF around(QPointF centre, QSizeF size) {
    return {centre - QPointF(size.width(), size.height()) / 2, size};
}

QPointF Ink::pixel(const Vec3& place) const {
    const QPointF at = view.toScreen(project(place));
    // Along its own direction, so that a line to it keeps its slope.
    const double excess = at.manhattanLength() / (10 * largestShape);
    return excess > 1 ? at / excess : at;
}

QRectF Ink::boxOf(const Vec3& position, const Shape& shape) const {
    const Point size = project.extent(shape.size) * view.scale;
    return around(pixel(position + shape.offset), {size.x, size.y});
}

void Ink::shape(const Vec3& position, const Shape& shape) const {
    const QRectF box = boxOf(position, shape);
    if (std::max(box.width(), box.height()) > largestShape) {
        return;
    }
    if (shape.form == Shape::Form::Box) {
        painter.drawRect(box);
    } else {
        painter.drawEllipse(box);
    }
}

void Ink::styleFor(Shape::Purpose purpose, const QColor& colour, bool filled) const {
    const bool hurt = purpose == Shape::Purpose::Hurt;
    const double fill = purpose == Shape::Purpose::Attack ? 0.35 : 0.1;
    painter.setPen(hurt ? QPen(faded(colour, 0.7), 1, Qt::DashLine)
                        : QPen(colour, filled ? 1.5 : 1));
    painter.setBrush(filled && !hurt ? QBrush(faded(colour, fill)) : Qt::NoBrush);
}

void Ink::veil() const {
    painter.fillRect(QRectF({0, 0}, view.size), faded(theme().canvas, 0.62));
}

bool Ink::isFree(const QRectF& area) const {
    return std::ranges::none_of(taken_,
                                [&](const QRectF& other) { return area.intersects(other); });
}

void Ink::label(const QString& words, const QRectF& subject) {
    const QSizeF size = painter.fontMetrics().size(Qt::TextSingleLine, words);
    const QPointF up(0, -(subject.height() + size.height()) / 2 - 3);
    for (const QPointF centre : {subject.center() + up, subject.center() - up}) {
        if (const QRectF box = around(centre, size); isFree(box)) {
            reserve(box);
            painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, words);
            return;
        }
    }
}

void Ink::tag(const QString& words, const QRectF& subject, const QColor& colour) {
    constexpr int rings = 4;
    const QSizeF size = painter.fontMetrics().size(Qt::TextSingleLine, words) + QSizeF(12, 6);
    const QRectF screen({0, 0}, view.size);
    if (!screen.intersects(subject)) {
        return;
    }
    const QRectF seen = subject & screen;
    QList<QRectF> places;
    for (int ring = 0; ring < rings; ++ring) {
        const double gap = 5 + ring * (size.height() + 3);
        const QPointF up(0, -(seen.height() + size.height()) / 2 - gap);
        const QPointF right((seen.width() + size.width()) / 2 + gap, 0);
        for (const QPointF away : {up, -up, right, -right}) {
            places << around(seen.center() + away, size);
        }
    }
    const auto free = std::ranges::find_if(
        places, [&](const QRectF& place) { return screen.contains(place) && isFree(place); });
    const QRectF plate = QRectF((free != places.end() ? *free : places[0]).toRect());
    reserve(plate);

    const auto nearest = [](const QRectF& area, QPointF to) {
        return QPointF(std::clamp(to.x(), area.left(), area.right()),
                       std::clamp(to.y(), area.top(), area.bottom()));
    };
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1));
    painter.drawLine(nearest(plate, seen.center()), nearest(seen, plate.center()));
    painter.setBrush(theme().panel);
    painter.drawRoundedRect(plate.translated(0.5, 0.5), 4, 4);
    painter.setPen(theme().text);
    painter.drawText(plate.translated(0.5, 0.5), Qt::AlignCenter, words);
}

void drawArrow(QPainter& painter, QPointF from, QPointF to, const QColor& colour) {
    constexpr double head = 7;
    const double length = QLineF(from, to).length();
    if (length == 0) {
        return;
    }
    const QPointF back = (from - to) * (head / length);
    const QPointF aside(back.y() * 0.45, -back.x() * 0.45);
    if (length > head) {
        painter.setPen(QPen(colour, 1.5));
        painter.drawLine(from, to + back);
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({to, to + back + aside, to + back - aside}));
}

void drawGhostSign(QPainter& painter, QPointF centre, double radius, const QColor& colour) {
    QPen dotted(colour, 2, Qt::SolidLine, Qt::RoundCap);
    dotted.setDashPattern({0.01, std::numbers::pi * radius / 10 * (radius < 8 ? 1.25 : 0.83)});
    painter.setPen(dotted);
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(centre, radius, radius);
}

void drawMissingSign(QPainter& painter, QPointF centre, double radius, const QColor& colour) {
    const QPointF slash = QPointF(radius, -radius) / std::numbers::sqrt2;
    painter.setPen(QPen(colour, 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(centre, radius, radius);
    painter.drawLine(centre - slash, centre + slash);
}

void drawFlag(QPainter& painter, QPointF foot, double height, const QColor& colour) {
    const QPointF top = foot - QPointF(0, height);
    painter.setPen(QPen(colour, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(colour);
    painter.drawLine(foot, top);
    painter.drawPolygon(
        QPolygonF({top, top + QPointF(0.55, 0.22) * height, top + QPointF(0, 0.44) * height}));
}

void drawCard(QPainter& painter, const QRectF& area) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().border);
    painter.setBrush(theme().panel);
    painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
}

} // namespace seedscope
