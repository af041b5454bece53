#include "widgets/world/scene_painter.h"

#include "widgets/theme/theme.h"
#include "widgets/world/scene_facts.h"

#include <QPainter>

#include <ranges>

namespace seedscope {

using protocol::Shape;

namespace {

constexpr std::size_t crowdSize = 400;
constexpr std::size_t mostLabels = 40;
constexpr double markSize = 10;
/// Qt's rasteriser is slow, and then wrong, on shapes much larger than a screen.
constexpr double largestShape = 30'000;

QColor faded(QColor colour, double opacity) {
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

QRectF around(QPointF centre, QSizeF size) {
    return {centre - QPointF(size.width(), size.height()) / 2, size};
}

class ScenePainter {
public:
    ScenePainter(QPainter& painter, const Viewport& view, const Scene& scene)
        : painter_(painter), view_(view), project_(scene.projection) {
        std::size_t count = 0;
        for (const PeerSightings& peer : scene.peers) {
            InView& inView = peers_.emplace_back(InView{&peer});
            for (const Sighting& entity : peer.entities) {
                if (mayBeSeen(entity)) {
                    inView.entities.push_back(&entity);
                }
            }
            count += inView.entities.size();
        }
        crowd_ = count > crowdSize;
        painter.setRenderHint(QPainter::Antialiasing, !crowd_);
        setTextSize(painter, 11);
    }

    void drawing(const protocol::Draw& draw) {
        painter_.setPen(QPen(faded(theme().muted, 0.55), 1, Qt::DashLine));
        for (const std::vector<Vec3>& line : draw.lines) {
            QPolygonF points;
            for (const Vec3& point : line) {
                points << pixel(point);
            }
            painter_.drawPolyline(points);
        }
        painter_.setPen(theme().muted);
        for (const protocol::Draw::Label& label : draw.labels) {
            if (view_.shows(pixel(label.position), 0)) {
                text(pixel(label.position), shortText(label.text));
            }
        }
    }

    void trails() {
        for (const auto& [peer, entities] : peers_) {
            for (const Sighting* entity : entities) {
                const std::vector<Point>& trail = entity->trail;
                for (std::size_t i = 1; i < trail.size(); ++i) {
                    const double age = static_cast<double>(i) / static_cast<double>(trail.size());
                    painter_.setPen(QPen(faded(peer->look.colour(), 0.8 * (1 - age)), 1));
                    if (trail[i] != trail[i - 1]) {
                        painter_.drawLine(view_.toScreen(trail[i - 1]), view_.toScreen(trail[i]));
                    }
                }
            }
        }
    }

    void shapes(bool ofServer) {
        for (const auto& [peer, entities] : peers_) {
            if (peer->look.isServer != ofServer) {
                continue;
            }
            const QColor colour = ofServer ? hitBoxColour() : peer->look.colour();
            painter_.setPen(QPen(colour, 0));
            painter_.setBrush(Qt::NoBrush);
            for (const Sighting* entity : entities) {
                for (const Shape& each : entity->traits->shapes) {
                    if (!crowd_) {
                        styleFor(each.purpose, colour, ofServer);
                    }
                    shape(entity->position, each);
                }
            }
        }
    }

    void errorLines() {
        for (const auto& [peer, entities] : peers_) {
            QList<QLineF> lines;
            for (const Sighting* entity : entities) {
                if (entity->truth) {
                    lines.emplace_back(pixel(*entity->truth), pixel(entity->position));
                }
            }
            painter_.setPen(QPen(peer->look.colour(), crowd_ ? 0 : 2));
            painter_.drawLines(lines);
        }
    }

    /// The server's go last and are the smallest, so that marks which agree all stay in sight.
    void marks() {
        for (const auto& [peer, entities] : std::views::reverse(peers_)) {
            const PeerLook& look = peer->look;
            const QColor colour = look.colour();
            for (const Sighting* entity : entities) {
                const QPointF at = pixel(entity->position);
                if (crowd_) {
                    const int size = look.isServer ? 2 : 4;
                    painter_.fillRect(
                        QRect(at.toPoint() - QPoint(size, size) / 2, QSize(size, size)), colour);
                    continue;
                }
                look.draw(painter_, at, markSizeOf(*entity) * (look.isServer ? 0.9 : 1.2));
                if (isOwn(*peer, *entity)) {
                    painter_.setPen(QPen(colour, 1.5));
                    painter_.setBrush(Qt::NoBrush);
                    painter_.drawEllipse(at, markSize + 1, markSize + 1);
                }
            }
        }
    }

    /// Names what the first peer has, and what a client has that it lacks, wherever there is room.
    void labels() {
        if (peers_.empty() || peers_.front().entities.size() > mostLabels || crowd_) {
            return;
        }
        QList<QRectF> taken;
        for (const auto& [peer, entities] : peers_) {
            for (const Sighting* entity : entities) {
                taken << footprint(*peer, *entity);
            }
        }
        for (const auto& [peer, entities] : peers_) {
            const bool first = peer == peers_.front().peer;
            painter_.setPen(first ? theme().muted : peer->look.colour());
            for (const Sighting* entity : entities) {
                if (first || (peer->compared && !entity->truth)) {
                    label(titleOf(*entity->traits), footprint(*peer, *entity), taken);
                }
            }
        }
    }

private:
    struct InView {
        const PeerSightings* peer;
        std::vector<const Sighting*> entities;
    };

    static bool isOwn(const PeerSightings& peer, const Sighting& entity) {
        return !peer.look.isServer && entity.traits->mode == protocol::Mode::Predicted;
    }

    [[nodiscard]] QPointF pixel(const Vec3& place) const {
        const QPointF at = view_.toScreen(project_(place));
        // Along its own direction, so that a line to it keeps its slope.
        return at / std::max(1.0, at.manhattanLength() / (10 * largestShape));
    }

    /// Smaller where it would cover the entity's hit-box.
    [[nodiscard]] double markSizeOf(const Sighting& entity) const {
        const std::vector<Shape>& shapes = entity.traits->shapes;
        return shapes.empty()
                   ? markSize
                   : std::clamp(boxOf({}, shapes[0]).width() * 0.6, 0.6 * markSize, markSize);
    }

    [[nodiscard]] bool mayBeSeen(const Sighting& entity) const {
        double reach = 0;
        for (const Shape& shape : entity.traits->shapes) {
            reach = std::max(reach, distance(shape.size, {}) + distance(shape.offset, {}));
        }
        return view_.shows(pixel(entity.position), markSize + reach * view_.scale) ||
               (entity.truth && view_.shows(pixel(*entity.truth), 0));
    }

    void styleFor(Shape::Purpose purpose, const QColor& colour, bool ofServer) {
        const bool hurt = purpose == Shape::Purpose::Hurt;
        const double fill = purpose == Shape::Purpose::Attack ? 0.35 : 0.1;
        painter_.setPen(hurt ? QPen(faded(colour, 0.7), 1, Qt::DashLine)
                             : QPen(colour, ofServer ? 1.5 : 1));
        painter_.setBrush(ofServer && !hurt ? QBrush(faded(colour, fill)) : Qt::NoBrush);
    }

    [[nodiscard]] QRectF boxOf(const Vec3& position, const Shape& shape) const {
        const Point size = project_.extent(shape.size) * view_.scale;
        return around(pixel(position + shape.offset), {size.x, size.y});
    }

    [[nodiscard]] QRectF footprint(const PeerSightings& peer, const Sighting& entity) const {
        QRectF area = around(pixel(entity.position), QSizeF(markSize, markSize) * 1.8);
        for (const Shape& shape : entity.traits->shapes) {
            area |= peer.look.isServer ? boxOf(entity.position, shape) : area;
        }
        return area;
    }

    void label(const QString& title, const QRectF& entity, QList<QRectF>& taken) {
        const QSizeF size = painter_.fontMetrics().size(Qt::TextSingleLine, title);
        const QPointF up(0, -(entity.height() + size.height()) / 2 - 3);
        for (const QPointF centre : {entity.center() + up, entity.center() - up}) {
            const QRectF box = around(centre, size);
            if (std::ranges::none_of(taken, [&](auto& other) { return box.intersects(other); })) {
                taken << box;
                text(centre, title);
                return;
            }
        }
    }

    void shape(const Vec3& position, const Shape& shape) {
        const QRectF box = boxOf(position, shape);
        if (std::max(box.width(), box.height()) > largestShape) {
            return;
        }
        if (shape.form == Shape::Form::Box) {
            painter_.drawRect(box);
        } else {
            painter_.drawEllipse(box);
        }
    }

    void text(QPointF centre, const QString& words) {
        painter_.drawText(around(centre, {1, 1}), Qt::AlignCenter | Qt::TextDontClip, words);
    }

    QPainter& painter_;
    const Viewport& view_;
    Projection project_;
    std::vector<InView> peers_;
    bool crowd_ = false;
};

} // namespace

void paintScene(QPainter& painter, const Viewport& view, const Scene& scene,
                const SceneLayers& layers) {
    ScenePainter paint(painter, view, scene);
    for (const auto& drawing : scene.drawings) {
        paint.drawing(*drawing);
    }
    paint.trails();
    if (layers.clientShapes) {
        paint.shapes(false);
    }
    if (layers.hitBoxes) {
        paint.shapes(true);
    }
    if (layers.errorLines) {
        paint.errorLines();
    }
    paint.marks();
    if (layers.labels) {
        paint.labels();
    }
}

} // namespace seedscope
