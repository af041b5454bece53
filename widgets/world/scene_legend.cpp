#include "widgets/world/scene_legend.h"

#include "widgets/theme/theme.h"

#include <QObject>

namespace seedscope {
namespace {

constexpr double margin = 12;

struct Entry {
    QString name;
    std::function<void(QPointF)> draw;
};

std::vector<Entry> entriesFor(QPainter& painter, const Scene& scene, const SceneLayers& layers,
                              const SignsSeen& seen) {
    std::vector<Entry> entries;
    const auto add = [&](bool shown, const QString& name, std::function<void(QPointF)> draw) {
        if (shown) {
            entries.push_back({name, std::move(draw)});
        }
    };
    for (const PeerSightings& peer : scene.peers) {
        add(true, peer.label, [&](QPointF at) { peer.look.draw(painter, at, 10); });
    }
    add(layers.hitBoxes && seen.hitBox, QObject::tr("server's hit-box"), [&](QPointF at) {
        painter.setPen(QPen(hitBoxColour(), 1.5));
        painter.drawRect(around(at, {10, 10}));
    });
    add(seen.predicted, QObject::tr("predicted"),
        [&](QPointF at) { painter.drawEllipse(at, 5.5, 5.5); });
    add(layers.errorLines && scene.peers.size() > 1, QObject::tr("error"),
        [&](QPointF at) { painter.drawLine(at + QPointF(-6, 3), at + QPointF(6, -3)); });
    add(layers.corrections && seen.correction, QObject::tr("correction"), [&](QPointF at) {
        drawArrow(painter, at + QPointF(-7, 3), at + QPointF(7, -3), theme().muted);
    });
    add(seen.ghost, QObject::tr("ghost"),
        [&](QPointF at) { drawGhostSign(painter, at, 5.5, theme().muted); });
    add(seen.missing, QObject::tr("missing"),
        [&](QPointF at) { drawMissingSign(painter, at, 5.5, theme().muted); });
    return entries;
}

} // namespace

void SignsSeen::note(const Scene& scene) {
    for (const PeerSightings& peer : scene.peers) {
        missing = missing || !peer.missing.empty();
        correction = correction || !peer.corrections.empty();
        for (const Sighting& entity : peer.entities) {
            if (peer.look.isServer) {
                hitBox = hitBox || !entity.traits->shapes.empty();
            } else {
                predicted = predicted || entity.traits->mode == protocol::Mode::Predicted;
                ghost = ghost || peer.isGhost(entity);
            }
        }
    }
}

QRectF paintLegend(QPainter& painter, QSizeF size, const Scene& scene, const SceneLayers& layers,
                   const SignsSeen& seen) {
    constexpr double lineHeight = 20;
    constexpr double padding = 5;
    constexpr int mostLines = 2;
    constexpr double roomForZoomBar = 130;
    constexpr double markWidth = 18;
    setTextSize(painter, 12);
    const std::vector<Entry> entries = entriesFor(painter, scene, layers, seen);
    std::vector<QRectF> places;
    QRectF all;
    QPointF next(margin, padding);
    for (const Entry& entry : entries) {
        const double width =
            markWidth + painter.fontMetrics().horizontalAdvance(entry.name) + margin;
        if (next.x() + width > size.width() - roomForZoomBar && !places.empty()) {
            next = {margin, next.y() + lineHeight};
        }
        if (next.y() > mostLines * lineHeight) {
            break;
        }
        all |= places.emplace_back(next, QSizeF(width, lineHeight));
        next.rx() += width;
    }
    QRectF card(margin, 0, all.right(), all.bottom() + padding);
    card.moveBottom(size.height() - margin);
    if (!places.empty()) {
        drawCard(painter, card);
    }
    for (std::size_t i = 0; i < places.size(); ++i) {
        const QRectF place = places[i].translated(card.topLeft());
        painter.setPen(QPen(theme().muted, 1.5));
        painter.setBrush(Qt::NoBrush);
        entries[i].draw({place.left() + 6, place.center().y()});
        painter.setPen(theme().muted);
        painter.drawText(place.adjusted(markWidth, 0, 0, 0), Qt::AlignVCenter, entries[i].name);
    }
    return card;
}

void paintAxes(QPainter& painter, QSizeF size, const Projection& project) {
    constexpr double arm = 30;
    constexpr double aboveZoomBar = 86;
    const auto& [across, down] = project.axes();
    const QPointF middle(size.width() - margin - arm - 4, size.height() - aboveZoomBar);
    const QPointF origin = middle - QPointF(across.sign, down.sign) * arm / 2;
    setTextSize(painter, 12);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [name, way] : {std::pair(across.name, QPointF(across.sign, 0)),
                                    std::pair(down.name, QPointF(0, down.sign))}) {
        drawArrow(painter, origin, origin + way * arm, theme().muted);
        painter.setPen(theme().text);
        painter.drawText(around(origin + way * (arm + 8) - QPointF(0, 1), {16, 16}),
                         Qt::AlignCenter, QString(QChar(name)));
    }
}

} // namespace seedscope
