#include "widgets/canvas/canvas.h"

#include "widgets/canvas/fact_card.h"
#include "widgets/chrome/controls.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QFrame>
#include <QMouseEvent>
#include <QPainter>
#include <QToolButton>

namespace seedscope {
namespace {

constexpr double fitMargin = 28;
constexpr double zoomStep = 1.25;
constexpr double pointerReach = 6;

} // namespace

Canvas::Canvas() {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(240, 160);

    QBoxLayout* overlays = column(this, 6);
    overlays->setContentsMargins(12, 12, 12, 12);
    overlays->setSizeConstraint(QLayout::SetNoConstraint);
    overlays->addStretch();
    overlays->addWidget(makeZoomBar(), 0, Qt::AlignRight);
}

QWidget* Canvas::makeZoomBar() {
    viewActions_ = {
        makeAction(this, {"view.zoomOut", tr("Zoom Out"), "zoom-out", {Qt::Key_Minus}},
                   [this] { zoomBy(1 / zoomStep, view_.middle()); }),
        makeAction(this, {"view.zoomIn", tr("Zoom In"), "zoom-in", {Qt::Key_Plus, Qt::Key_Equal}},
                   [this] { zoomBy(zoomStep, view_.middle()); }),
        makeAction(this, {"view.fit", tr("Fit"), "fit", {Qt::Key_F}}, [this] { fit(); })};
    auto* bar = new QFrame;
    setRole(bar, "card");
    bar->setAttribute(Qt::WA_NoMousePropagation);
    QBoxLayout* buttons = row(bar, 0);
    buttons->setContentsMargins(2, 2, 2, 2);
    for (QAction* action : viewActions_) {
        buttons->addWidget(toolButton(action));
    }
    return bar;
}

void Canvas::addOverlay(QWidget* widget) {
    constexpr int stretchAndZoomBar = 2;
    static_cast<QBoxLayout*>(layout())->insertWidget(layout()->count() - stretchAndZoomBar, widget);
}

void Canvas::setBounds(Rect bounds) {
    if (std::exchange(bounds_, bounds) != bounds && followsBounds_) {
        fit();
    }
}

Viewport Canvas::fitted(Rect area) const {
    return Viewport::fitting(area, size(), fitMargin);
}

void Canvas::fit() {
    setView(fitted(bounds_), true);
}

void Canvas::showArea(Rect area) {
    setView(fitted(area), false);
}

void Canvas::restoreView(Rect visible) {
    setView(Viewport::fitting(visible, size()), false);
    restored_ = visible;
}

void Canvas::zoomBy(double factor, QPointF about) {
    // Worlds come in any unit, so the limits are measured from the whole of this one.
    const double whole = fitted(bounds_).scale;
    Viewport view = view_;
    view.scale = std::clamp(view.scale * factor, std::min(whole / 16, view.scale),
                            std::max({whole * 64, 64.0, view.scale}));
    view.pin(view_.toWorld(about), about);
    setView(view, false);
}

void Canvas::setView(const Viewport& view, bool followsBounds) {
    view_ = view;
    followsBounds_ = followsBounds;
    restored_.reset();
    update();
    emit viewChanged();
}

std::vector<Fact> Canvas::factsAtPointer() const {
    if (!inspector_ || !pointer_ || grabbed_) {
        return {};
    }
    return inspector_(view_.toWorld(*pointer_), pointerReach / view_.scale);
}

void Canvas::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().canvas);
    if (painter_) {
        painter.save();
        painter_(painter, view_);
        painter.restore();
    }
    if (const std::vector<Fact> facts = factsAtPointer(); !facts.empty()) {
        paintFactCard(painter, facts, *pointer_, rect());
    }
    painter.end();
    emit painted();
}

void Canvas::resizeEvent(QResizeEvent*) {
    if (restored_) {
        restoreView(*restored_);
        return;
    }
    Viewport view = view_;
    view.size = size();
    view.pin(view_.toWorld(view_.middle()), view.middle());
    setView(followsBounds_ ? fitted(bounds_) : view, followsBounds_);
}

void Canvas::wheelEvent(QWheelEvent* event) {
    constexpr double notch = 120;
    zoomBy(std::pow(zoomStep, event->angleDelta().y() / notch), event->position());
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    grabbed_ = view_.toWorld(event->position());
    setCursor(Qt::ClosedHandCursor);
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    if (grabbed_) {
        Viewport view = view_;
        view.pin(*grabbed_, event->position());
        setView(view, false);
    }
    update();
}

void Canvas::mouseReleaseEvent(QMouseEvent*) {
    grabbed_.reset();
    unsetCursor();
    update();
}

void Canvas::mouseDoubleClickEvent(QMouseEvent*) {
    fit();
}

void Canvas::leaveEvent(QEvent*) {
    pointer_.reset();
    update();
}

} // namespace seedscope
