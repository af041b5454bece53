#pragma once

#include <QSlider>

namespace seedscope {

/// Leaves the wheel to the panel that it scrolls in.
class Slider : public QSlider {
    Q_OBJECT

public:
    Slider();

signals:
    /// Comes before the first change of a drag, or of a run of key presses.
    void gestureBegan();

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
};

} // namespace seedscope
