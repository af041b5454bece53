#pragma once

#include "genlib/core/geometry.h"

#include <QWidget>

#include <optional>

namespace seedscope {

class Canvas;

/// Lies over a canvas, and points at the place that a capture's note is about. A right click sets
/// it, and one on the pin takes it away.
class PlacePin : public QWidget {
    Q_OBJECT

public:
    explicit PlacePin(Canvas* canvas);

    [[nodiscard]] const std::optional<Point>& place() const { return place_; }
    void setPlace(std::optional<Point> place);

    /// Takes the pin away, or else lets the next click set it.
    [[nodiscard]] QAction* action() const { return action_; }

signals:
    void announced(const QString& text);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void toggle();
    void pressAt(QPointF pixel);

    Canvas* canvas_;
    QAction* action_;
    std::optional<Point> place_;
    bool awaitsClick_ = false;
};

} // namespace seedscope
