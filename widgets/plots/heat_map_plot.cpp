#include "widgets/plots/heat_map_plot.h"

#include "genlib/core/round_step.h"
#include "widgets/plots/metric_text.h"
#include "widgets/theme/theme.h"

#include <QPainter>

namespace seedscope {
namespace {

constexpr int leftMargin = 42;
constexpr int topMargin = 36;
constexpr int bottomMargin = 50;

/// One hue that runs from near the ground to far from it, so that it also reads in grey.
QColor heatOf(double level) {
    using Ramp = std::array<QColor, 3>;
    const Ramp ramp = theme().kind == ThemeKind::Dark ? Ramp{0x24466b, 0x3f9bd8, 0xe6f7ff}
                                                      : Ramp{0xc3dcf0, 0x3a8fc9, 0x06294d};
    const int step = level < 0.5 ? 0 : 1;
    const auto part = static_cast<float>(2 * level - step);
    const auto mix = [&](float (QColor::*channel)() const noexcept) {
        return std::lerp((ramp[step].*channel)(), (ramp[step + 1].*channel)(), part);
    };
    return QColor::fromRgbF(mix(&QColor::redF), mix(&QColor::greenF), mix(&QColor::blueF));
}

/// Round values, at least `spacing` pixels apart on an axis of `length`.
std::vector<double> ticksOf(const Binning& bins, double length, double spacing) {
    const double from = bins.edge(0);
    const double to = bins.edge(bins.size());
    const double step = roundStep(std::max((to - from) * spacing / length, bins.width()));
    std::vector<double> ticks;
    for (double i = std::ceil(from / step - 1e-9); bins.placeOf(i * step) <= 1 + 1e-9; ++i) {
        ticks.push_back(i * step);
    }
    return ticks;
}

} // namespace

HeatMapPlot::HeatMapPlot() {
    setMinimumSize(220, 170);
}

std::vector<std::size_t> HeatMapPlot::axes() const {
    return {reading().axes[0], reading().axes[1]};
}

QRectF HeatMapPlot::area() const {
    return rect().adjusted(leftMargin, topMargin, -12, -bottomMargin);
}

void HeatMapPlot::paint(QPainter& painter) const {
    usePlotFont(painter, 10);
    painter.setRenderHint(QPainter::Antialiasing, false);
    paintAxes(painter);
    paintCells(painter);
    paintKey(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintCompared(painter);
    paintGoals(painter);
}

void HeatMapPlot::paintAxes(QPainter& painter) const {
    const QRectF all = area();
    const QColor line = faded(theme().border, 0.6);
    painter.setPen(theme().border);
    painter.drawRect(all.adjusted(-1, -1, 0, 0));
    if (!meanOf(0)) {
        return;
    }
    painter.setPen(theme().muted);
    for (const double tick : ticksOf(histogram().x, all.width(), 40)) {
        const double x = std::round(all.left() + histogram().x.placeOf(tick) * all.width());
        painter.fillRect(QRectF(x, all.top(), 1, all.height() + 3), line);
        const QString text = valueText(metricOf(0), tick, 6);
        const double wide = painter.fontMetrics().horizontalAdvance(text);
        painter.drawText(QPointF(std::min(x - wide / 2, width() - wide), all.bottom() + 15), text);
    }
    for (const double tick : ticksOf(histogram().y, all.height(), 26)) {
        const double y = std::round(all.bottom() - histogram().y.placeOf(tick) * all.height());
        painter.fillRect(QRectF(all.left() - 3, y, all.width() + 3, 1), line);
        painter.drawText(QRectF(0, y - 7, leftMargin - 6, 14), Qt::AlignRight | Qt::AlignVCenter,
                         valueText(metricOf(1), tick, 6));
    }
}

void HeatMapPlot::paintCells(QPainter& painter) const {
    const double most = std::ranges::max(histogram().bins, {}, &HistogramBin::seeds).seeds;
    for (int row = 0; row < histogram().y.size(); ++row) {
        for (int column = 0; column < histogram().x.size(); ++column) {
            if (const HistogramBin& bin = histogram().at(column, row); bin.seeds > 0) {
                // By the root, since the rare corners are what one looks for.
                QColor colour = heatOf(std::sqrt(bin.seeds / most));
                if (bin.chosen == 0) {
                    const int grey = qGray(colour.rgb());
                    colour = faded({grey, grey, grey}, 0.4);
                }
                const QRectF cell = rectOf(column, row);
                painter.fillRect(QRectF(cell.topLeft().toPoint(), cell.bottomRight().toPoint()),
                                 colour);
            }
        }
    }
}

void HeatMapPlot::paintKey(QPainter& painter) const {
    const std::uint32_t most = std::ranges::max(histogram().bins, {}, &HistogramBin::seeds).seeds;
    if (most < 2) {
        return;
    }
    const bool isWide = width() > 300;
    const QString label = countText(most) + (isWide ? tr(" seeds") : "");
    const int length = isWide ? 60 : 36;
    const double right = area().right() - painter.fontMetrics().horizontalAdvance(label);
    const QRectF bar(right - length - 5, 15, length, 6);
    QLinearGradient ramp(bar.topLeft(), bar.topRight());
    for (const double level : {0.0, 0.5, 1.0}) {
        ramp.setColorAt(level, heatOf(level));
    }
    painter.fillRect(bar, ramp);
    painter.setPen(theme().muted);
    painter.drawText(QPointF(bar.left() - 10, bar.bottom() + 1), "1");
    painter.drawText(QPointF(right, bar.bottom() + 1), label);
}

/// Rings, which leave the cells under them in sight.
void HeatMapPlot::paintCompared(QPainter& painter) const {
    const double most = std::ranges::max(histogram().bins, {}, &HistogramBin::compared).compared;
    painter.setPen(QPen(comparedColour(), 1));
    painter.setBrush(Qt::NoBrush);
    for (int row = 0; row < histogram().y.size(); ++row) {
        for (int column = 0; column < histogram().x.size(); ++column) {
            if (const std::uint32_t seeds = histogram().at(column, row).compared; seeds > 0) {
                const QRectF cell = rectOf(column, row);
                const auto radiusIn = [&](double room) {
                    return std::max(0.6, (std::min(room, 24.0) - 1) / 2 * std::sqrt(seeds / most));
                };
                painter.drawEllipse(cell.center(), radiusIn(cell.width()), radiusIn(cell.height()));
            }
        }
    }
}

void HeatMapPlot::paintGoals(QPainter& painter) const {
    for (const auto& [name, goal] : goals()) {
        if (const std::optional<QRectF> region = regionOf(goal); region && !region->isEmpty()) {
            painter.setPen(QPen(theme().good, 1.2, Qt::DashLine));
            painter.setBrush(faded(theme().good, 0.1));
            painter.drawRect(*region);
            const QString label = painter.fontMetrics().elidedText(
                QString::fromStdString(name), Qt::ElideRight, static_cast<int>(area().width() / 2));
            QRectF tag(region->topLeft(),
                       QSizeF(painter.fontMetrics().horizontalAdvance(label) + 8, 15));
            tag.moveRight(std::min(tag.right(), area().right()));
            painter.fillRect(tag, faded(theme().panel, 0.85));
            painter.drawText(tag, Qt::AlignCenter, label);
        }
    }
}

} // namespace seedscope
