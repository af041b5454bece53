#include "widgets/render/glyphs.h"

#include <QPainter>
#include <QPainterPath>

#include <numbers>

namespace seedscope {
namespace {

QPainterPath polygon(const QList<QPointF>& corners) {
    QPainterPath path;
    path.addPolygon(corners);
    path.closeSubpath();
    return path;
}

QPainterPath disc(double radius) {
    QPainterPath path;
    path.addEllipse({0, 0}, radius, radius);
    return path;
}

/// Corners at two distances in turn, the first pointing at `angle` from straight up.
QPainterPath spiked(int spikes, double outer, double inner, double angle = 0) {
    QList<QPointF> corners;
    for (int i = 0; i < 2 * spikes; ++i) {
        const double turn = angle + i * std::numbers::pi / spikes;
        corners.append(QPointF(std::sin(turn), -std::cos(turn)) * (i % 2 == 0 ? outer : inner));
    }
    return polygon(corners);
}

/// A disc to join with other shapes: Qt would flatten a curve this small to a few corners.
QPainterPath facetted(double radius) {
    return spiked(12, radius, radius);
}

/// From -1 to 1.
QPainterPath outlineOf(Glyph glyph) {
    switch (glyph) {
    case Glyph::Ring: {
        QPainterPath ring = disc(1);
        ring.addPath(disc(0.45));
        return ring;
    }
    case Glyph::Square:
        return polygon({{-0.85, -0.85}, {0.85, -0.85}, {0.85, 0.85}, {-0.85, 0.85}});
    case Glyph::Diamond:
        return polygon({{0, -1.1}, {1.1, 0}, {0, 1.1}, {-1.1, 0}});
    case Glyph::Triangle:
        return polygon({{0, -1}, {1, 0.8}, {-1, 0.8}});
    case Glyph::Star:
        return spiked(5, 1.1, 0.52);
    case Glyph::Cross:
        return spiked(4, 1.3, 0.45, std::numbers::pi / 4);
    case Glyph::House:
        return polygon(
            {{0, -1}, {1, 0}, {0.72, 0}, {0.72, 0.85}, {-0.72, 0.85}, {-0.72, 0}, {-1, 0}});
    case Glyph::Key: {
        const QPainterPath key =
            polygon({{-0.2, -0.16}, {1, -0.16}, {1, 0.5}, {0.7, 0.5}, {0.7, 0.16}, {-0.2, 0.16}});
        return key.united(facetted(0.48).translated(-0.52, 0))
            .subtracted(facetted(0.18).translated(-0.56, 0));
    }
    case Glyph::Lock:
        return polygon({{-0.7, -0.15}, {0.7, -0.15}, {0.7, 0.85}, {-0.7, 0.85}})
            .united(facetted(0.52).subtracted(facetted(0.26)).translated(0, -0.36));
    case Glyph::Dot:
    case Glyph::Entrance:
    case Glyph::Exit:
        break;
    }
    return disc(1);
}

/// The white sign on a disc: an arrow for the entrance, a flag for the exit.
QPainterPath signOf(Glyph glyph) {
    if (glyph == Glyph::Entrance) {
        return polygon({{-0.32, -0.52}, {0.56, 0}, {-0.32, 0.52}});
    }
    return polygon({{-0.4, -0.6}, {0.6, -0.24}, {-0.2, 0.1}, {-0.2, 0.6}, {-0.4, 0.6}});
}

} // namespace

void drawGlyph(QPainter& painter, Glyph glyph, QPointF centre, double size, const QColor& colour) {
    const QTransform place(size / 2, 0, 0, size / 2, centre.x(), centre.y());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(colour);
    painter.setPen(QPen(colour.darker(260), std::clamp(size / 12, 0.6, 2.5), Qt::SolidLine,
                        Qt::RoundCap, Qt::RoundJoin));
    painter.drawPath(place.map(outlineOf(glyph)));
    if (glyph == Glyph::Entrance || glyph == Glyph::Exit) {
        painter.fillPath(place.map(signOf(glyph)), Qt::white);
    }
}

} // namespace seedscope
