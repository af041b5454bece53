#include "widgets/timeline/lane_painter.h"

#include "widgets/theme/theme.h"

#include <QObject>
#include <QPainter>

#include <ranges>

namespace seedscope {
namespace {

/// A round trip stands until the next, unless that takes longer than this.
constexpr double longestHold = 1.5;

QColor withAlpha(QColor colour, float alpha) {
    colour.setAlphaF(alpha);
    return colour;
}

/// In the part of `box` that is in view, and only if a few letters fit.
void writeIn(QPainter& painter, QRectF box, const QString& text, const QColor& colour,
             Qt::Alignment alignment = Qt::AlignLeft) {
    box = (box & painter.clipBoundingRect()).adjusted(5, 0, -3, 0);
    if (box.width() >= 28) {
        painter.setPen(colour);
        painter.drawText(box, static_cast<int>(Qt::AlignVCenter | alignment),
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, box.width()));
    }
}

void paintMeter(QPainter& painter, const Lane& lane, const LaneArea& area, double top) {
    const QColor fill = withAlpha(lane.look.colour(), lane.hasRoundTrips ? 0.34F : 0.16F);
    const QColor edge = withAlpha(lane.look.colour(), lane.hasRoundTrips ? 0.9F : 0.4F);
    std::optional<double> next;
    for (auto each = lane.readings.rbegin(); each != lane.readings.rend(); ++each) {
        const double value = lane.valueOf(*each);
        if (value <= 0) {
            continue;
        }
        const double until =
            std::min(next.value_or(lane.kept.to), each->t + lane.step + longestHold);
        const int left = qRound(area.scale.x(each->t));
        const int width = qRound(area.scale.x(until)) - left;
        const int height = qRound(std::min(1.0, value / top) * (LaneArea::meterHeight - 1));
        const int y = area.top + area.height() - height;
        if (width > 0) {
            painter.fillRect(left, y, width, height, fill);
            painter.fillRect(left, y - 1, width, 1, edge);
        }
        next = each->t;
    }
}

/// Lost snapshots hang from the top and late ones stand on the floor, each by its share.
void paintSnapshots(QPainter& painter, const Lane& lane, const LaneArea& area) {
    for (const Reading& reading : lane.readings) {
        if (reading.late + reading.lost == 0) {
            continue;
        }
        const QRect box = area.meter({reading.t, reading.t + lane.step}).toRect();
        const auto heightOf = [&](int count) {
            return count > 0 ? std::max(2, box.height() * count / reading.snapshots / 2) : 0;
        };
        const int late = heightOf(reading.late) * 2 / 3;
        painter.fillRect(box.left(), box.top(), 2, heightOf(reading.lost), theme().danger);
        painter.fillRect(box.left(), box.bottom() + 1 - late, 2, late, theme().warning);
    }
}

void paintHits(QPainter& painter, const Lane& lane, const LaneArea& area) {
    constexpr double radius = 2.5;
    const QRectF meter = area.meter({});
    for (const double t : lane.corrections) {
        painter.fillRect(QRectF(std::round(area.scale.x(t)), meter.bottom() - 5, 1, 5),
                         theme().text);
    }
    painter.setBrush(Qt::NoBrush);
    for (const LaneHit& hit : lane.hits) {
        const QPointF at(area.scale.x(hit.t), meter.top() + 7);
        painter.setPen(QPen(hit.accepted == false ? theme().danger : theme().text, 1.3));
        if (hit.accepted == false) {
            painter.drawLine(at - QPointF(radius, radius), at + QPointF(radius, radius));
            painter.drawLine(at - QPointF(radius, -radius), at + QPointF(radius, -radius));
        } else {
            painter.drawEllipse(at, radius, radius);
        }
    }
}

void paintAbsence(QPainter& painter, const QRectF& box, const QColor& ink, bool hatched,
                  const QString& text) {
    painter.fillRect(box, theme().window);
    painter.fillRect(box, hatched ? QBrush(withAlpha(ink, 0.3F), Qt::BDiagPattern)
                                  : QBrush(withAlpha(ink, 0.22F)));
    writeIn(painter, box, text, ink, Qt::AlignHCenter);
}

void paintHoles(QPainter& painter, const Lane& lane, const LaneArea& area) {
    if (lane.dropped) {
        paintAbsence(painter, area.meter(*lane.dropped), theme().muted, true,
                     QObject::tr("dropped to stay within the disk budget"));
    }
    for (const Hole& hole : lane.holes) {
        const QRectF box = area.meter(hole.range);
        if (hole.kind == Hole::Kind::Away) {
            painter.fillRect(box, theme().window);
        } else {
            paintAbsence(painter, box,
                         hole.kind == Hole::Kind::Stall ? theme().danger : theme().muted,
                         hole.kind == Hole::Kind::Gap, nameOf(hole.kind));
        }
    }
}

void paintMarks(QPainter& painter, const Lane& lane, const LaneArea& area) {
    constexpr double widestLabel = 190;
    constexpr double labelHeight = 15;
    double room = widestLabel;
    for (auto mark = lane.marks.rbegin(); mark != lane.marks.rend(); ++mark) {
        const QRectF pole = area.meter({mark->t, mark->t});
        if (mark != lane.marks.rbegin()) {
            room = area.scale.x(std::prev(mark)->t) - pole.left() - 2;
        }
        const QString& text = mark->text;
        const double wanted = painter.fontMetrics().horizontalAdvance(text) + 11;
        const QRectF flag(
            pole.topLeft(),
            QSizeF(std::clamp(std::min(wanted, room), 6.0, widestLabel), labelHeight));
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().text);
        painter.drawRoundedRect(flag, 2, 2);
        painter.drawRect(QRectF(pole.topLeft(), QSizeF(1.5, pole.height())));
        writeIn(painter, flag.adjusted(0, 0, 2, 0), text, theme().window);
    }
}

/// A bar too short for its title has it at its side, if there is room before `next`.
void paintFinding(QPainter& painter, const LaneFinding& finding, const QRectF& bar, double next,
                  bool chosen) {
    painter.setPen(QPen(withAlpha(theme().danger, chosen ? 1 : 0.45F), 1));
    painter.setBrush(withAlpha(theme().danger, chosen ? 0.36F : 0.14F));
    painter.drawRoundedRect(bar.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
    const QRectF view = painter.clipBoundingRect();
    const double inside = (bar & view).width();
    const QRectF beside(bar.topRight(), QPointF(std::min(next, view.right()), bar.bottom()));
    const bool fits = inside > painter.fontMetrics().horizontalAdvance(finding.title) + 10;
    writeIn(painter, fits || beside.width() < inside ? bar : beside, finding.title, theme().text);
}

} // namespace

QRectF LaneArea::span(TimeRange range, double y, double height, double leastWidth) const {
    const double left = std::round(scale.x(range.from));
    return {left, y, std::max(leastWidth, std::round(scale.x(range.to)) - left), height};
}

QRectF LaneArea::meter(TimeRange range) const {
    return span(range, top + findingRows * findingHeight, meterHeight, 2);
}

QRectF LaneArea::bar(const LaneFinding& finding) const {
    return span(finding.range, top + finding.row * findingHeight, findingHeight - 2, 7);
}

double meterTop(const Lane& lane, const std::vector<Lane>& all) {
    if (!lane.hasRoundTrips) {
        // Twice the usual frame is half-way up, and one long frame does not flatten the rest.
        std::vector<float> times;
        times.reserve(lane.readings.size());
        for (const Reading& reading : lane.readings) {
            times.push_back(reading.frameTime);
        }
        std::erase(times, 0.0F);
        const auto middle = times.begin() + std::ssize(times) / 2;
        std::ranges::nth_element(times, middle);
        return times.empty() ? 1 : 4 * *middle;
    }
    float highest = 0.01F;
    for (const Lane& each : all) {
        for (const Reading& reading : each.readings) {
            highest = std::max(highest, reading.roundTrip);
        }
    }
    return 1.25 * highest;
}

void paintLane(QPainter& painter, const Lane& lane, const LaneArea& area, double meterTop,
               std::optional<int> chosenFinding) {
    setTextSize(painter, 11);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.fillRect(area.meter(lane.kept), withAlpha(theme().hover, 0.65F));
    paintMeter(painter, lane, area, meterTop);
    paintHoles(painter, lane, area);
    paintSnapshots(painter, lane, area);
    painter.setRenderHint(QPainter::Antialiasing);
    paintHits(painter, lane, area);
    paintMarks(painter, lane, area);
    std::vector<double> nextBars(lane.findingRows, std::numeric_limits<double>::max());
    for (const LaneFinding& finding : lane.findings | std::views::reverse) {
        const QRectF bar = area.bar(finding);
        paintFinding(painter, finding, bar, std::exchange(nextBars[finding.row], bar.left()),
                     finding.number == chosenFinding);
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void paintLaneHeading(QPainter& painter, const Lane& lane, const LaneArea& area, int width) {
    QRectF line(32, area.meter({}).top(), width - 42, LaneArea::meterHeight);
    lane.look.draw(painter, {20, line.center().y()}, 10);
    setTextSize(painter, 11);
    painter.setPen(theme().muted);
    painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, lane.note);
    line.setRight(line.right() - painter.fontMetrics().horizontalAdvance(lane.note) - 4);
    setTextSize(painter, 12);
    painter.setPen(theme().text);
    painter.drawText(line, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(lane.label, Qt::ElideRight, line.width()));
}

QString nameOf(Hole::Kind kind) {
    constexpr const char* names[] = {QT_TR_NOOP("stall"), QT_TR_NOOP("paused"), QT_TR_NOOP("gap"),
                                     QT_TR_NOOP("away")};
    return QObject::tr(names[static_cast<int>(kind)]);
}

} // namespace seedscope
