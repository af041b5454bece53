#include "widgets/plots/histogram_plot.h"

#include "widgets/chrome/controls.h"
#include "widgets/plots/metric_text.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QPainter>
#include <QToolButton>

namespace seedscope {
namespace {

constexpr int margin = 9;
constexpr int headingHeight = 25;
constexpr int footHeight = 21;

} // namespace

HistogramPlot::HistogramPlot(std::size_t metric)
    : metric_(metric), lowest_(new QToolButton), highest_(new QToolButton) {
    setMinimumHeight(80);
    lowest_->setObjectName("lowest");
    highest_->setObjectName("highest");
    lowest_->setToolTip(tr("Show the lowest seeds first"));
    highest_->setToolTip(tr("Show the highest seeds first"));
    QBoxLayout* foot = row(this);
    foot->setContentsMargins(4, 0, 4, 2);
    for (QToolButton* button : {lowest_, highest_}) {
        setRole(button, "extreme");
        button->setCursor(Qt::PointingHandCursor);
        button->setFocusPolicy(Qt::NoFocus);
        button->setFixedHeight(footHeight - 4);
        foot->addWidget(button, 0, Qt::AlignBottom);
        connect(button, &QToolButton::clicked, this,
                [this, button] { emit extremeChosen(button == highest_); });
    }
    foot->insertStretch(1);
}

void HistogramPlot::showExtremes() {
    const SurveyedMetric& all = reading().survey.metrics()[metric_];
    lowest_->setText(tr("min %1").arg(valueText(metricOf(0), all.span.least, 3)));
    highest_->setText(tr("max %1").arg(valueText(metricOf(0), all.span.most, 3)));
    lowest_->setVisible(all.span.least < all.span.most);
    highest_->setVisible(all.span.least < all.span.most);
}

const Histogram& HistogramPlot::histogram() const {
    return reading().metrics[metric_].histogram;
}

QRectF HistogramPlot::area() const {
    return rect().adjusted(margin, headingHeight, -margin, -footHeight - 3);
}

void HistogramPlot::paint(QPainter& painter) const {
    paintHeading(painter);
    paintGoals(painter);
    paintBars(painter);
    paintMeans(painter);
}

void HistogramPlot::paintHeading(QPainter& painter) const {
    const Metric& metric = metricOf(0);
    QRect line(margin, 3, width() - 2 * margin, headingHeight - 5);
    const auto putRight = [&](const QString& text, const QColor& colour) {
        painter.setPen(colour);
        painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, text);
        line.setRight(line.right() - painter.fontMetrics().horizontalAdvance(text) - 5);
    };
    const QString label = QString::fromStdString(metric.label);
    usePlotFont(painter, 12, QFont::Medium);
    const int room = line.width() - painter.fontMetrics().horizontalAdvance(label) - 6;
    usePlotFont(painter, 11);
    if (const std::optional<double> mean = meanOf(0)) {
        const std::optional<double> before = comparedMeanOf(0);
        if (before) {
            const QString shift =
                (*mean > *before ? "+" : "") + valueText(metric, *mean - *before, 2);
            putRight(hasMoved(reading(), metric_) ? shift : "≈", comparedColour());
        }
        const QString number = valueText(metric, *mean, 3);
        const QString worded = tr("mean %1").arg(number);
        const bool fits = !before && painter.fontMetrics().horizontalAdvance(worded) < room;
        putRight(fits ? worded : number, theme().muted);
    }
    usePlotFont(painter, 12, QFont::Medium);
    painter.setPen(theme().text);
    painter.drawText(line, Qt::AlignLeft | Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(label, Qt::ElideRight, line.width()));
}

void HistogramPlot::paintGoals(QPainter& painter) const {
    for (const auto& [name, goal] : goals()) {
        const std::optional<QRectF> region = regionOf(goal);
        if (region && region->width() > 0) {
            painter.fillRect(*region, faded(theme().good, 0.14));
            painter.fillRect(QRectF(region->topLeft(), QSizeF(region->width(), 2)), theme().good);
        } else if (region) {
            // It lies beyond every seed: an arrow says on which side.
            const QPointF at = region->topLeft();
            const double out = at.x() > area().center().x() ? 6 : -6;
            painter.setPen(Qt::NoPen);
            painter.setBrush(theme().good);
            painter.drawPolygon(QPolygonF{{0, 0}, {out, 4}, {0, 8}}.translated(at));
        }
    }
}

void HistogramPlot::paintBars(QPainter& painter) const {
    const QRectF all = area();
    const double scale = (all.height() - 4) / largestShare();
    // One seed in a million still shows.
    const auto heightOf = [&](double share) {
        return share > 0 ? std::max(2.0, share * scale) : 0;
    };
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.fillRect(QRectF(all.bottomLeft(), QSizeF(all.width(), 1)), theme().border);
    QPolygonF outline{all.bottomLeft()};
    for (int i = 0; i < histogram().x.size(); ++i) {
        const HistogramBin& bin = histogram().at(i);
        const QRectF slot = rectOf(i);
        const double left = std::round(slot.left());
        const double right = std::round(slot.right());
        const double gap = slot.width() > 14 ? 2 : static_cast<int>(slot.width() > 4);
        for (const auto& [seeds, colour] :
             {std::pair(bin.seeds, faded(theme().faint, 0.55)), {bin.chosen, presentColour()}}) {
            const double height = std::round(heightOf(shareOf(seeds)));
            painter.fillRect(QRectF(left, all.bottom() - height, right - left - gap, height),
                             colour);
        }
        const double top = all.bottom() - std::round(heightOf(comparedShareOf(bin.compared)));
        outline << QPointF(left, top) << QPointF(right, top);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    if (comparedMeanOf(0)) {
        painter.setPen(QPen(comparedColour(), 1.5));
        outline << all.bottomRight();
        painter.drawPolyline(outline.translated(-0.5, 0.5));
    }
}

void HistogramPlot::paintMeans(QPainter& painter) const {
    const auto mark = [&](std::optional<double> mean, const QColor& colour, const QBrush& fill) {
        if (mean) {
            const double x = area().left() + histogram().x.placeOf(*mean) * area().width();
            painter.setPen(colour);
            painter.setBrush(fill);
            painter.drawPolygon(
                QPolygonF{{0, 1.5}, {3, 5.5}, {-3, 5.5}}.translated(x, area().bottom()));
        }
    };
    mark(comparedMeanOf(0), comparedColour(), Qt::NoBrush);
    mark(meanOf(0), presentColour(), presentColour());
}

} // namespace seedscope
