#include "widgets/plots/time_plot.h"

#include "widgets/timeline/ruler.h"

#include <qcustomplot.h>

namespace seedscope {
namespace {

constexpr int lineHeight = 18;
constexpr int headingHeight = 2 * lineHeight;
constexpr double markSize = 9;

QCPRange valueRange(const std::vector<PlotSeries>& series, std::optional<double> leastTop) {
    std::optional<QCPRange> range;
    if (leastTop) {
        range = QCPRange(0, *leastTop);
    }
    for (const PlotSeries& each : series) {
        for (const double value : each.values) {
            if (std::isfinite(value)) {
                range = range.value_or(QCPRange(value, value)).expanded({value, value});
            }
        }
    }
    const QCPRange tight = range.value_or(QCPRange());
    const double size = tight.size() > 0 ? tight.size() : std::max(1.0, std::abs(tight.upper));
    return {tight.lower - 0.08 * size, tight.lower + 1.12 * size};
}

} // namespace

std::optional<double> PlotSeries::valueAt(double t) const {
    const auto count = std::ranges::upper_bound(times, t) - times.begin();
    if (count == 0 || !std::isfinite(values[count - 1])) {
        return std::nullopt;
    }
    const double spacing = (times.back() - times.front()) / static_cast<double>(times.size());
    const bool ended = t > times.back() + std::max(3.0, 3 * spacing);
    return ended ? std::nullopt : std::optional(values[count - 1]);
}

/// The cursor goes over the finished graph, so that moving it draws no line again.
class TimePlot::Graph : public QCustomPlot {
public:
    explicit Graph(TimePlot* owner) : QCustomPlot(owner), owner_(*owner) {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        setFocusPolicy(Qt::NoFocus);
        xAxis->setTicker(ticker);
        xAxis->grid()->setVisible(false);
        axisRect()->setMinimumMargins({0, 4, 6, 0});
        QFont small = font();
        small.setPixelSize(10);
        for (QCPAxis* axis : {xAxis, yAxis}) {
            axis->setTickLabelFont(small);
            axis->setTickLabelPadding(3);
            axis->setPadding(0);
            axis->setBasePen(Qt::NoPen);
            axis->setTickPen(Qt::NoPen);
            axis->setSubTicks(false);
        }
    }

    QSharedPointer<QCPAxisTickerText> ticker = QSharedPointer<QCPAxisTickerText>::create();

protected:
    void paintEvent(QPaintEvent* event) override {
        QCustomPlot::paintEvent(event);
        const double t = owner_.cursor_;
        if (!owner_.axes_.times.padded(owner_.axes_.times.length() / 50).contains(t)) {
            return;
        }
        QPainter painter(this);
        const double x = std::round(owner_.scale().x(owner_.axes_.times.nearest(t)));
        painter.fillRect(QRectF(x, axisRect()->top(), 1, axisRect()->height()), theme().muted);
        // The peer's shape on its line tells lines apart where colour cannot.
        for (const PlotSeries& each : owner_.series_) {
            if (const auto value = each.valueAt(t); value && !each.secondary) {
                each.look.draw(painter, {x + 0.5, yAxis->coordToPixel(*value)}, markSize);
            }
        }
    }

private:
    const TimePlot& owner_;
};

TimePlot::TimePlot(QColor Theme::* ground) : ground_(ground), graph_(new Graph(this)) {}

void TimePlot::setTitle(const QString& title, const QString& unit) {
    title_ = title;
    unit_ = unit;
    setAccessibleName(title);
}

void TimePlot::setSeries(std::vector<PlotSeries> series, const Axes& axes) {
    axes_ = axes;
    series_ = std::move(series);
    std::erase_if(series_, [](const PlotSeries& each) { return each.values.empty(); });
    redraw();
}

void TimePlot::redraw() {
    graph_->setBackground(theme().*ground_);
    graph_->xAxis->setTickLabelColor(theme().muted);
    graph_->yAxis->setTickLabelColor(theme().muted);
    graph_->yAxis->grid()->setPen(QPen(theme().border, 0));
    graph_->yAxis->grid()->setZeroLinePen(QPen(theme().faint, 0));
    graph_->clearGraphs();
    for (const PlotSeries& each : series_) {
        QCPGraph* line = graph_->addGraph();
        // Qt draws lines one pixel wide many times faster than wider ones.
        line->setPen(QPen(each.look.colour(), 1, each.secondary ? Qt::DotLine : Qt::SolidLine));
        line->setData(each.times, each.values, true);
    }
    graph_->yAxis->ticker()->setTickCount(std::max(2, graph_->height() / 32));
    graph_->ticker->clear();
    const TimeScale across{axes_.times, 0, std::max(1.0, width() - 30.0)};
    for (const auto& [t, label] : ticksOf(across, 48)) {
        if (across.x(t) < across.width - 3 * label.size()) {
            graph_->ticker->addTick(t, label);
        }
    }
    graph_->xAxis->setRange(axes_.times.from, axes_.times.to);
    graph_->yAxis->setRange(valueRange(series_, axes_.leastTop));
    graph_->replot(QCustomPlot::rpQueuedRefresh);
    update();
}

void TimePlot::setCursorTime(double t) {
    const QStringList before = readings();
    const double from = std::round(scale().x(std::exchange(cursor_, t)));
    const bool readsOtherwise = readings() != before;
    if (readsOtherwise) {
        update(); // Which leaves out the graph, as that is opaque.
    }
    if (readsOtherwise || from != std::round(scale().x(t))) {
        graph_->update();
    }
}

TimeScale TimePlot::scale() const {
    const QRect area = graph_->axisRect()->rect();
    return {axes_.times, 1.0 * area.left(), std::max(1.0, 1.0 * area.width())};
}

QStringList TimePlot::readings() const {
    QStringList texts;
    for (const PlotSeries& each : series_) {
        const std::optional<double> value = each.valueAt(cursor_);
        texts << (each.name + ' ' + (value ? roughText(*value) : "–")).trimmed();
    }
    return texts;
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

    constexpr int markWidth = 14;
    constexpr int leastRoom = 40;
    setTextSize(painter, 11);
    line = {0, lineHeight, width(), lineHeight};
    const QStringList texts = readings();
    for (qsizetype i = 0; i < texts.size() && line.width() >= leastRoom; ++i) {
        const PlotSeries& each = series_[i];
        if (each.secondary && each.name.isEmpty()) {
            continue;
        }
        const QPointF centre(line.left() + 5.5, line.center().y() + 1);
        if (each.secondary) {
            painter.setPen(QPen(each.look.colour(), 1.5, Qt::DotLine));
            painter.drawLine(centre - QPointF(5, 0), centre + QPointF(5, 0));
        } else {
            each.look.draw(painter, centre, markSize);
        }
        line.setLeft(line.left() + markWidth);
        write(line, texts[i], theme().text, 10);
    }
}

void TimePlot::resizeEvent(QResizeEvent* /*event*/) {
    graph_->setGeometry(rect().adjusted(0, headingHeight, 0, 0));
    redraw();
}

void TimePlot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        redraw();
    }
}

void TimePlot::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void TimePlot::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton)) {
        emit sought(axes_.times.nearest(scale().timeAt(event->position().x())));
    }
}

} // namespace seedscope
