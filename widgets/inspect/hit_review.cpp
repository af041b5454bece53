#include "widgets/inspect/hit_review.h"

#include "widgets/world/differences.h"

#include <QObject>

namespace seedscope {
namespace {

/// A lag is fitted to within about this, so a smaller gap between two moments says nothing.
constexpr double sameMoment = 0.005;

QString sawSentence(const ClaimedHit& hit) {
    const HitReview& review = hit.review;
    const QString target = QObject::tr("target %1").arg(shortText(review.target.text()));
    if (!review.sawTarget) {
        return QObject::tr("%1 claimed a hit on %2, which is not in its frames of that moment.")
            .arg(hit.client, target);
    }
    if (!hit.clocked) {
        return QObject::tr(
                   "%1 claimed a hit on %2. Without a clock, how old its picture was is unknown.")
            .arg(hit.client, target);
    }
    if (!review.sawTime) {
        return QObject::tr("%1 claimed a hit on %2.").arg(hit.client, target);
    }
    const double age = review.t - *review.sawTime;
    return (age >= 0 ? QObject::tr("%1 saw %2 as the server had it %3 before the claim.")
                     : QObject::tr("%1 saw %2 as the server would have it %3 after the claim."))
        .arg(hit.client, target, spanText(age));
}

QString judgedSentence(const ClaimedHit& hit) {
    const HitReview& review = hit.review;
    if (!review.judgedAt) {
        return QObject::tr("The server has sent no verdict under this hit's id.");
    }
    QString sentence = review.rewoundTo
                           ? QObject::tr("The server rewound by %1")
                                 .arg(spanText(*review.judgedAt - *review.rewoundTo))
                           : QObject::tr("The server names no rewind, so it is taken to have "
                                         "judged as the claim arrived");
    if (const std::optional<double> late = hit.late()) {
        if (std::abs(*late) < sameMoment) {
            sentence += QObject::tr(": the moment that was seen");
        } else {
            sentence += (*late > 0 ? QObject::tr(": %1 after the moment that was seen")
                                   : QObject::tr(": %1 before the moment that was seen"))
                            .arg(spanText(*late));
        }
    }
    return sentence + '.';
}

} // namespace

QString spanText(double seconds) {
    return QObject::tr("%1 ms").arg(std::abs(seconds) * 1000, 0, 'f', 0);
}

QString storyOf(const ClaimedHit& hit) {
    QStringList sentences{sawSentence(hit), judgedSentence(hit)};
    if (const std::optional<double> apart = hit.apart()) {
        sentences << QObject::tr("There the target was %1 from where %2 saw it.")
                         .arg(roughText(*apart), hit.client);
    } else if (hit.review.judgedAt && !hit.review.judgedTarget) {
        sentences << QObject::tr("The target is not in the server's frames of that moment.");
    }
    return sentences.join(' ');
}

std::vector<FieldRow> fieldsOf(const ClaimedHit& hit,
                               const std::function<QString(double)>& timeText) {
    const HitReview& review = hit.review;
    const auto when = [&](const std::optional<double>& t) { return t ? timeText(*t) : QString(); };
    const auto along = [](const std::optional<Vec3>& place, double Vec3::* axis) {
        return FieldRow::Value{place ? QString::number(*place.*axis, 'g', 6) : QString()};
    };
    std::vector<FieldRow> rows{
        {QObject::tr("Said at"),
         {{when(review.judgedAt)}, {hit.clocked ? when(review.t) : QString()}}},
        {QObject::tr("Target as of"),
         {{when(review.rewoundTo ? review.rewoundTo : review.judgedAt)}, {when(review.sawTime)}}}};
    for (const auto& [name, axis] : axesOf(hit.hasDepth)) {
        rows.push_back({QObject::tr("Target %1").arg(name),
                        {along(review.judgedTarget, axis), along(review.sawTarget, axis)}});
    }
    const bool differ = shapesDiffer(review.judgedShapes, review.shownShapes);
    const auto shape = [&](const std::vector<protocol::Shape>& shapes, std::size_t i) {
        return i < shapes.size() ? textOf(shapes[i], hit.hasDepth) : QString();
    };
    for (std::size_t i = 0; i < std::max(review.judgedShapes.size(), review.shownShapes.size());
         ++i) {
        const QString judged = shape(review.judgedShapes, i);
        const QString shown = shape(review.shownShapes, i);
        rows.push_back({QObject::tr("Shape"), {{judged}, {shown, differ && shown != judged}}});
    }
    for (const auto& [name, axis] : axesOf(hit.hasDepth)) {
        rows.push_back(
            {QObject::tr("Attacker %1").arg(name), {{}, along(review.sawAttacker, axis)}});
    }
    return rows;
}

} // namespace seedscope
