#include "widgets/world/world_view.h"

#include "widgets/world/scene_facts.h"
#include "widgets/world/scene_legend.h"

#include <QAction>
#include <QApplication>
#include <QMouseEvent>

namespace seedscope {
namespace {

/// A lag moves an entity by about its own size, which has to be this many pixels to be plain.
constexpr double comfortableBody = 36;
constexpr double reachInPixels = 12;
constexpr double followingEase = 0.12;

} // namespace

WorldView::WorldView() {
    setPainter([this](QPainter& painter, const Viewport& view) {
        if (level_.picture && layers_.level) {
            level_.paint(painter, view, scene_.projection);
        }
        paintScene(painter, view, scene_, layers_);
        paintLegend(painter, view.size, scene_, layers_);
    });
    setInspector([this](Point place, double /*reach*/) {
        const auto key = entityAt(scene_, place, reachInPixels / view().scale);
        return key ? factsAbout(scene_, *key) : std::vector<Fact>{};
    });
    connect(findChild<QAction*>("view.fit"), &QAction::triggered, this, &WorldView::letGo);
}

void WorldView::setScene(Scene scene) {
    scene_ = std::move(scene);
    if (level_.picture) {
        setBounds(level_.area(scene_.projection));
        frameFirstPicture();
    } else {
        growBounds();
    }
    if (const Sighting* target = followed_ ? scene_.find(*followed_) : nullptr) {
        const Point centre = view().toWorld(view().middle());
        const Point away = scene_.projection(target->position) - centre;
        if (std::hypot(away.x, away.y) * view().scale > 1) {
            centreOn(centre + away * followingEase, view().scale);
        }
    }
    update();
}

void WorldView::setLevel(Level level) {
    level_ = std::move(level);
    update();
}

void WorldView::setLayers(const SceneLayers& layers) {
    layers_ = layers;
    update();
}

/// Fitting is to where entities are now: one that strayed far once should not shrink the rest.
void WorldView::letGo() {
    follow({});
    roamed_.reset();
}

void WorldView::startOver() {
    letGo();
    framed_ = false;
    level_ = {};
    fit();
}

void WorldView::growBounds() {
    QPolygonF places;
    for (const PeerSightings& peer : scene_.peers) {
        for (const Sighting& entity : peer.entities) {
            const Point at = scene_.projection(entity.position);
            if (!roamed_ || !roamed_->contains(at.x, at.y)) {
                places << QPointF(at.x, at.y);
            }
        }
    }
    if (!places.empty()) {
        // With room to spare, so that the view does not shift with every step.
        const QRectF strays = places.boundingRect();
        const QRectF all = strays | roamed_.value_or(QRectF());
        const double longer = std::max(all.width(), all.height());
        const double spare = longer > 0 ? longer * 0.06 : 1;
        roamed_ = all | strays.adjusted(-spare, -spare, spare, spare);
    }
    if (roamed_) {
        setBounds({roamed_->x(), roamed_->y(), roamed_->width(), roamed_->height()});
    }
}

const Sighting* WorldView::player() const {
    for (const PeerSightings& peer : scene_.peers) {
        for (const Sighting& entity : peer.entities) {
            if (!peer.look.isServer && entity.traits->mode == protocol::Mode::Predicted) {
                return &entity;
            }
        }
    }
    return nullptr;
}

void WorldView::frameFirstPicture() {
    const Sighting* own = framed_ ? nullptr : player();
    if (own == nullptr) {
        return;
    }
    framed_ = true;
    const auto& shapes = own->traits->shapes;
    const double width = shapes.empty() ? 0 : scene_.projection.extent(shapes.front().size).x;
    const double scale = comfortableBody / (width > 0 ? width : level_.tileSize);
    if (scale > 1.5 * view().scale) {
        centreOn(scene_.projection(own->position), scale);
        follow(own->traits->id.key);
    }
}

void WorldView::centreOn(Point place, double scale) {
    const Point size = Point{view().size.width(), view().size.height()} * (1 / scale);
    showArea({place.x - size.x / 2, place.y - size.y / 2, size.x, size.y});
    zoomBy(scale / view().scale, view().middle()); // Takes back the margin of `showArea`.
}

void WorldView::followPlayer() {
    const Sighting* target = player();
    for (const PeerSightings& peer : scene_.peers) {
        if (target == nullptr && !peer.entities.empty()) {
            target = &peer.entities.front();
        }
    }
    follow(target != nullptr ? std::optional(target->traits->id.key) : std::nullopt);
}

void WorldView::follow(std::optional<EntityKey> key) {
    framed_ = true;
    followed_ = key;
    emit followingChanged(key.has_value());
}

void WorldView::paintEvent(QPaintEvent* event) {
    const auto start = std::chrono::steady_clock::now();
    Canvas::paintEvent(event);
    paintTime_ = std::chrono::steady_clock::now() - start;
}

void WorldView::mousePressEvent(QMouseEvent* event) {
    pressed_ = event->position();
    Canvas::mousePressEvent(event);
}

void WorldView::mouseMoveEvent(QMouseEvent* event) {
    if (pressed_) {
        if ((event->position() - *pressed_).manhattanLength() < QApplication::startDragDistance()) {
            return;
        }
        pressed_.reset();
        follow({});
    }
    Canvas::mouseMoveEvent(event);
}

void WorldView::mouseReleaseEvent(QMouseEvent* event) {
    if (std::exchange(pressed_, std::nullopt)) {
        const Point place = view().toWorld(event->position());
        if (const auto key = entityAt(scene_, place, reachInPixels / view().scale)) {
            follow(key);
        }
    }
    Canvas::mouseReleaseEvent(event);
}

void WorldView::mouseDoubleClickEvent(QMouseEvent* event) {
    letGo();
    Canvas::mouseDoubleClickEvent(event);
}

void WorldView::wheelEvent(QWheelEvent* event) {
    framed_ = true;
    Canvas::wheelEvent(event);
}

} // namespace seedscope
