#include "widgets/render/pin.h"

#include <QPainter>
#include <QPainterPath>

namespace seedscope {

void drawPin(QPainter& painter, QPointF tip) {
    // With its white edge, it stands out on any map in either theme.
    constexpr QRgb colour = 0xffe8368f;
    constexpr double shoulder = 27; // degrees below the head's middle, where the sides leave it
    QPainterPath drop({0, 0});
    drop.arcTo({pinHead - QPointF(pinRadius, pinRadius), QSizeF(2, 2) * pinRadius}, -shoulder,
               180 + 2 * shoulder);
    drop.closeSubpath();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(tip.toPoint());
    painter.setPen(QPen(Qt::white, 1.5));
    painter.setBrush(QColor(colour));
    painter.drawPath(drop);
    painter.setBrush(Qt::white);
    painter.drawEllipse(pinHead, 2.5, 2.5);
    painter.restore();
}

} // namespace seedscope
