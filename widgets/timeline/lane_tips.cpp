#include "widgets/timeline/lane_tips.h"

#include "widgets/chrome/controls.h"

#include <QBuffer>
#include <QImageReader>

namespace seedscope {
namespace {

constexpr double reach = 4;

QString tr(const char* text) {
    return QObject::tr(text);
}

QString markTip(double t, const protocol::Mark& mark) {
    QString tip = plainTip(tr("Mark at %1\n").arg(timeText(t, 3)) + textOf(mark));
    QBuffer png;
    if (pictureOf(mark, {360, 240}).save(&png, "PNG")) {
        tip += "<img src='data:image/png;base64," + png.data().toBase64() + "'>";
    }
    return tip;
}

QString holeTip(const Hole& hole) {
    constexpr const char* reasons[] = {QT_TR_NOOP("No frame for %1"), QT_TR_NOOP("Paused for %1"),
                                       QT_TR_NOOP("The probe dropped frames for %1"),
                                       QT_TR_NOOP("Not connected, or in another space, for %1")};
    return tr(reasons[static_cast<int>(hole.kind)]).arg(durationText(hole.range.length()));
}

QString readingTip(const Lane& lane, TimeRange near) {
    Reading sum;
    Reading held;
    for (const Reading& reading : lane.readings) {
        if (near.overlaps({reading.t, reading.t + lane.step})) {
            sum.add(reading);
        } else if (reading.t < near.from && lane.valueOf(reading) > 0) {
            held = reading;
        }
    }
    QStringList lines;
    const auto say = [&](bool worthIt, const QString& line) {
        if (worthIt) {
            lines << line;
        }
    };
    const double value = lane.valueOf(lane.valueOf(sum) > 0 ? sum : held);
    say(value > 0,
        (lane.hasRoundTrips ? tr("Round trip %1") : tr("Frame time %1")).arg(durationText(value)));
    say(sum.snapshots > 0, tr("Snapshots: %1 ok, %2 late, %3 lost")
                               .arg(sum.snapshots - sum.late - sum.lost)
                               .arg(sum.late)
                               .arg(sum.lost));
    for (const LaneHit& hit : lane.hits) {
        say(near.contains(hit.t), !hit.accepted   ? tr("Claimed a hit")
                                  : *hit.accepted ? tr("Accepted a hit")
                                                  : tr("Rejected a hit"));
    }
    say(std::ranges::any_of(lane.corrections, [&](double t) { return near.contains(t); }),
        tr("Corrected a prediction"));
    return lines.join('\n');
}

} // namespace

const LaneFinding* findingAt(const Lane& lane, const LaneArea& area, QPointF pointer) {
    const auto found = std::ranges::find_if(
        lane.findings, [&](const LaneFinding& each) { return area.bar(each).contains(pointer); });
    return found == lane.findings.end() ? nullptr : &*found;
}

const LaneMark* markAt(const Lane& lane, const LaneArea& area, QPointF pointer) {
    const auto found = std::find_if(lane.marks.rbegin(), lane.marks.rend(), [&](const auto& each) {
        return area.meter({each.t, each.t}).adjusted(-reach, 0, 3 * reach, 0).contains(pointer);
    });
    return found == lane.marks.rend() ? nullptr : &*found;
}

QString tipAt(const Lane& lane, const LaneArea& area, QPointF pointer, const MarkReader& read) {
    if (const LaneFinding* finding = findingAt(lane, area, pointer)) {
        return plainTip(finding->summary);
    }
    if (const LaneMark* mark = markAt(lane, area, pointer)) {
        const auto whole = read(*mark);
        return whole ? markTip(mark->t, *whole) : QString();
    }
    const double t = area.scale.timeAt(pointer.x());
    if (lane.dropped && lane.dropped->contains(t)) {
        return plainTip(tr("The first %1 were dropped to stay within the disk budget.")
                            .arg(durationText(lane.dropped->length())));
    }
    for (const Hole& hole : lane.holes) {
        if (area.meter(hole.range).contains(pointer)) {
            return plainTip(holeTip(hole));
        }
    }
    const TimeRange near = TimeRange{t, t}.padded(reach * area.scale.secondsPerPixel());
    return lane.kept.contains(t) ? readingTip(lane, near) : QString();
}

QString textOf(const protocol::Mark& mark) {
    constexpr qsizetype longest = 400;
    const QString text = QString::fromStdString(mark.text).simplified();
    return text.size() > longest ? text.left(longest) + "…" : text;
}

QImage pictureOf(const protocol::Mark& mark, QSize largest) {
    constexpr int longestSide = 8192;
    QByteArray bytes = QByteArray::fromBase64(QByteArray::fromStdString(mark.image));
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer, "PNG");
    const QSize size = reader.size();
    if (size.isEmpty() || std::max(size.width(), size.height()) > longestSide) {
        return {};
    }
    if (size.boundedTo(largest) != size) {
        reader.setScaledSize(size.scaled(largest, Qt::KeepAspectRatio).expandedTo({1, 1}));
    }
    return reader.read();
}

} // namespace seedscope
