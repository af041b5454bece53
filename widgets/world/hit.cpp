#include "widgets/world/hit.h"

#include "widgets/theme/theme.h"

#include <QObject>

namespace seedscope {

using protocol::Shape;

namespace {

constexpr double markSize = 12;
/// In sizes of the target. One further off is left out of view, or the target would be a speck.
constexpr double farthestAttacker = 6;

/// Returns the area that it took.
QRectF paintBody(Ink& ink, const Vec3& position, const std::vector<Shape>& shapes,
                 const PeerLook& look) {
    QRectF area = around(ink.pixel(position), QSizeF(markSize, markSize) * 1.5);
    const QColor colour = look.isServer ? hitBoxColour() : look.colour();
    for (const Shape& shape : shapes) {
        const bool hurt = shape.purpose == Shape::Purpose::Hurt;
        ink.painter.setPen(QPen(colour, 2, hurt ? Qt::DashLine : Qt::SolidLine));
        ink.painter.setBrush(faded(colour, 0.14));
        ink.shape(position, shape);
        area |= ink.boxOf(position, shape);
    }
    look.draw(ink.painter, ink.pixel(position), markSize);
    ink.reserve(area);
    return area;
}

} // namespace

QString ClaimedHit::verdict() const {
    if (!review.accepted) {
        return QObject::tr("No verdict");
    }
    return *review.accepted ? QObject::tr("Accepted") : QObject::tr("Rejected");
}

QString ClaimedHit::verdictSign() const {
    if (!review.accepted) {
        return "?";
    }
    return *review.accepted ? "✓" : "✗";
}

QColor ClaimedHit::verdictColour() const {
    if (!review.accepted) {
        return theme().muted;
    }
    return *review.accepted ? theme().good : theme().danger;
}

std::optional<double> ClaimedHit::apart() const {
    return review.sawTarget && review.judgedTarget
               ? std::optional(distance(*review.sawTarget, *review.judgedTarget))
               : std::nullopt;
}

std::optional<double> ClaimedHit::late() const {
    const std::optional<double> judged = review.rewoundTo ? review.rewoundTo : review.judgedAt;
    return judged && review.sawTime ? std::optional(*judged - *review.sawTime) : std::nullopt;
}

std::optional<Rect> ClaimedHit::area(const Projection& project) const {
    QPolygonF corners;
    const auto add = [&](const std::optional<Vec3>& position, std::vector<Shape> shapes) {
        shapes.emplace_back();
        for (const Shape& shape : position ? shapes : std::vector<Shape>()) {
            const Point centre = project(*position + shape.offset);
            const Point half = project.extent(shape.size) * 0.5;
            corners << QPointF(centre.x - half.x, centre.y - half.y)
                    << QPointF(centre.x + half.x, centre.y + half.y);
        }
    };
    add(review.sawTarget, review.shownShapes);
    add(review.judgedTarget, review.judgedShapes);
    const QRectF target = corners.boundingRect();
    add(review.sawAttacker, {});
    QRectF all = corners.boundingRect();
    const auto span = [](const QRectF& area) { return area.width() + area.height(); };
    if (span(target) > 0 && span(all) > farthestAttacker * span(target)) {
        all = target.adjusted(-span(target) / 2, -span(target) / 2, span(target) / 2,
                              span(target) / 2);
    }
    return corners.empty() ? std::nullopt
                           : std::optional(Rect{all.x(), all.y(), all.width(), all.height()});
}

std::vector<ClaimedHit> hitsIn(const Trace& trace, const Monitor& monitor, const std::string& space,
                               std::optional<PeerId> server) {
    std::vector<ClaimedHit> hits;
    for (const Peer* peer : peersIn(trace, space)) {
        if (const Comparison* comparison = monitor.comparison(peer->id, space, server)) {
            const QString client = shortText(peer->label);
            const bool clocked =
                comparison->alignment && comparison->alignment->clock.basis != ClockBasis::Motion;
            for (const HitReview& review : comparison->hits) {
                hits.push_back({review, client, PeerLook::of(*peer),
                                peer->frames(space)->hasDepth(), clocked});
            }
        }
    }
    std::ranges::stable_sort(hits, {}, [](const ClaimedHit& hit) { return hit.review.t; });
    return hits;
}

void paintHit(Ink& ink, const ClaimedHit& hit) {
    const HitReview& review = hit.review;
    const QString target = shortText(review.target.text());
    QPainter& painter = ink.painter;
    painter.setRenderHint(QPainter::Antialiasing);
    setTextSize(painter, 12);
    if (review.sawAttacker && review.sawTarget) {
        painter.setPen(QPen(hit.look.colour(), 1.5, Qt::DashLine));
        painter.drawLine(ink.pixel(*review.sawAttacker), ink.pixel(*review.sawTarget));
    }
    const auto body = [&](const std::optional<Vec3>& position, const std::vector<Shape>& shapes,
                          const PeerLook& look) {
        return position ? paintBody(ink, *position, shapes, look) : QRectF();
    };
    const QRectF attacker = body(review.sawAttacker, {}, hit.look);
    const QRectF seen = body(review.sawTarget, review.shownShapes, hit.look);
    const QRectF judged = body(review.judgedTarget, review.judgedShapes, {.isServer = true});
    if (hit.apart()) {
        QLineF gap(ink.pixel(*review.sawTarget), ink.pixel(*review.judgedTarget));
        if (const double length = gap.length(); length > 2 * markSize) {
            const double clear = 0.7 * markSize / length;
            drawArrow(painter, gap.pointAt(clear), gap.pointAt(1 - clear), theme().text);
        }
    }
    const QString verdict = hit.verdictSign() + ' ' + hit.verdict();
    ink.tag(QObject::tr("%1 saw target %2 here").arg(hit.client, target), seen, hit.look.colour());
    ink.tag((review.rewoundTo ? QObject::tr("%1 · the server rewound it to here")
                              : QObject::tr("%1 · the server had it here"))
                .arg(verdict),
            judged, hitBoxColour());
    ink.tag(QObject::tr("Attacker %1").arg(shortText(review.by.text())), attacker,
            hit.look.colour());
}

} // namespace seedscope
