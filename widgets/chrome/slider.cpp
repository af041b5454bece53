#include "widgets/chrome/slider.h"

#include <QMouseEvent>

namespace seedscope {

Slider::Slider() : QSlider(Qt::Horizontal) {
    setFocusPolicy(Qt::StrongFocus);
}

void Slider::mousePressEvent(QMouseEvent* event) {
    emit gestureBegan();
    QSlider::mousePressEvent(event);
}

void Slider::focusInEvent(QFocusEvent* event) {
    emit gestureBegan();
    QSlider::focusInEvent(event);
}

void Slider::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

} // namespace seedscope
