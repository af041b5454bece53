#include "widgets/plots/bin_plot.h"

#include "widgets/plots/metric_text.h"
#include "widgets/theme/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

namespace seedscope {
namespace {

std::size_t resultsOf(const Survey& survey) {
    return survey.size() - survey.failed();
}

QString seedsText(std::uint32_t seeds, const Survey& survey) {
    return QString("%1 (%2)").arg(countText(seeds), shareText(seeds, resultsOf(survey)));
}

} // namespace

QColor presentColour() {
    return theme().series[0];
}

QColor comparedColour() {
    return theme().series[1];
}

void usePlotFont(QPainter& painter, int pixels, QFont::Weight weight) {
    QFont font = QApplication::font();
    font.setPixelSize(pixels);
    font.setWeight(weight);
    painter.setFont(font);
}

BinPlot::BinPlot() {
    setMouseTracking(true);
}

void BinPlot::setReading(ReadingPointer reading) {
    reading_ = std::move(reading);
    if (pointer_) {
        point(pointer_);
    }
    update();
}

void BinPlot::setBrush(const Goal& brush) {
    brush_ = brush;
    update();
}

void BinPlot::setGoals(const GoalsByName& goals) {
    goals_ = goals;
    update();
}

const Metric& BinPlot::metricOf(std::size_t axis) const {
    return reading_->survey.generator().metrics[axes()[axis]];
}

std::optional<double> BinPlot::meanOf(std::size_t axis) const {
    const SurveyedMetric& metric = reading_->survey.metrics()[axes()[axis]];
    return metric.count > 0 ? std::optional(metric.mean) : std::nullopt;
}

std::optional<double> BinPlot::comparedMeanOf(std::size_t axis) const {
    const std::optional<std::size_t> index = reading_->metrics[axes()[axis]].compared;
    return index ? std::optional(reading_->compared->metrics()[*index].mean) : std::nullopt;
}

double BinPlot::shareOf(std::uint32_t seeds) const {
    return seeds == 0 ? 0 : seeds / static_cast<double>(resultsOf(reading_->survey));
}

double BinPlot::comparedShareOf(std::uint32_t seeds) const {
    return seeds == 0 ? 0 : seeds / static_cast<double>(resultsOf(*reading_->compared));
}

double BinPlot::largestShare() const {
    double largest = 1e-9;
    for (const HistogramBin& bin : histogram().bins) {
        largest = std::max({largest, shareOf(bin.seeds), comparedShareOf(bin.compared)});
    }
    return largest;
}

QRectF BinPlot::rectOf(int column, int row) const {
    const QRectF all = area();
    const double wide = all.width() / histogram().x.size();
    const double high = all.height() / histogram().y.size();
    return {all.left() + column * wide, all.bottom() - (row + 1) * high, wide, high};
}

std::optional<QRectF> BinPlot::regionOf(const Goal& ranges) const {
    std::array<Range, 2> places{{{0, 1}, {0, 1}}};
    bool isNamed = false;
    for (std::size_t axis = 0; axis < axes().size(); ++axis) {
        if (const auto range = ranges.find(metricOf(axis).key); range != ranges.end()) {
            const Range place = (axis == 0 ? histogram().x : histogram().y).placeOf(range->second);
            places[axis] = {std::clamp(place.least, 0.0, 1.0), std::clamp(place.most, 0.0, 1.0)};
            isNamed = true;
        }
    }
    const QRectF all = area();
    const auto at = [&](double x, double y) {
        return QPointF(all.left() + x * all.width(), all.bottom() - y * all.height());
    };
    const QRectF region(at(places[0].least, places[1].most), at(places[0].most, places[1].least));
    return isNamed ? std::optional(region) : std::nullopt;
}

QPoint BinPlot::cellAt(QPointF pointer) const {
    const QRectF all = area();
    const auto index = [](double place, const Binning& bins) {
        return std::clamp(static_cast<int>(std::floor(place * bins.size())), -1, bins.size());
    };
    return {index((pointer.x() - all.left()) / all.width(), histogram().x),
            index((all.bottom() - pointer.y()) / all.height(), histogram().y)};
}

Goal BinPlot::rangesOf(QPoint cell) const {
    Goal ranges{{metricOf(0).key, histogram().x.rangeOf(cell.x())}};
    if (axes().size() > 1) {
        ranges.emplace(metricOf(1).key, histogram().y.rangeOf(cell.y()));
    }
    return ranges;
}

PointedBin BinPlot::describe(QPoint cell) const {
    const Survey& survey = reading_->survey;
    const HistogramBin& bin = histogram().at(cell.x(), cell.y());
    PointedBin described;
    if (bin.seeds == 0 && bin.compared == 0) {
        return described;
    }
    const Goal ranges = rangesOf(cell);
    for (std::size_t axis = 0; axis < axes().size(); ++axis) {
        const Metric& metric = metricOf(axis);
        described.facts.push_back(
            {QString::fromStdString(metric.label), rangeText(metric, ranges.at(metric.key))});
    }
    described.facts.push_back({tr("Seeds"), seedsText(bin.seeds, survey)});
    if (reading_->rows.size() < survey.size()) {
        described.facts.push_back({tr("On the sheet"), countText(bin.chosen)});
    }
    if (comparedMeanOf(0) && comparedMeanOf(axes().size() - 1)) {
        described.facts.push_back({tr("Compared"), seedsText(bin.compared, *reading_->compared)});
    }
    for (const auto& [name, goal] : goals_) {
        if (const auto region = regionOf(goal);
            region && region->contains(rectOf(cell.x(), cell.y()).center())) {
            described.facts.push_back({tr("In range for"), QString::fromStdString(name)});
        }
    }
    if (bin.seeds > 0) {
        described.example = survey.at(bin.example).seed;
        described.facts.push_back({tr("Example"), tr("seed %1").arg(*described.example)});
    }
    return described;
}

void BinPlot::point(std::optional<QPointF> pointer) {
    const bool isInside = reading_ && pointer && area().adjusted(0, 1, -1, 0).contains(*pointer);
    pointer_ = isInside ? pointer : std::nullopt;
    PointedBin bin;
    if (pointer_) {
        bin = describe(cellAt(*pointer_));
        bin.onScreen = mapToGlobal(pointer_->toPoint());
        setCursor(Qt::CrossCursor);
    } else {
        unsetCursor();
    }
    emit pointed(bin);
    update();
}

void BinPlot::changeBrush(const Goal& own) {
    Goal brush = brush_;
    for (std::size_t axis = 0; axis < axes().size(); ++axis) {
        brush.erase(metricOf(axis).key);
    }
    std::ranges::copy_if(own, std::inserter(brush, brush.end()), [](const auto& named) {
        return std::isfinite(named.second.least) || std::isfinite(named.second.most);
    });
    if (brush != brush_) {
        emit brushed(brush);
    }
}

void BinPlot::paintEvent(QPaintEvent* /*event*/) {
    if (!reading_) {
        return;
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().panel);
    painter.drawRoundedRect(rect(), 6, 6);
    painter.setBrush(Qt::NoBrush);
    paint(painter);
    painter.setRenderHint(QPainter::Antialiasing, false);
    if (pointer_) {
        const QPoint cell = cellAt(*pointer_);
        painter.fillRect(rectOf(cell.x(), cell.y()), faded(theme().text, 0.16));
    }
    if (const std::optional<QRectF> region = regionOf(brush_)) {
        painter.setPen(theme().text);
        painter.setBrush(faded(theme().text, 0.05));
        painter.drawRect(region->toRect());
    }
}

void BinPlot::mousePressEvent(QMouseEvent* event) {
    pressed_ = event->position();
    if (reading_ && event->button() == Qt::RightButton) {
        changeBrush({});
    } else if (reading_ && area().adjusted(-8, -1, 8, 1).contains(pressed_)) {
        anchor_ = rangesOf(cellAt(pressed_));
        dragged_ = false;
    }
}

void BinPlot::mouseMoveEvent(QMouseEvent* event) {
    constexpr int leastDrag = 4;
    dragged_ =
        anchor_ && (dragged_ || (event->position() - pressed_).manhattanLength() > leastDrag);
    point(dragged_ ? std::nullopt : std::optional(event->position()));
    if (dragged_) {
        Goal ranges = rangesOf(cellAt(event->position()));
        for (auto& [key, range] : ranges) {
            const Range from = anchor_->try_emplace(key, range).first->second;
            range = {std::min(from.least, range.least), std::max(from.most, range.most)};
        }
        changeBrush(ranges);
    }
}

void BinPlot::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<Goal> clicked = std::exchange(anchor_, std::nullopt);
    if (clicked && !dragged_) {
        point(event->position());
        // A click picks a bin. On an empty one, or on the one that it picked, it lets go.
        const bool letsGo = !pointer_ || !describe(cellAt(*pointer_)).example ||
                            regionOf(*clicked) == regionOf(brush_);
        changeBrush(letsGo ? Goal() : *clicked);
    }
}

void BinPlot::mouseDoubleClickEvent(QMouseEvent* event) {
    point(event->position());
    if (const auto example = pointer_ ? describe(cellAt(*pointer_)).example : std::nullopt) {
        point(std::nullopt);
        emit opened(*example);
    }
}

void BinPlot::leaveEvent(QEvent* /*event*/) {
    point(std::nullopt);
}

} // namespace seedscope
