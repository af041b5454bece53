#include "widgets/plots/response_plot.h"

#include "genlib/core/text.h"
#include "widgets/chrome/controls.h"
#include "widgets/params/setting_text.h"
#include "widgets/plots/metric_text.h"
#include "widgets/theme/theme.h"

#include <qcustomplot.h>

namespace seedscope {
namespace {

QColor faded(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

double scaleOf(const Metric& metric) {
    return metric.unit == shareUnit ? 100 : 1;
}

QString titleOf(const std::string& label, const std::string& unit) {
    const QString name = QString::fromStdString(label);
    return unit.empty() || unit == lowered(label)
               ? name
               : QString("%1 (%2)").arg(name,
                                        unit == shareUnit ? "%" : QString::fromStdString(unit));
}

QString tipOf(const ResponsePlot::Content& content, const Response::Setting& setting) {
    const Knob& knob = content.response.knob;
    QStringList lines = {QString("%1: %2").arg(nameOf(knob.param()),
                                               settingText(knob.param(), knob.at(setting.stop)))};
    if (!setting.metrics.empty()) {
        const Spread& spread = setting.metrics[content.metricIndex];
        lines << QObject::tr("Mean %1; nine in ten from %2 to %3")
                     .arg(valueText(content.metric, spread.mean),
                          valueText(content.metric, spread.low),
                          valueText(content.metric, spread.high));
    }
    if (setting.failed > 0) {
        lines << QObject::tr("%1 of %2 seeds fail").arg(setting.failed).arg(content.response.seeds);
    }
    return plainTip((lines << QObject::tr("Click to use it")).join('\n'));
}

} // namespace

ResponsePlot::ResponsePlot() : plot_(new QCustomPlot) {
    setMouseTracking(true);
    setCursor(Qt::PointingHandCursor);
    plot_->setAttribute(Qt::WA_TransparentForMouseEvents);
    plot_->setFocusPolicy(Qt::NoFocus);
    plot_->axisRect()->setMinimumMargins({0, 22, 24, 0});
    column(this)->addWidget(plot_);
    redraw();
}

void ResponsePlot::setContent(std::optional<Content> content) {
    content_ = std::move(content);
    redraw();
}

void ResponsePlot::redraw() {
    plot_->clearPlottables();
    plot_->clearItems();
    plot_->setBackground(theme().canvas);
    for (QCPAxis* axis : {plot_->xAxis, plot_->yAxis}) {
        axis->setVisible(content_.has_value());
    }
    if (content_) {
        content_->response.knob.isOrdered() ? drawBands() : drawBoxes();
        drawAxes();
        drawMarks();
    }
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

void ResponsePlot::drawAxes() {
    const Knob& knob = content_->response.knob;
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (const int stop : knob.roundStops(7)) {
        ticker->addTick(stop, settingText(knob.param(), knob.at(stop)));
    }
    plot_->xAxis->setTicker(ticker);
    plot_->xAxis->setLabel(nameOf(knob.param()));
    const double margin = knob.isOrdered() ? 0.02 * knob.stops() : 0.6;
    plot_->xAxis->setRange(-margin, knob.stops() - 1 + margin);

    plot_->yAxis->setLabel(titleOf(content_->metric.label, content_->metric.unit));
    plot_->yAxis->setRange(0, 1);
    plot_->yAxis->rescale();
    plot_->yAxis->scaleRange(1.2);
    plot_->yAxis->ticker()->setTickStepStrategy(QCPAxisTicker::tssReadability);
    for (QCPAxis* axis : {plot_->xAxis, plot_->yAxis}) {
        axis->setBasePen(Qt::NoPen);
        axis->setTickPen(Qt::NoPen);
        axis->setSubTicks(false);
        axis->setTickLabelFont(font());
        axis->setLabelFont(font());
        axis->setLabelPadding(8);
        axis->setTickLabelColor(theme().muted);
        axis->setLabelColor(theme().text);
        axis->grid()->setPen(theme().border);
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
}

void ResponsePlot::drawBands() {
    const auto line = [this](double Spread::* figure, const QPen& pen) {
        QCPGraph* graph = plot_->addGraph();
        graph->setPen(pen);
        for (const Response::Setting& setting : content_->response.settings) {
            graph->addData(setting.stop, setting.metrics.empty()
                                             ? qQNaN()
                                             : setting.metrics[content_->metricIndex].*figure *
                                                   scaleOf(content_->metric));
        }
        return graph;
    };
    for (const auto& [lower, upper] : {std::pair(&Spread::low, &Spread::high),
                                       std::pair(&Spread::lowerQuartile, &Spread::upperQuartile)}) {
        QCPGraph* band = line(upper, Qt::NoPen);
        band->setBrush(faded(theme().accent, 55));
        band->setChannelFillGraph(line(lower, Qt::NoPen));
    }
    line(&Spread::mean, QPen(theme().accent, 2))->setScatterStyle({QCPScatterStyle::ssDisc, 5});
}

void ResponsePlot::drawBoxes() {
    auto* boxes = new QCPStatisticalBox(plot_->xAxis, plot_->yAxis);
    boxes->setPen(theme().accent);
    boxes->setBrush(faded(theme().accent, 95));
    boxes->setMedianPen(QPen(theme().accent, 3));
    boxes->setWhiskerPen(theme().accent);
    boxes->setWhiskerBarPen(theme().accent);
    const double scale = scaleOf(content_->metric);
    for (const Response::Setting& setting : content_->response.settings) {
        if (!setting.metrics.empty()) {
            const Spread& spread = setting.metrics[content_->metricIndex];
            boxes->addData(setting.stop, spread.low * scale, spread.lowerQuartile * scale,
                           spread.mean * scale, spread.upperQuartile * scale, spread.high * scale);
        }
    }
}

void ResponsePlot::drawMarks() {
    const auto label = [this](double stop, double depth, const QString& text,
                              const QColor& colour) {
        auto* item = new QCPItemText(plot_);
        item->setClipToAxisRect(false);
        item->position->setTypeY(QCPItemPosition::ptAxisRectRatio);
        item->position->setCoords(stop, depth);
        item->setPositionAlignment(Qt::AlignBottom | Qt::AlignHCenter);
        item->setText(text);
        item->setFont(font());
        item->setColor(colour);
    };
    const QCPRange shown = plot_->yAxis->range();
    for (const Range target : content_->targets) {
        auto* zone = new QCPItemRect(plot_);
        const auto heightOf = [&](double value) {
            return std::clamp(value * scaleOf(content_->metric), shown.lower - shown.size(),
                              shown.upper + shown.size());
        };
        zone->topLeft->setCoords(-content_->response.knob.stops(), heightOf(target.most));
        zone->bottomRight->setCoords(2.0 * content_->response.knob.stops(), heightOf(target.least));
        zone->setPen(QPen(theme().good, 1, Qt::DotLine));
        zone->setBrush(faded(theme().good, 24));
    }
    auto* present = new QCPItemStraightLine(plot_);
    present->point1->setCoords(content_->presentStop, 0);
    present->point2->setCoords(content_->presentStop, 1);
    present->setPen(QPen(theme().muted, 1, Qt::DashLine));
    label(content_->presentStop, 0, tr("now"), theme().muted);
    for (const Response::Setting& setting : content_->response.settings) {
        if (setting.failed > 0) {
            label(setting.stop, 1, "×", theme().danger);
        }
    }
}

const Response::Setting* ResponsePlot::settingAt(const QMouseEvent& event) const {
    if (!content_) {
        return nullptr;
    }
    const double stop = plot_->xAxis->pixelToCoord(event.position().x());
    return &*std::ranges::min_element(content_->response.settings, {}, [stop](const auto& setting) {
        return std::abs(setting.stop - stop);
    });
}

bool ResponsePlot::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        redraw();
    }
    return QWidget::event(event);
}

void ResponsePlot::mouseMoveEvent(QMouseEvent* event) {
    if (const Response::Setting* setting = settingAt(*event); setting != nullptr && content_) {
        QToolTip::showText(event->globalPosition().toPoint(), tipOf(*content_, *setting), this);
    }
}

void ResponsePlot::mouseReleaseEvent(QMouseEvent* event) {
    const Response::Setting* setting = settingAt(*event);
    if (setting != nullptr && event->button() == Qt::LeftButton) {
        emit chosen(setting->stop);
    }
}

} // namespace seedscope
