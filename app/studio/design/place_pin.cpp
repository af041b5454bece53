#include "app/studio/design/place_pin.h"

#include "widgets/canvas/canvas.h"
#include "widgets/chrome/controls.h"
#include "widgets/render/pin.h"

#include <QAction>
#include <QMouseEvent>
#include <QPainter>

namespace seedscope {
PlacePin::PlacePin(Canvas* canvas)
    : QWidget(canvas), canvas_(canvas),
      action_(makeAction(this, {"view.place", tr("Pin a Place"), "place", {Qt::Key_M}},
                         [this] { toggle(); })) {
    action_->setCheckable(true);
    action_->setStatusTip(
        tr("Points out a place in a capture. A right click on the picture does too."));
    setAttribute(Qt::WA_TransparentForMouseEvents);
    lower();
    canvas->installEventFilter(this);
}

void PlacePin::setPlace(std::optional<Point> place) {
    place_ = place;
    awaitsClick_ = false;
    action_->setChecked(place.has_value());
    canvas_->unsetCursor();
    update();
}

void PlacePin::toggle() {
    if (place_ || awaitsClick_) {
        setPlace({});
        return;
    }
    awaitsClick_ = true;
    canvas_->setCursor(Qt::CrossCursor);
    emit announced(tr("Click the place to pin."));
}

void PlacePin::pressAt(QPointF pixel) {
    const Viewport& view = canvas_->view();
    if (place_ && QLineF(view.toScreen(*place_) + pinHead / 2, pixel).length() < 2 * pinRadius) {
        setPlace({});
        return;
    }
    setPlace(view.toWorld(pixel));
    emit announced(tr("Pinned %1, %2. F12 captures it.")
                       .arg(std::floor(place_->x))
                       .arg(std::floor(place_->y)));
}

bool PlacePin::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        resize(canvas_->size());
    } else if (event->type() == QEvent::MouseButtonPress ||
               event->type() == QEvent::MouseButtonDblClick) {
        const auto* mouse = static_cast<QMouseEvent*>(event);
        if (awaitsClick_ || mouse->button() == Qt::RightButton) {
            pressAt(mouse->position());
            return true;
        }
    }
    return false;
}

void PlacePin::paintEvent(QPaintEvent*) {
    if (!place_ || !canvas_->view().shows(canvas_->view().toScreen(*place_), -2 * pinHead.y())) {
        return;
    }
    QPainter painter(this);
    drawPin(painter, canvas_->view().toScreen(*place_));
}

} // namespace seedscope
