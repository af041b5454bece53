#include "widgets/world/scene_painter.h"

#include "widgets/theme/theme.h"
#include "widgets/world/scene_facts.h"

#include <QPainter>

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

void setFontSize(QPainter& painter, int pixels) {
    QFont font = painter.font();
    font.setPixelSize(pixels);
    painter.setFont(font);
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
        setFontSize(painter, 11);
    }

    void drawing(const protocol::Draw& draw) {
        painter_.setPen(QPen(faded(theme().muted, 0.55), 1));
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
                    painter_.setPen(QPen(faded(peer->look.colour(), 0.5 * (1 - age)), 1));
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
        for (auto each = peers_.rbegin(); each != peers_.rend(); ++each) {
            const PeerLook& look = each->peer->look;
            const QColor colour = look.colour();
            for (const Sighting* entity : each->entities) {
                const QPointF at = pixel(entity->position);
                if (crowd_) {
                    const int size = look.isServer ? 2 : 4;
                    painter_.fillRect(
                        QRect(at.toPoint() - QPoint(size, size) / 2, QSize(size, size)), colour);
                    continue;
                }
                look.draw(painter_, at, look.isServer ? markSize - 1 : markSize + 2);
                if (isOwn(*each->peer, *entity)) {
                    painter_.setPen(QPen(colour, 1.5));
                    painter_.setBrush(Qt::NoBrush);
                    painter_.drawEllipse(at, markSize + 1, markSize + 1);
                }
            }
        }
    }

    /// Names what the first peer has, and what a client has that it lacks.
    void labels() {
        if (peers_.empty() || peers_.front().entities.size() > mostLabels || crowd_) {
            return;
        }
        QList<QRectF> taken;
        for (const auto& [peer, entities] : peers_) {
            const bool first = peer == peers_.front().peer;
            painter_.setPen(first ? theme().muted : peer->look.colour());
            for (const Sighting* entity : entities) {
                if (!first && (entity->truth || !peer->compared)) {
                    continue;
                }
                const QString title = titleOf(*entity->traits);
                const auto& shapes = entity->traits->shapes;
                const double body = shapes.empty() ? 0 : project_.extent(shapes[0].size).y;
                const QPointF at = pixel(entity->position) -
                                   QPointF(0, std::max(body * view_.scale, markSize) / 2 + 10);
                const QRectF box = boxOf(at, title);
                if (std::ranges::none_of(taken,
                                         [&](auto& other) { return box.intersects(other); })) {
                    taken << box;
                    text(at, title);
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

    [[nodiscard]] bool mayBeSeen(const Sighting& entity) const {
        double reach = 0;
        for (const Shape& shape : entity.traits->shapes) {
            reach = std::max(reach, distance(shape.size, {}) + distance(shape.offset, {}));
        }
        return view_.shows(pixel(entity.position), markSize + reach * view_.scale) ||
               (entity.truth && view_.shows(pixel(*entity.truth), 0));
    }

    void styleFor(Shape::Purpose purpose, const QColor& colour, bool ofServer) {
        const double fill = purpose == Shape::Purpose::Attack ? 0.3 : 0.1;
        painter_.setPen(QPen(colour, ofServer ? 1.5 : 1,
                             purpose == Shape::Purpose::Hurt ? Qt::DashLine : Qt::SolidLine));
        painter_.setBrush(ofServer ? QBrush(faded(colour, fill)) : Qt::NoBrush);
    }

    void shape(const Vec3& position, const Shape& shape) {
        const Point size = project_.extent(shape.size) * view_.scale;
        const QRectF box(pixel(position + shape.offset) - QPointF(size.x, size.y) / 2,
                         QSizeF(size.x, size.y));
        if (std::max(size.x, size.y) > largestShape) {
            return;
        }
        if (shape.form == Shape::Form::Box) {
            painter_.drawRect(box);
        } else {
            painter_.drawEllipse(box);
        }
    }

    [[nodiscard]] QRectF boxOf(QPointF centre, const QString& words) const {
        QRectF box({}, painter_.fontMetrics().size(Qt::TextSingleLine, words));
        box.moveCenter(centre);
        return box;
    }

    void text(QPointF centre, const QString& words) {
        painter_.drawText(boxOf(centre, words), Qt::AlignCenter | Qt::TextDontClip, words);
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

void paintLegend(QPainter& painter, QSizeF size, const Scene& scene, const SceneLayers& layers) {
    struct Entry {
        QString name;
        std::function<void(QPointF)> draw;
    };
    const auto outline = [&](const QColor& colour) {
        painter.setPen(QPen(colour, 1.5));
        painter.setBrush(Qt::NoBrush);
    };
    std::vector<Entry> entries;
    for (const PeerSightings& peer : scene.peers) {
        entries.push_back({peer.label, [&](QPointF at) { peer.look.draw(painter, at, markSize); }});
    }
    if (layers.hitBoxes) {
        entries.push_back({QObject::tr("server's hit-box"), [&](QPointF at) {
                               outline(hitBoxColour());
                               painter.drawRect(QRectF(at - QPointF(5, 5), QSizeF(10, 10)));
                           }});
    }
    entries.push_back({QObject::tr("predicted"), [&](QPointF at) {
                           outline(theme().muted);
                           painter.drawEllipse(at, 5.5, 5.5);
                       }});
    if (layers.errorLines) {
        entries.push_back({QObject::tr("error"), [&](QPointF at) {
                               outline(theme().muted);
                               painter.drawLine(at + QPointF(-6, 3), at + QPointF(6, -3));
                           }});
    }

    constexpr double margin = 12;
    constexpr double height = 30;
    constexpr double roomForZoomBar = 130;
    constexpr double markWidth = 18;
    setFontSize(painter, 12);
    const auto widthOf = [&](const Entry& entry) {
        return markWidth + painter.fontMetrics().horizontalAdvance(entry.name) + margin;
    };
    QRectF card(margin + 0.5, size.height() - margin - height - 0.5, margin, height);
    std::size_t fitting = 0;
    while (fitting < entries.size() &&
           card.right() + widthOf(entries[fitting]) < size.width() - roomForZoomBar) {
        card.setWidth(card.width() + widthOf(entries[fitting++]));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().border);
    painter.setBrush(theme().panel);
    painter.drawRoundedRect(card, 6, 6);
    card.setLeft(card.left() + margin);
    for (const Entry& entry : std::span(entries).first(fitting)) {
        entry.draw({card.left() + 6, card.center().y()});
        painter.setPen(theme().muted);
        painter.drawText(card.adjusted(markWidth, 0, 0, 0), Qt::AlignVCenter, entry.name);
        card.setLeft(card.left() + widthOf(entry));
    }
}

} // namespace seedscope
