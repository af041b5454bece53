#include "widgets/world/scene_legend.h"

#include "widgets/theme/theme.h"

#include <QObject>
#include <QPainter>

#include <span>

namespace seedscope {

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
    entries.reserve(scene.peers.size());
    for (const PeerSightings& peer : scene.peers) {
        entries.push_back({peer.label, [&](QPointF at) { peer.look.draw(painter, at, 10); }});
    }
    if (layers.hitBoxes) {
        entries.push_back({QObject::tr("server's hit-box"), [&](QPointF at) {
                               outline(hitBoxColour());
                               painter.drawRect(QRectF(-5, -5, 10, 10).translated(at));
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
    setTextSize(painter, 12);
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
