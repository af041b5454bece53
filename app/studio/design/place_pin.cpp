#include "app/studio/design/place_pin.h"

#include "widgets/canvas/canvas.h"
#include "widgets/chrome/controls.h"

#include <QAction>
#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

namespace seedscope {
namespace {

constexpr double headRadius = 9;
constexpr QPointF head = {0, -20}; ///< From the tip.
/// With its white edge, it stands out on any map in either theme.
constexpr QRgb pinColour = 0xffe8368f;

} // namespace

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
    if (place_ && QLineF(view.toScreen(*place_) + head / 2, pixel).length() < 2 * headRadius) {
        setPlace({});
        return;
    }
    setPlace(view.toWorld(pixel));
    emit announced(tr("Pinned %1, %2. F12 captures it with the seed.")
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
    if (!place_ || !canvas_->view().shows(canvas_->view().toScreen(*place_), -2 * head.y())) {
        return;
    }
    constexpr double shoulder = 27; // degrees below the head's middle, where the sides leave it
    QPainterPath drop({0, 0});
    drop.arcTo({head - QPointF(headRadius, headRadius), QSizeF(2, 2) * headRadius}, -shoulder,
               180 + 2 * shoulder);
    drop.closeSubpath();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(canvas_->view().toScreen(*place_).toPoint());
    painter.setPen(QPen(Qt::white, 1.5));
    painter.setBrush(QColor(pinColour));
    painter.drawPath(drop);
    painter.setBrush(Qt::white);
    painter.drawEllipse(head, 2.5, 2.5);
}

} // namespace seedscope
