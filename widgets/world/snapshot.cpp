#include "widgets/world/snapshot.h"

#include "widgets/world/world_picture.h"

#include <QBuffer>
#include <QImage>

namespace seedscope {
namespace {

/// In pixels: the size of a body around a place, and in a close look at an entity that is wrong.
constexpr double bodyLength = 36;
constexpr double closeBodyLength = 96;
constexpr double longestError = 160;
constexpr double margin = 70;

/// The finding's entity or the peer's own player, as that peer has it if it does.
const Sighting* entityOf(const Subject& subject, const Scene& scene, const Trace& trace) {
    const Peer* peer =
        trace.find(subject.finding != nullptr ? subject.finding->peer : subject.peer);
    const std::optional<protocol::Id> id =
        subject.finding != nullptr ? subject.finding->evidence.entity : std::nullopt;
    for (const PeerSightings& seen : scene.peers) {
        for (const Sighting& entity : seen.entities) {
            if (peer != nullptr && seen.look == PeerLook::of(*peer) &&
                (id ? entity.key() == id->key : entity.traits->mode == protocol::Mode::Predicted)) {
                return &entity;
            }
        }
    }
    return id ? scene.find(id->key) : nullptr;
}

Viewport frame(const Scene& scene, std::optional<Point> pin, const Sighting* wrong, QSize size) {
    QPolygonF places;
    std::vector<double> bodies;
    for (const PeerSightings& peer : scene.peers) {
        for (const Sighting& entity : peer.entities) {
            const Point at = scene.projection(entity.position);
            places << QPointF(at.x, at.y);
            if (!entity.traits->shapes.empty()) {
                bodies.push_back(scene.projection.extent(entity.traits->shapes.front().size).x);
            }
        }
    }
    if (pin) {
        places << QPointF(pin->x, pin->y);
    }
    QRectF all = places.boundingRect();
    all = all.width() + all.height() > 0 ? all : all.adjusted(-10, -10, 10, 10);
    Viewport view = Viewport::fitting({all.x(), all.y(), all.width(), all.height()}, size, margin);
    const double body = bodies.empty() ? 0 : median(std::move(bodies));
    if (body <= 0) {
        return view;
    }
    const double close = wrong != nullptr ? 1 / std::max(body / closeBodyLength,
                                                         wrong->error().value_or(0) / longestError)
                                          : bodyLength / body;
    const bool seesAll = close <= view.scale || !pin;
    view.scale = seesAll ? std::min(view.scale, 2 * close) : close;
    view.pin(seesAll ? Point{all.center().x(), all.center().y()} : *pin, view.middle());
    return view;
}

} // namespace

TimeView viewFor(Cause cause) {
    const bool ofLag = cause == Cause::ExcessLag || cause == Cause::ClockDrift;
    return ofLag ? TimeView::SameInstant : TimeView::LagAligned;
}

SavedView viewOf(const Subject& subject, const Trace& trace, const Monitor& monitor) {
    SavedView saved{.request = {.space = subject.space}};
    if (trace.find(subject.leader)->isServer()) {
        saved.request.server = subject.leader;
    }
    if (const Finding* finding = subject.finding) {
        saved.request.view = viewFor(finding->cause);
        saved.finding = {finding->cause, finding->peer};
        saved.selected = finding->evidence.entity;
        saved.emphasised = finding->entities;
    }
    const Scene scene = sceneAt(trace, monitor, saved.request, subject.t);
    const Sighting* entity = subject.place ? nullptr : entityOf(subject, scene, trace);
    if (subject.place || entity != nullptr) {
        saved.pin = scene.projection(subject.place ? *subject.place : entity->position);
    }
    const Sighting* wrong = saved.selected ? entity : nullptr;
    saved.shown = frame(scene, saved.pin, wrong, saved.size).visible();
    saved.t = scene.t;
    saved.request.alignments = scene.alignments;
    saved.signs.note(scene);
    return saved;
}

std::string drawView(const Trace& trace, const CapturedView& view) {
    SavedView saved = SavedView::from(view);
    const Highlights highlights = saved.highlights();
    saved.request.selected = highlights.selected;
    saved.request.trailsWithin = saved.layers.trails ? saved.shown : std::nullopt;
    const Scene scene = sceneAt(trace, Monitor(), saved.request, saved.t);
    const Level level = scene.world ? buildLevel(*scene.world, theme()) : Level{};
    const Viewport port = saved.shown ? Viewport::fitting(*saved.shown, saved.size)
                                      : frame(scene, saved.pin, nullptr, saved.size);

    QImage image(saved.size, QImage::Format_RGB32);
    image.fill(theme().canvas);
    QPainter painter(&image);
    painter.setFont(QFont("Inter"));
    paintWorld(painter, port,
               {scene, scene.projection, level, saved.layers, highlights, saved.signs, nullptr,
                nullptr, saved.pin});
    painter.end();
    QBuffer png;
    image.save(&png, "PNG");
    return png.data().toStdString();
}

} // namespace seedscope
