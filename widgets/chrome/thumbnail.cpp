#include "widgets/chrome/thumbnail.h"

#include "widgets/theme/theme.h"

#include <QPainter>

namespace seedscope {
namespace {

constexpr int ring = 3;
constexpr int captionHeight = 16;

} // namespace

Thumbnail::Thumbnail(const QString& caption, QSize pictureSize) : pictureSize_(pictureSize) {
    setText(caption);
    setCheckable(true);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setFixedSize(pictureSize + QSize(2 * ring, 2 * ring + captionHeight));
}

void Thumbnail::setImage(QImage image) {
    image_ = std::move(image);
    update();
}

void Thumbnail::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    const QRectF picture({ring, ring}, pictureSize_);
    QBrush fill(theme().field);
    if (!image_.isNull()) {
        fill = QBrush(image_);
        fill.setTransform(
            QTransform::fromTranslate(ring, ring)
                .scale(picture.width() / image_.width(), picture.height() / image_.height()));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawRoundedRect(picture, 4, 4);
    if (isChecked() || underMouse() || hasFocus()) {
        painter.setPen(QPen(hasFocus()    ? theme().text
                            : isChecked() ? theme().accent
                                          : theme().faint,
                            2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(picture.adjusted(-2, -2, 2, 2), 6, 6);
    }
    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);
    painter.setPen(isChecked() ? theme().text : theme().muted);
    painter.drawText(QRect(0, height() - captionHeight, width(), captionHeight), Qt::AlignCenter,
                     painter.fontMetrics().elidedText(text(), Qt::ElideMiddle, width()));
}

} // namespace seedscope
