#include "widgets/world/scene_painter.h"

#include "widgets/theme/theme.h"
#include "widgets/world/differences.h"
#include "widgets/world/scene_facts.h"

#include <QObject>

#include <ranges>

namespace seedscope {

using protocol::Shape;

namespace {

constexpr std::size_t crowdSize = 400;
constexpr std::size_t mostLabels = 40;
constexpr std::size_t mostTags = 12;
constexpr double markSize = 10;
constexpr double signRadius = 13;

/// Paints some of a scene's entities.
class EntityPainter {
public:
    template <class Wanted>
    EntityPainter(Ink& ink, const Scene& scene, Wanted wanted) : ink_(ink), painter_(ink.painter) {
        std::size_t count = 0;
        for (const PeerSightings& peer : scene.peers) {
            InView& inView = peers_.emplace_back(InView{&peer});
            for (const Sighting& entity : peer.entities) {
                if (wanted(entity.key()) && mayBeSeen(entity)) {
                    inView.entities.push_back(&entity);
                }
            }
            for (const std::size_t place : peer.missing) {
                const Sighting& entity = scene.server()->entities[place];
                if (wanted(entity.key()) && mayBeSeen(entity)) {
                    inView.missing.push_back(&entity);
                }
            }
            count += inView.entities.size();
        }
        crowd_ = count > crowdSize;
    }

    void paint(const SceneLayers& layers) {
        painter_.setRenderHint(QPainter::Antialiasing, !crowd_);
        trails();
        if (layers.clientShapes) {
            shapes(false);
        }
        if (layers.hitBoxes) {
            shapes(true);
        }
        if (layers.errorLines) {
            errorLines();
        }
        marks();
        signs();
    }

    /// Keeps words off the entities, where there are few enough to name.
    void reserveRoom() {
        for (const InView& inView : peers_) {
            for (const Sighting* entity : crowd_ ? Entities() : inView.entities) {
                ink_.reserve(footprint(*inView.peer, *entity));
            }
        }
    }

    /// Names ghosts, missing entities and then the rest, wherever there is room.
    void labels(std::optional<EntityKey> except) {
        std::set<EntityKey> named;
        const auto name = [&](const Sighting& entity, const QString& words, const QRectF& area) {
            if (entity.key() != except && named.insert(entity.key()).second) {
                ink_.label(words, area);
            }
        };
        for (const auto& [peer, entities, missing] : peers_) {
            const Entities ghosts = ghostsAmong(*peer, entities);
            if (ghosts.size() + missing.size() > mostTags) {
                continue;
            }
            painter_.setPen(peer->look.colour());
            for (const Sighting* entity : ghosts) {
                name(*entity, QObject::tr("%1 · ghost").arg(titleOf(*entity->traits)),
                     footprint(*peer, *entity));
            }
            for (const Sighting* entity : missing) {
                name(*entity,
                     QObject::tr("%1 · missing on %2").arg(titleOf(*entity->traits), peer->label),
                     footprint(*peers_.front().peer, *entity));
            }
        }
        if (peers_.empty() || peers_.front().entities.size() > mostLabels || crowd_) {
            return;
        }
        painter_.setPen(theme().muted);
        for (const Sighting* entity : peers_.front().entities) {
            name(*entity, titleOf(*entity->traits), footprint(*peers_.front().peer, *entity));
        }
    }

    /// Corners around the entity on the first peer that has it, its name, and its
    /// hit-boxes on the clients.
    void frame(const QString& remark) {
        const auto first = std::ranges::find_if(
            peers_, [](const InView& inView) { return !inView.entities.empty(); });
        if (first == peers_.end()) {
            return;
        }
        constexpr double arm = 7;
        shapes(false);
        const Sighting& entity = *first->entities.front();
        const QRectF box = footprint(*first->peer, entity).adjusted(-4, -4, 4, 4);
        painter_.setPen(QPen(theme().text, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        for (const QPointF corner :
             {box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight()}) {
            const QPointF inwards = box.center() - corner;
            painter_.drawPolyline(
                QPolygonF({corner + QPointF(std::copysign(arm, inwards.x()), 0), corner,
                           corner + QPointF(0, std::copysign(arm, inwards.y()))}));
        }
        ink_.tag(titleOf(*entity.traits) + (remark.isEmpty() ? "" : " · " + remark), box,
                 remark.isEmpty() ? theme().muted : theme().warning);
    }

private:
    using Entities = std::vector<const Sighting*>;

    struct InView {
        const PeerSightings* peer;
        Entities entities;
        Entities missing; ///< The server's.
    };

    static Entities ghostsAmong(const PeerSightings& peer, const Entities& entities) {
        Entities ghosts;
        std::ranges::copy_if(entities, std::back_inserter(ghosts),
                             [&](const Sighting* entity) { return peer.isGhost(*entity); });
        return ghosts;
    }

    void trails() {
        for (const auto& [peer, entities, missing] : peers_) {
            for (const Sighting* entity : entities) {
                const std::vector<Vec3>& trail = entity->trail;
                for (std::size_t i = 1; i < trail.size(); ++i) {
                    const double age = static_cast<double>(i) / static_cast<double>(trail.size());
                    painter_.setPen(QPen(faded(peer->look.colour(), 0.8 * (1 - age)), 1));
                    if (trail[i] != trail[i - 1]) {
                        painter_.drawLine(ink_.pixel(trail[i - 1]), ink_.pixel(trail[i]));
                    }
                }
            }
        }
    }

    void shapes(bool ofServer) {
        for (const auto& [peer, entities, missing] : peers_) {
            if (peer->look.isServer != ofServer) {
                continue;
            }
            const QColor colour = ofServer ? hitBoxColour() : peer->look.colour();
            painter_.setPen(QPen(colour, 0));
            painter_.setBrush(Qt::NoBrush);
            for (const Sighting* entity : entities) {
                for (const Shape& each : entity->traits->shapes) {
                    if (!crowd_) {
                        ink_.styleFor(each.purpose, colour, ofServer);
                    }
                    ink_.shape(entity->position, each);
                }
            }
        }
    }

    void errorLines() {
        for (const auto& [peer, entities, missing] : peers_) {
            QList<QLineF> lines;
            for (const Sighting* entity : entities) {
                if (entity->truth) {
                    const QLineF line(ink_.pixel(*entity->truth), ink_.pixel(entity->position));
                    // A shorter one lies under its marks.
                    if (std::abs(line.dx()) + std::abs(line.dy()) > 2) {
                        lines << line;
                    }
                }
            }
            painter_.setPen(QPen(peer->look.colour(), crowd_ ? 0 : 2));
            painter_.drawLines(lines);
        }
    }

    /// The server's go last and are the smallest, so that marks which agree all stay in sight.
    void marks() {
        for (const auto& [peer, entities, missing] : std::views::reverse(peers_)) {
            const PeerLook& look = peer->look;
            const QColor colour = look.colour();
            for (const Sighting* entity : entities) {
                const QPointF at = ink_.pixel(entity->position);
                if (crowd_) {
                    const int size = look.isServer ? 2 : 4;
                    painter_.fillRect(
                        QRect(at.toPoint() - QPoint(size, size) / 2, QSize(size, size)), colour);
                    continue;
                }
                look.draw(painter_, at, markSizeOf(*entity) * (look.isServer ? 0.9 : 1.2));
                if (!look.isServer && entity->traits->mode == protocol::Mode::Predicted) {
                    painter_.setPen(QPen(colour, 1.5));
                    painter_.setBrush(Qt::NoBrush);
                    painter_.drawEllipse(at, markSize + 1, markSize + 1);
                }
            }
        }
    }

    /// Hundreds of them would hide the picture, which then shows the matter without them.
    void signs() {
        painter_.setRenderHint(QPainter::Antialiasing);
        for (const auto& [peer, entities, missing] : peers_) {
            const Entities ghosts = ghostsAmong(*peer, entities);
            if (ghosts.size() + missing.size() > crowdSize) {
                continue;
            }
            const QColor colour = peer->look.colour();
            for (const Sighting* entity : ghosts) {
                drawGhostSign(painter_, ink_.pixel(entity->position), signRadius, colour);
            }
            for (const Sighting* entity : missing) {
                drawMissingSign(painter_, ink_.pixel(entity->position), markSize, colour);
            }
        }
    }

    /// Smaller where it would cover the entity's hit-box.
    [[nodiscard]] double markSizeOf(const Sighting& entity) const {
        const std::vector<Shape>& shapes = entity.traits->shapes;
        return shapes.empty()
                   ? markSize
                   : std::clamp(ink_.boxOf({}, shapes[0]).width() * 0.6, 0.6 * markSize, markSize);
    }

    [[nodiscard]] bool mayBeSeen(const Sighting& entity) const {
        const QPointF at = ink_.pixel(entity.position);
        if (ink_.view.shows(at, signRadius)) {
            return true;
        }
        double reach = 0;
        for (const Shape& shape : entity.traits->shapes) {
            reach = std::max(reach, distance(shape.size, {}) + distance(shape.offset, {}));
        }
        return ink_.view.shows(at, reach * ink_.view.scale) ||
               (entity.truth && ink_.view.shows(ink_.pixel(*entity.truth), 0));
    }

    [[nodiscard]] QRectF footprint(const PeerSightings& peer, const Sighting& entity) const {
        const double radius = peer.isGhost(entity) ? signRadius : markSize * 0.9;
        QRectF area = around(ink_.pixel(entity.position), QSizeF(radius, radius) * 2);
        for (const Shape& shape : entity.traits->shapes) {
            area |= peer.look.isServer ? ink_.boxOf(entity.position, shape) : area;
        }
        return area;
    }

    Ink& ink_;
    QPainter& painter_;
    std::vector<InView> peers_;
    bool crowd_ = false;
};

void paintDrawing(Ink& ink, const protocol::Draw& draw) {
    ink.painter.setPen(QPen(faded(theme().muted, 0.55), 1, Qt::DashLine));
    for (const std::vector<Vec3>& line : draw.lines) {
        QPolygonF points;
        for (const Vec3& point : line) {
            points << ink.pixel(point);
        }
        ink.painter.drawPolyline(points);
    }
    ink.painter.setPen(theme().muted);
    for (const protocol::Draw::Label& label : draw.labels) {
        if (const QPointF at = ink.pixel(label.position); ink.view.shows(at, 0)) {
            ink.painter.drawText(around(at, {1, 1}), Qt::AlignCenter | Qt::TextDontClip,
                                 shortText(label.text));
        }
    }
}

void paintCorrections(Ink& ink, const PeerSightings& peer) {
    for (const auto& [correction, age] :
         std::views::reverse(peer.corrections) | std::views::take(crowdSize)) {
        const QLineF jump(ink.pixel(correction->from), ink.pixel(correction->to));
        if (jump.length() >= 1) {
            const double opacity = 1 - 0.8 * age / Scene::correctionSeconds;
            drawArrow(ink.painter, jump.p1(), jump.p2(), faded(peer.look.colour(), opacity));
        }
    }
}

void paintFlags(Ink& ink, const PeerSightings& peer) {
    constexpr double height = 18;
    for (const auto& [mark, age] : std::views::reverse(peer.marks) | std::views::take(mostTags)) {
        const QPointF foot = ink.pixel(*mark->position);
        drawFlag(ink.painter, foot, height, peer.look.colour());
        if (!mark->text.empty()) {
            ink.tag(shortText(mark->text), around(foot - QPointF(0, height / 2), {height, height}),
                    peer.look.colour());
        }
    }
}

} // namespace

void paintScene(Ink& ink, const Scene& scene, const SceneLayers& layers,
                const Highlights& highlights) {
    const std::set<EntityKey>& emphasised = highlights.emphasised;
    setTextSize(ink.painter, 11);
    ink.painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& drawing : scene.drawings) {
        paintDrawing(ink, *drawing);
    }
    if (!emphasised.empty()) {
        EntityPainter(ink, scene, [&](EntityKey key) {
            return !emphasised.contains(key);
        }).paint(layers);
        ink.veil();
    }
    EntityPainter front(
        ink, scene, [&](EntityKey key) { return emphasised.empty() || emphasised.contains(key); });
    SceneLayers fuller = layers; // A finding may be about a client's hit-box.
    fuller.clientShapes = layers.clientShapes || !emphasised.empty();
    front.paint(fuller);
    front.reserveRoom();
    for (const PeerSightings& peer : scene.peers) {
        if (layers.corrections) {
            paintCorrections(ink, peer);
        }
        if (layers.marks) {
            paintFlags(ink, peer);
        }
    }
    if (highlights.selected) {
        const QString remark = emphasised.contains(*highlights.selected)
                                   ? hiddenDifference(scene, *highlights.selected)
                                   : QString();
        EntityPainter(ink, scene, [&](EntityKey key) {
            return key == highlights.selected;
        }).frame(remark);
    }
    if (layers.labels) {
        front.labels(highlights.selected);
    }
}

} // namespace seedscope
