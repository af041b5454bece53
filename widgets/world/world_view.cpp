#include "widgets/world/world_view.h"

#include "widgets/world/scene_facts.h"
#include "widgets/world/world_picture.h"

#include <QAction>
#include <QApplication>
#include <QMouseEvent>

namespace seedscope {
namespace {

/// A lag moves an entity by about its own size, which has to be this many pixels to be plain.
constexpr double comfortableBody = 36;
constexpr double reachInPixels = 12;
constexpr double followingEase = 0.15;
constexpr std::chrono::milliseconds glideInterval(16);

} // namespace

WorldView::WorldView() {
    setPainter([this](QPainter& painter, const Viewport& view) {
        paintWorld(painter, view,
                   {*scene_, projection(), level_, layers_, highlights_, signs_, &errorMap_,
                    hit_ ? &*hit_ : nullptr});
    });
    setInspector([this](Point place, double /*reach*/) {
        if (const auto key = entityUnder(place)) {
            return factsAbout(*scene_, *key);
        }
        const ErrorMap::Square* square = squareUnder(place);
        return square != nullptr ? factsAbout(*square) : std::vector<Fact>{};
    });
    connect(findChild<QAction*>("view.fit"), &QAction::triggered, this, &WorldView::letGo);
    gliding_.setInterval(glideInterval);
    gliding_.callOnTimeout(this, &WorldView::glide);
}

Projection WorldView::projection() const {
    return {scene_->projection.up, scene_->projection.hasDepth, facing_};
}

void WorldView::setScene(ScenePointer scene) {
    scene_ = std::move(scene);
    signs_.note(*scene_);
    findBounds();
    if (followed_ && !gliding_.isActive()) {
        gliding_.start();
    }
    update();
}

void WorldView::setLevel(Level level) {
    level_ = std::move(level);
    findBounds();
    update();
}

void WorldView::setLayers(const SceneLayers& layers) {
    const bool mapOpened = layers.errorMap && !layers_.errorMap;
    layers_ = layers;
    if (mapOpened) {
        findBounds();
    }
    update();
}

void WorldView::setErrorMap(ErrorMap map) {
    errorMap_ = std::move(map);
    findBounds();
    update();
}

void WorldView::setFacing(Facing facing) {
    facing_ = facing;
    roamed_.reset();
    const double scale = view().scale;
    findBounds();
    const std::optional<EntityKey> kept = followed_ ? followed_ : highlights_.selected;
    const Sighting* entity = kept ? scene_->find(*kept) : nullptr;
    if (hit_) {
        frameHit();
    } else if (entity != nullptr) {
        centreOn(projection()(entity->position), scale);
    } else {
        fit();
    }
}

void WorldView::select(std::optional<EntityKey> key) {
    highlights_.selected = key;
    const Sighting* entity = key ? scene_->find(*key) : nullptr;
    if (key && followed_) {
        follow(key);
    } else if (entity != nullptr) {
        const Point place = projection()(entity->position);
        if (!view().shows(view().toScreen(place), 0)) {
            centreOn(place, view().scale);
        }
    }
    update();
}

void WorldView::emphasise(std::set<EntityKey> keys) {
    highlights_.emphasised = std::move(keys);
    update();
}

void WorldView::showHit(std::optional<ClaimedHit> hit) {
    hit_ = std::move(hit);
    if (hit_) {
        follow({});
        frameHit();
    }
    update();
}

void WorldView::frameHit() {
    constexpr double shareOfCanvas = 0.45;
    if (const std::optional<Rect> area = hit_->area(projection())) {
        const double scale = Viewport::fitting(*area, view().size * shareOfCanvas).scale;
        centreOn({area->x + area->width / 2, area->y + area->height / 2},
                 area->width + area->height > 0 ? scale : view().scale);
    }
}

/// Fitting is to where entities are now: one that strayed far once should not shrink the rest.
void WorldView::letGo() {
    follow({});
    roamed_.reset();
    findBounds();
}

void WorldView::startOver() {
    scene_ = std::make_shared<const Scene>();
    level_ = {};
    errorMap_ = {};
    highlights_ = {};
    hit_.reset();
    signs_ = {};
    letGo();
    framed_ = false;
    fit();
}

void WorldView::restore(std::optional<Facing> facing, const SignsSeen& signs,
                        std::optional<Rect> shown) {
    facing_ = facing;
    signs_ = signs;
    letGo();
    shown ? restoreView(*shown) : fit();
}

void WorldView::findBounds() {
    if (showsLevel()) {
        setBounds(level_.area(projection()));
        frameFirstPicture();
    } else {
        growBounds();
    }
}

void WorldView::growBounds() {
    const Projection project = projection();
    QPolygonF places;
    const auto include = [&](const Vec3& position) {
        const Point at = project(position);
        if (!roamed_ || !roamed_->contains(at.x, at.y)) {
            places << QPointF(at.x, at.y);
        }
    };
    for (const PeerSightings& peer : scene_->peers) {
        for (const Sighting& entity : peer.entities) {
            include(entity.position);
        }
    }
    if (layers_.errorMap) {
        for (const ErrorMap::Spot& each : errorMap_.spots()) {
            include(each.spot.position);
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
        const double forLegends = layers_.errorMap ? 1.1 : 1;
        setBounds({roamed_->x(), roamed_->y(), roamed_->width(), roamed_->height() * forLegends});
    }
}

const Sighting* WorldView::player() const {
    for (const PeerSightings& peer : scene_->peers) {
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
    const double width = shapes.empty() ? 0 : projection().extent(shapes.front().size).x;
    const double scale = comfortableBody / (width > 0 ? width : level_.tileSize);
    if (scale > 1.5 * view().scale) {
        centreOn(projection()(own->position), scale);
        follow(own->key());
    }
}

void WorldView::centreOn(Point place, double scale) {
    const Point size = Point{view().size.width(), view().size.height()} * (1 / scale);
    showArea({place.x - size.x / 2, place.y - size.y / 2, size.x, size.y});
    zoomBy(scale / view().scale, view().middle()); // Takes back the margin of `showArea`.
}

void WorldView::glide() {
    const Sighting* target = followed_ ? scene_->find(*followed_) : nullptr;
    const Point centre = view().toWorld(view().middle());
    const Point away = target != nullptr ? projection()(target->position) - centre : Point{};
    if (std::hypot(away.x, away.y) * view().scale <= 1) {
        gliding_.stop();
        return;
    }
    // After a jump in time it may be far off, and a long glide would only lose the user.
    const bool inSight = view().shows(view().toScreen(centre + away), 0);
    centreOn(centre + away * (inSight ? followingEase : 1), view().scale);
}

void WorldView::followPlayer() {
    const Sighting* target = highlights_.selected ? scene_->find(*highlights_.selected) : nullptr;
    target = target != nullptr ? target : player();
    for (const PeerSightings& peer : scene_->peers) {
        if (target == nullptr && !peer.entities.empty()) {
            target = &peer.entities.front();
        }
    }
    follow(target != nullptr ? std::optional(target->key()) : std::nullopt);
}

void WorldView::follow(std::optional<EntityKey> key) {
    framed_ = true;
    followed_ = key;
    gliding_.start();
    emit followingChanged(key.has_value());
}

std::optional<EntityKey> WorldView::entityUnder(Point place) const {
    return entityAt(*scene_, projection(), place, reachInPixels / view().scale);
}

const ErrorMap::Square* WorldView::squareUnder(Point place) {
    return layers_.errorMap ? errorMap_.squareAt(place, view().scale, projection()) : nullptr;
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
        const std::optional<EntityKey> key = entityUnder(place);
        if (const ErrorMap::Square* square = key ? nullptr : squareUnder(place)) {
            follow({});
            emit timeChosen(square->worst.spot.t);
        } else {
            select(key);
            emit entityChosen(key);
        }
    }
    Canvas::mouseReleaseEvent(event);
}

void WorldView::mouseDoubleClickEvent(QMouseEvent* event) {
    // The first click may have set the view gliding, so what it selected counts.
    if (highlights_.selected) {
        follow(highlights_.selected);
    } else if (squareUnder(view().toWorld(event->position())) == nullptr) {
        letGo();
        Canvas::mouseDoubleClickEvent(event);
    }
}

void WorldView::wheelEvent(QWheelEvent* event) {
    framed_ = true;
    Canvas::wheelEvent(event);
}

} // namespace seedscope
