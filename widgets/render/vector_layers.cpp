#include "widgets/render/vector_layers.h"

#include "widgets/render/glyphs.h"

#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>

#include <ranges>

namespace seedscope {
namespace {

/// Draws one glyph many times. On pixels it is rendered once and copied, which is far quicker
/// than an antialiased path.
class Stamp {
public:
    Stamp(QPainter& painter, Glyph glyph, double size, Colour colour)
        : painter_(&painter), glyph_(glyph), size_(size), colour_(QColor::fromRgba(colour)) {}

    void drawAt(QPointF centre, const Viewport& view) {
        constexpr double largestCopied = 96;
        if (!view.shows(centre, size_)) {
            return;
        }
        if (size_ > largestCopied || painter_->paintEngine()->type() == QPaintEngine::SVG) {
            drawGlyph(*painter_, glyph_, centre, size_, colour_);
            return;
        }
        const double ratio = painter_->device()->devicePixelRatioF();
        const int half = static_cast<int>(std::ceil((size_ * 0.7 + 1) * ratio));
        if (image_.isNull()) {
            image_ = QImage(2 * half, 2 * half, QImage::Format_ARGB32_Premultiplied);
            image_.fill(Qt::transparent);
            image_.setDevicePixelRatio(ratio);
            QPainter painter(&image_);
            drawGlyph(painter, glyph_, QPointF(half, half) / ratio, size_, colour_);
        }
        painter_->drawImage(QPointF((centre * ratio).toPoint() - QPoint(half, half)) / ratio,
                            image_);
    }

private:
    QPainter* painter_;
    Glyph glyph_;
    double size_;
    QColor colour_;
    QImage image_;
};

QPen penOf(Colour colour, double width) {
    return {QColor::fromRgba(colour), width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

} // namespace

void paintLayer(QPainter& painter, const Viewport& view, const MarkersLayer& markers) {
    constexpr double smallestSeen = 1.2;
    const double smallestLandmark = std::min(10.0, view.size.height() / 12);
    std::vector<Stamp> stamps;
    std::vector<bool> seen;
    for (const MarkerType& type : markers.types) {
        const bool landmark = type.glyph == Glyph::Entrance || type.glyph == Glyph::Exit;
        const double size = std::max(type.size * view.scale, landmark ? smallestLandmark : 0);
        stamps.emplace_back(painter, type.glyph, size, type.colour);
        seen.push_back(size * painter.device()->devicePixelRatioF() >= smallestSeen);
    }
    // Backwards, so that the first markers, such as the entrance, come out on top.
    for (const Marker& marker : markers.items | std::views::reverse) {
        if (seen[marker.type]) {
            stamps[marker.type].drawAt(view.toScreen(marker.position), view);
        }
    }
}

void paintLayer(QPainter& painter, const Viewport& view, const GraphLayer& graph) {
    const double size = std::clamp(view.scale * 1.3, 3.0, 9.0);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(penOf(graph.colour, std::max(size / 4.5, 1.0)));
    for (const Edge edge : graph.edges) {
        const QLineF line(view.toScreen(graph.nodes[edge.from]),
                          view.toScreen(graph.nodes[edge.to]));
        if (view.shows(line.center(), line.length())) {
            painter.drawLine(line);
        }
    }
    Stamp stamp(painter, graph.glyph, size, graph.colour);
    for (const Point node : graph.nodes) {
        stamp.drawAt(view.toScreen(node), view);
    }
}

void paintLayer(QPainter& painter, const Viewport& view, const CurvesLayer& curves) {
    const double width = std::max(curves.width * view.scale, 1.0);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(penOf(curves.colour, width));
    painter.setBrush(Qt::NoBrush);
    for (const Curve& curve : curves.items) {
        QPainterPath path;
        for (std::size_t i = 0; i + 2 < curve.points.size(); i += 2) {
            const QPointF from = view.toScreen(curve.points[i]);
            const QPointF control = view.toScreen(curve.points[i + 1]);
            const QPointF to = view.toScreen(curve.points[i + 2]);
            const double reach =
                (from - control).manhattanLength() + (to - control).manhattanLength();
            if (view.shows(control, reach + width)) {
                if (path.isEmpty() || path.currentPosition() != from) {
                    path.moveTo(from);
                }
                path.quadTo(control, to);
            }
        }
        painter.drawPath(path);
    }
}

void paintLayer(QPainter& painter, const Viewport& view, const RoomsLayer& rooms) {
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(QPen(QColor::fromRgba(roomOutlineColour), 1));
    painter.setBrush(Qt::NoBrush);
    for (const PlacedRoom& room : rooms.items) {
        const QRectF box(view.toScreen(room.position.corner()),
                         view.toScreen((room.position + room.size).corner()));
        if (view.shows(box.center(), box.width() + box.height())) {
            painter.drawRect(box.adjusted(1, 1, -2, -2));
        }
    }
}

void paintGrid(QPainter& painter, const Viewport& view, Rect area) {
    constexpr double closestLines = 6;
    double step = 1;
    while (step * view.scale < closestLines) {
        step *= 2;
    }
    const QRectF box = view.toScreen(area).intersected({{0, 0}, view.size});
    const Point from = view.toWorld(box.topLeft());
    const QPointF first =
        view.toScreen(Point{std::ceil(from.x / step), std::ceil(from.y / step)} * step);
    const double apart = step * view.scale;
    QList<QLineF> lines;
    for (int i = 0; first.x() + i * apart <= box.right(); ++i) {
        lines.append({first.x() + i * apart, box.top(), first.x() + i * apart, box.bottom()});
    }
    for (int i = 0; first.y() + i * apart <= box.bottom(); ++i) {
        lines.append({box.left(), first.y() + i * apart, box.right(), first.y() + i * apart});
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(QPen(QColor(96, 104, 120, 80), 0));
    painter.drawLines(lines);
}

} // namespace seedscope
