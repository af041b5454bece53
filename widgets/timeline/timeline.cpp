#include "widgets/timeline/timeline.h"

#include "widgets/theme/theme.h"
#include "widgets/timeline/lane_tips.h"
#include "widgets/timeline/ruler.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace seedscope {
namespace {

constexpr int headingWidth = 164;
constexpr int rightMargin = 14;
constexpr int stripHeight = 14;
constexpr int laneGap = 4;
constexpr int tallestLanes = 150;
constexpr double liveSeconds = 30;
constexpr double shortestView = 0.1;
/// Of the view's length, left free beyond either end of the run.
constexpr double slack = 0.015;
constexpr double handleReach = 5;

} // namespace

Timeline::Timeline(MarkReader readMark)
    : readMark_(std::move(readMark)), scroll_(new QScrollBar(this)) {
    setAccessibleName(tr("Timeline"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    scroll_->setSingleStep(LaneArea::meterHeight + laneGap);
    connect(scroll_, &QScrollBar::valueChanged, this, qOverload<>(&QWidget::update));
    fitHeight();
}

void Timeline::setExtent(TimeRange extent, bool grows) {
    if (std::exchange(extent_, extent) == extent && !fresh_) {
        return;
    }
    if (std::exchange(fresh_, false)) {
        fitted_ = !grows;
        setView({extent.to - liveSeconds, extent.to});
    }
    setView(fitted_ ? whole() : view_);
    update();
}

void Timeline::setCursorTime(double t) {
    const double before = std::exchange(cursor_, t);
    if (before == t) {
        return;
    }
    const TimeRange inner = view_.padded(-slack * view_.length());
    if (drag_ == Drag::None && view_.contains(before) && !fitted_) {
        const double beyond = t - inner.nearest(t);
        // Play pushes the view along, and a jump lands in the middle of it.
        const bool jumped = std::abs(t - before) > view_.length() / 4 && !view_.contains(t);
        setView(view_.shifted(jumped ? t - view_.middle() : beyond));
    }
    update();
}

void Timeline::setLoop(std::optional<TimeRange> loop) {
    if (std::exchange(loop_, loop) != loop) {
        update();
    }
}

void Timeline::setLanes(std::vector<Lane> lanes) {
    lanes_ = std::move(lanes);
    fitHeight();
    update();
}

void Timeline::setFindings(std::vector<TimeRange> ranges, std::optional<int> chosenNumber) {
    findings_ = std::move(ranges);
    if (std::exchange(chosenFinding_, chosenNumber) != chosenNumber) {
        revealChosenLane();
    }
    update();
}

void Timeline::revealChosenLane() {
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
        if (std::ranges::count(lanes_[i].findings, chosenFinding_, &LaneFinding::number) > 0) {
            const LaneArea area = areaOf(i);
            const int above = area.top - rulerHeight;
            const int below = above + area.height() - lanesRect().height();
            scroll_->setValue(scroll_->value() + std::min(above, std::max(0, below)));
        }
    }
}

void Timeline::showRange(TimeRange range) {
    fitted_ = false;
    setView(range);
}

void Timeline::fit() {
    fitted_ = true;
    setView(whole());
}

void Timeline::zoomBy(double factor) {
    zoomAbout(view_.contains(cursor_) ? cursor_ : view_.middle(), factor);
}

void Timeline::revealCursor() {
    if (!view_.contains(cursor_)) {
        showRange(view_.shifted(cursor_ - view_.middle()));
    }
}

TimeRange Timeline::whole() const {
    return extent_.padded(std::max(shortestView, extent_.length() * slack));
}

void Timeline::setView(TimeRange view) {
    // Far from zero a double is coarse, and a view must still have a length there.
    const double shortest = std::max(shortestView, std::abs(extent_.to) * 1e-12);
    const double length =
        std::clamp(view.length(), shortest, std::max({whole().length(), liveSeconds, shortest}));
    const TimeRange bounds = extent_.padded(slack * length);
    const double from =
        std::max(bounds.from, std::min(view.middle() - length / 2, bounds.to - length));
    view = fitted_ && view.length() >= shortest ? view : TimeRange{from, from + length};
    // Sums of doubles wobble in their last digits, which is no change.
    if (std::abs(view.from - view_.from) + std::abs(view.to - view_.to) > length * 1e-7) {
        view_ = view;
        update();
        emit viewChanged();
    }
}

void Timeline::zoomAbout(double t, double factor) {
    factor = std::min(factor, view_.length() / shortestView);
    if (factor < 1 && view_.length() / factor >= std::max(whole().length(), liveSeconds)) {
        if (view_.length() <= whole().length()) {
            fit();
        }
        return;
    }
    showRange({t - (t - view_.from) / factor, t + (view_.to - t) / factor});
}

TimeScale Timeline::scale() const {
    return {view_, headingWidth, std::max(1.0, 1.0 * width() - headingWidth - rightMargin)};
}

TimeScale Timeline::stripScale() const {
    return {whole(), scale().left, scale().width};
}

QRect Timeline::lanesRect() const {
    return {0, rulerHeight, width(), height() - rulerHeight - stripHeight};
}

LaneArea Timeline::areaOf(std::size_t lane) const {
    LaneArea area{scale(), rulerHeight - scroll_->value()};
    for (std::size_t i = 0; i <= lane && i < lanes_.size(); ++i) {
        area.findingRows = lanes_[i].findingRows;
        area.top += i < lane ? area.height() + laneGap : 0;
    }
    return area;
}

void Timeline::fitHeight() {
    const int needed = areaOf(lanes_.size()).top + scroll_->value() - rulerHeight - laneGap;
    const int shown = std::clamp(needed, LaneArea::meterHeight, tallestLanes);
    setFixedHeight(rulerHeight + shown + stripHeight);
    scroll_->setRange(0, std::max(0, needed - shown));
    scroll_->setPageStep(shown);
    scroll_->setVisible(needed > shown);
}

std::optional<std::size_t> Timeline::laneAt(QPointF pointer) const {
    for (std::size_t i = 0; lanesRect().contains(pointer.toPoint()) && i < lanes_.size(); ++i) {
        if (const LaneArea area = areaOf(i); pointer.y() < area.top + area.height() + laneGap) {
            return i;
        }
    }
    return std::nullopt;
}

std::optional<double> Timeline::loopAnchorAt(QPointF pointer) const {
    const auto on = [&](double t) { return std::abs(scale().x(t) - pointer.x()) <= handleReach; };
    if (!loop_ || pointer.y() >= rulerHeight || !(on(loop_->from) || on(loop_->to))) {
        return std::nullopt;
    }
    return on(loop_->to) ? loop_->from : loop_->to;
}

bool Timeline::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto lane = laneAt(help->pos());
    const QString hints = tr("Drag to move the cursor, and with Shift to draw a loop.\n"
                             "Scroll to zoom. Drag with the right button to pan.");
    QToolTip::showText(help->globalPos(),
                       lane && help->x() >= headingWidth
                           ? tipAt(lanes_[*lane], areaOf(*lane), help->pos(), readMark_)
                           : hints,
                       this, QRect(help->pos() - QPoint(3, 3), QSize(7, 7)));
    return true;
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().window);
    const TimeScale across = scale();
    const QRect times(headingWidth, 0, qRound(across.width), height());
    const int bottom = lanesRect().bottom() + 1;
    paintRuler(painter, across, bottom);
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
        const LaneArea area = areaOf(i);
        if (area.top < bottom && area.top + area.height() > rulerHeight) {
            painter.setClipRect(lanesRect());
            paintLaneHeading(painter, lanes_[i], area, headingWidth);
            painter.setClipRect(lanesRect() & times);
            paintLane(painter, lanes_[i], area, meterTop(lanes_[i], lanes_), chosenFinding_);
        }
    }
    painter.setClipRect(times);
    if (loop_) {
        paintLoop(painter, across, *loop_, bottom);
    }
    painter.setClipping(false);
    if (view_.contains(cursor_)) {
        paintCursor(painter, across.x(cursor_), bottom);
    }
    if (!view_.contains(extent_.from) || !view_.contains(extent_.to)) {
        paintStrip(painter, stripScale(), bottom + stripHeight / 2, view_, findings_);
    }
}

void Timeline::resizeEvent(QResizeEvent* /*event*/) {
    const int thickness = scroll_->sizeHint().width();
    scroll_->setGeometry(width() - thickness - 2, rulerHeight, thickness, lanesRect().height());
    emit viewChanged();
}

void Timeline::wheelEvent(QWheelEvent* event) {
    const QPointF notches = QPointF(event->angleDelta()) / 120;
    if (event->position().x() < headingWidth) {
        scroll_->setValue(scroll_->value() - qRound(notches.y() * scroll_->singleStep()));
    } else if (event->modifiers().testFlag(Qt::ShiftModifier) ||
               std::abs(notches.x()) > std::abs(notches.y())) {
        showRange(view_.shifted(-(notches.x() + notches.y()) * view_.length() / 10));
    } else {
        zoomAbout(scale().timeAt(event->position().x()), std::pow(1.35, notches.y()));
    }
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    const QPointF pointer = event->position();
    if (pointer.x() < headingWidth) {
        return;
    }
    const auto lane = laneAt(pointer);
    const auto* finding = lane ? findingAt(lanes_[*lane], areaOf(*lane), pointer) : nullptr;
    const auto* mark = lane ? markAt(lanes_[*lane], areaOf(*lane), pointer) : nullptr;
    anchor_ = scale().timeAt(pointer.x());
    if (event->button() != Qt::LeftButton) {
        drag_ = Drag::Pan;
        setCursor(Qt::ClosedHandCursor);
    } else if (pointer.y() > lanesRect().bottom()) {
        drag_ = Drag::Strip;
        const double held = stripScale().timeAt(pointer.x());
        anchor_ = view_.contains(held) ? held - view_.middle() : 0;
    } else if (loopAnchorAt(pointer) || event->modifiers().testFlag(Qt::ShiftModifier)) {
        drag_ = Drag::Loop;
        anchor_ = loopAnchorAt(pointer).value_or(anchor_);
    } else if (finding != nullptr) {
        emit findingChosen(finding->number);
    } else if (mark != nullptr) {
        emit sought(mark->t);
    } else {
        drag_ = Drag::Cursor;
    }
    dragTo(pointer);
}

void Timeline::dragTo(QPointF pointer) {
    const double t = scale().timeAt(pointer.x());
    if (drag_ == Drag::Cursor) {
        emit sought(view_.nearest(t));
    } else if (drag_ == Drag::Loop && std::abs(scale().x(anchor_) - pointer.x()) > handleReach) {
        emit loopDrawn({std::min(anchor_, t), std::max(anchor_, t)});
    } else if (drag_ == Drag::Pan) {
        showRange(view_.shifted(anchor_ - t));
    } else if (drag_ == Drag::Strip) {
        showRange(view_.shifted(stripScale().timeAt(pointer.x()) - anchor_ - view_.middle()));
    }
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    const QPointF pointer = event->position();
    dragTo(pointer);
    if (drag_ == Drag::None) {
        const auto lane = laneAt(pointer);
        const bool onLink = lane && (findingAt(lanes_[*lane], areaOf(*lane), pointer) != nullptr ||
                                     markAt(lanes_[*lane], areaOf(*lane), pointer) != nullptr);
        setCursor(loopAnchorAt(pointer) ? Qt::SizeHorCursor
                  : onLink              ? Qt::PointingHandCursor
                                        : Qt::ArrowCursor);
    }
}

void Timeline::mouseReleaseEvent(QMouseEvent* /*event*/) {
    drag_ = Drag::None;
    unsetCursor();
}

void Timeline::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    fit();
}

} // namespace seedscope
