#include "widgets/world/error_map.h"

#include "widgets/theme/theme.h"
#include "widgets/world/peer_look.h"

#include <QObject>

namespace seedscope {
namespace {

constexpr double leastPixels = 11;
/// Each step stands for errors up to twice as large as the one before.
constexpr int steps = 5;

/// Lightness and size both carry the order, and the worst step contrasts most with the canvas.
void drawStep(QPainter& painter, const QRectF& square, int step) {
    constexpr QRgb onDark[steps] = {0x7059cf, 0x3f88c9, 0x2ab5a3, 0x7ccd5a, 0xfbe636};
    constexpr QRgb onLight[steps] = {0xbdb41f, 0x4fae4c, 0x23918c, 0x38598c, 0x45105e};
    const double side = square.width() * std::lerp(0.42, 0.86, step / (steps - 1.0));
    const QColor colour((theme().kind == ThemeKind::Dark ? onDark : onLight)[step]);
    painter.fillRect(around(square.center(), {side, side}).toRect(), faded(colour, 0.6));
}

} // namespace

ErrorMap::ErrorMap(std::vector<Spot> spots) : spots_(std::move(spots)) {
    for (const Spot& each : spots_) {
        largest_ = std::max(largest_, each.spot.error);
    }
}

ErrorMap::Place ErrorMap::placeOf(Point point) const {
    return {std::floor(point.x / side_), std::floor(point.y / side_)};
}

void ErrorMap::sortIntoSquares(double scale, const Projection& project) {
    // A power of two, so that squares split and join in place as the user zooms.
    const double side = std::exp2(std::ceil(std::log2(leastPixels / scale)));
    if (side == side_ && project == project_) {
        return;
    }
    side_ = side;
    project_ = project;
    squares_.clear();
    for (const Spot& each : spots_) {
        Square& square = squares_[placeOf(project(each.spot.position))];
        if (square.count++ == 0 || each.spot.error > square.worst.spot.error) {
            square.worst = each;
        }
    }
}

const ErrorMap::Square* ErrorMap::squareAt(Point place, double scale, const Projection& project) {
    sortIntoSquares(scale, project);
    const auto found = squares_.find(placeOf(place));
    return found == squares_.end() ? nullptr : &found->second;
}

void ErrorMap::paint(Ink& ink) {
    sortIntoSquares(ink.view.scale, ink.project);
    for (const auto& [place, square] : squares_) {
        const QRectF area =
            ink.view.toScreen(Rect{place.first * side_, place.second * side_, side_, side_});
        if (ink.view.shows(area.center(), area.width())) {
            int step = steps - 1;
            while (step > 0 && square.worst.spot.error <= std::ldexp(largest_, step - steps)) {
                --step;
            }
            drawStep(ink.painter, area, step);
        }
    }
}

void ErrorMap::paintLegend(QPainter& painter, QPointF corner) const {
    constexpr double height = 30;
    constexpr double padding = 12;
    constexpr double swatch = 16;
    setTextSize(painter, 12);
    QStringList words{spots_.empty() ? QObject::tr("Error map: no large position error has lasted")
                                     : QObject::tr("Largest error, up to")};
    for (int step = 0; step < steps && !spots_.empty(); ++step) {
        words << roughText(std::ldexp(largest_, step + 1 - steps));
    }
    const auto widthOf = [&](qsizetype i) {
        return (i > 0 ? swatch + 4 : 0) + painter.fontMetrics().horizontalAdvance(words[i]) +
               padding;
    };
    QRectF card(corner.x(), corner.y() - height, padding, height);
    for (qsizetype i = 0; i < words.size(); ++i) {
        card.setWidth(card.width() + widthOf(i));
    }
    drawCard(painter, card);
    card.setLeft(card.left() + padding);
    painter.setPen(theme().muted);
    for (qsizetype i = 0; i < words.size(); ++i) {
        if (i > 0) {
            drawStep(painter, {card.left(), card.center().y() - swatch / 2, swatch, swatch},
                     static_cast<int>(i - 1));
        }
        painter.drawText(card.adjusted(i > 0 ? swatch + 4 : 0, 0, 0, 0), Qt::AlignVCenter,
                         words[i]);
        card.setLeft(card.left() + widthOf(i));
    }
}

std::vector<Fact> factsAbout(const ErrorMap::Square& square) {
    const auto& [spot, client] = square.worst;
    return {{QObject::tr("Largest error"), roughText(spot.error)},
            {QObject::tr("Client"), client},
            {QObject::tr("Samples here"), QString::number(square.count)},
            {QObject::tr("Click"), QObject::tr("to go to that moment")}};
}

} // namespace seedscope
