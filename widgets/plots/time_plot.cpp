#include "widgets/plots/time_plot.h"

#include "widgets/chrome/controls.h"
#include "widgets/theme/theme.h"

#include <qcustomplot.h>

namespace seedscope {
namespace {

constexpr int lineHeight = 19;
constexpr int headingHeight = 2 * lineHeight;
constexpr double markSize = 9;

/// The peer's shape at the end of its line tells lines apart where colour cannot.
QCPScatterStyle endMark(const PeerLook& look, double pixelRatio) {
    constexpr int side = 14;
    QPixmap pixmap(QSize(side, side) * pixelRatio);
    pixmap.setDevicePixelRatio(pixelRatio);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    look.draw(painter, QPointF(side, side) / 2, markSize);
    painter.end();
    return {pixmap};
}

} // namespace

TimePlot::TimePlot(QString title, QString unit, QString whenEmpty)
    : title_(std::move(title)), unit_(std::move(unit)), whenEmpty_(std::move(whenEmpty)),
      plot_(new QCustomPlot) {
    QBoxLayout* layout = column(this, 0);
    layout->addSpacing(headingHeight);
    layout->addWidget(plot_, 1);
    layout->addStretch();
    plot_->hide();

    auto times = QSharedPointer<QCPAxisTickerText>::create();
    times->addTicks({-30, -20, -10, 0}, {"", "−20 s", "−10 s", tr("now")});
    plot_->xAxis->setTicker(times);
    plot_->xAxis->setRange(-seconds, seconds * 0.04);
    plot_->xAxis->grid()->setVisible(false);
    plot_->yAxis->ticker()->setTickCount(3);
    plot_->axisRect()->setMinimumMargins({0, 6, 8, 0});
    QFont small = font();
    small.setPixelSize(10);
    for (QCPAxis* axis : {plot_->xAxis, plot_->yAxis}) {
        axis->setTickLabelFont(small);
        axis->setTickLabelPadding(4);
        axis->setPadding(0);
        axis->setBasePen(Qt::NoPen);
        axis->setTickPen(Qt::NoPen);
        axis->setSubTicks(false);
    }
    applyColours();
}

void TimePlot::applyColours() {
    plot_->setBackground(theme().window);
    plot_->xAxis->setTickLabelColor(theme().muted);
    plot_->yAxis->setTickLabelColor(theme().muted);
    plot_->yAxis->grid()->setPen(QPen(theme().border, 0));
    plot_->yAxis->grid()->setZeroLinePen(QPen(theme().faint, 0));
}

void TimePlot::setSeries(std::vector<PlotSeries> series, double leastTop) {
    leastTop_ = leastTop;
    series_ = std::move(series);
    std::erase_if(series_, [](const PlotSeries& each) { return each.values.empty(); });
    plot_->clearGraphs();
    double highest = leastTop;
    for (const PlotSeries& each : series_) {
        highest = std::max(highest, std::ranges::max(each.values));
        QCPGraph* line = plot_->addGraph();
        // Qt draws lines one pixel wide many times faster than wider ones.
        line->setPen(QPen(each.look.colour(), 1, each.secondary ? Qt::DotLine : Qt::SolidLine));
        line->setData(each.times, each.values, true);
        if (!each.secondary) {
            QCPGraph* end = plot_->addGraph();
            end->setScatterStyle(endMark(each.look, devicePixelRatioF()));
            end->addData(each.times.back(), each.values.back());
        }
    }
    const double top = highest > 0 ? highest * 1.15 : 1;
    plot_->yAxis->setRange(-0.06 * top, top);
    plot_->setVisible(!series_.empty());
    plot_->replot(QCustomPlot::rpQueuedRefresh);
    update();
}

void TimePlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    setTextSize(painter, 12);
    const auto write = [&](QRect& line, const QString& text, const QColor& colour, int gap) {
        painter.setPen(colour);
        painter.drawText(line, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, line.width()));
        line.setLeft(line.left() + painter.fontMetrics().horizontalAdvance(text) + gap);
    };
    QRect line(0, 0, width(), lineHeight);
    write(line, title_, theme().text, 6);
    write(line, unit_, theme().muted, 0);
    if (series_.empty()) {
        painter.setPen(theme().muted);
        painter.drawText(rect().adjusted(0, lineHeight + 4, 0, 0), Qt::TextWordWrap, whenEmpty_);
    }

    constexpr int markWidth = 14;
    line = {0, lineHeight, width(), lineHeight};
    for (const PlotSeries& each : series_) {
        const QString value = roughText(each.values.back());
        if (!each.secondary &&
            markWidth + painter.fontMetrics().horizontalAdvance(value) < line.width()) {
            each.look.draw(painter, QPointF(line.left() + 5.5, line.center().y() + 1), markSize);
            line.setLeft(line.left() + markWidth);
            write(line, value, theme().text, 10);
        }
    }
}

void TimePlot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        applyColours();
        setSeries(series_, leastTop_);
    }
}

} // namespace seedscope
