#include "widgets/sheet/contact_sheet.h"

#include "widgets/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace seedscope {
namespace {

constexpr int gap = 8;
constexpr int captionHeight = 18;

} // namespace

ContactSheet::ContactSheet(std::function<SheetCell(int)> cellAt) : cellAt_(std::move(cellAt)) {
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // or the pictures would change size with it
    verticalScrollBar()->setSingleStep(32);
    viewport()->setMouseTracking(true);
}

void ContactSheet::setCount(int count) {
    count_ = count;
    current_ = std::clamp(current_, 0, std::max(count - 1, 0));
    arrange();
}

void ContactSheet::setPlaceholder(const QString& text) {
    placeholder_ = text;
    viewport()->update();
}

void ContactSheet::setPictureWidth(int pixels) {
    pictureWidth_ = std::clamp(pixels, smallestPicture, largestPicture);
    arrange();
}

QSize ContactSheet::pictureSize() const {
    const int width = std::max((viewport()->width() - gap) / columns_ - gap, 16);
    return {width, width * 7 / 8};
}

QSize ContactSheet::pitch() const {
    return pictureSize() + QSize(gap, captionHeight + gap / 2);
}

QRect ContactSheet::rectOf(int index) const {
    return {QPoint(gap + index % columns_ * pitch().width(),
                   gap + index / columns_ * rowHeight_ - verticalScrollBar()->value()),
            pictureSize() + QSize(0, captionHeight)};
}

int ContactSheet::indexAt(QPoint point) const {
    const int index = (point.y() + verticalScrollBar()->value() - gap) / rowHeight_ * columns_ +
                      (point.x() - gap) / pitch().width();
    return index >= 0 && index < count_ && rectOf(index).contains(point) ? index : -1;
}

void ContactSheet::arrange() {
    QScrollBar* bar = verticalScrollBar();
    const int firstSeen = bar->value() / rowHeight_ * columns_;
    const std::pair before(columns_, rowHeight_);
    columns_ = std::max(1, (viewport()->width() - gap) / (pictureWidth_ + gap));
    rowHeight_ = pitch().height();
    const int rows = (count_ + columns_ - 1) / columns_;
    bar->setRange(0, std::max(0, rows * rowHeight_ + gap - viewport()->height()));
    bar->setPageStep(viewport()->height());
    if (before != std::pair(columns_, rowHeight_)) {
        bar->setValue(firstSeen / columns_ * rowHeight_);
    }
    viewport()->update();
}

void ContactSheet::setCurrent(int index) {
    current_ = std::clamp(index, 0, std::max(count_ - 1, 0));
    const QRect cell = rectOf(current_).adjusted(0, -gap, 0, gap / 2);
    const int below = std::max(0, cell.bottom() + 1 - viewport()->height());
    verticalScrollBar()->setValue(verticalScrollBar()->value() + std::min(cell.top(), below));
    viewport()->update();
}

void ContactSheet::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme().canvas);
    if (count_ == 0) {
        painter.setPen(theme().muted);
        painter.drawText(viewport()->rect().adjusted(40, 0, -40, 0),
                         Qt::AlignCenter | Qt::TextWordWrap, placeholder_);
    }
    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);

    const int top = verticalScrollBar()->value();
    const int first = std::min(count_, std::max(0, top - gap) / rowHeight_ * columns_);
    const int end = std::min(count_, ((top + viewport()->height()) / rowHeight_ + 1) * columns_);
    QHash<int, QImage> shown;
    for (int index = first; index < end; ++index) {
        const SheetCell cell = cellAt_(index);
        shown[index] = cell.image.isNull() ? lastShown_.value(index) : cell.image;
        paintCell(painter, index, cell);
    }
    lastShown_ = std::move(shown);
    emit painted(first, end - first);
}

void ContactSheet::paintCell(QPainter& painter, int index, const SheetCell& cell) const {
    const QRect whole = rectOf(index);
    const QRectF picture(whole.topLeft(), pictureSize());
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().panel);
    painter.drawRoundedRect(picture, 4, 4);
    const QImage image = cell.image.isNull() ? lastShown_.value(index) : cell.image;
    if (!cell.failure.isEmpty()) {
        painter.setPen(theme().muted);
        painter.drawText(picture.adjusted(6, 5, -6, -5), Qt::TextWordWrap, cell.failure);
    } else if (!image.isNull()) {
        QBrush fill(image);
        fill.setTransform(
            QTransform::fromTranslate(picture.x(), picture.y())
                .scale(picture.width() / image.width(), picture.height() / image.height()));
        painter.setBrush(fill);
        painter.setOpacity(cell.image.isNull() ? 0.35 : 1);
        painter.drawRoundedRect(picture, 4, 4);
        painter.setOpacity(1);
    }

    if (!cell.badge.isEmpty()) {
        const QString badge =
            painter.fontMetrics().elidedText(cell.badge, Qt::ElideMiddle, whole.width() - 14);
        const QRectF tag(picture.topLeft() + QPointF(3, 3),
                         QSizeF(painter.fontMetrics().horizontalAdvance(badge) + 8, 16));
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(0, 0, 0, 170));
        painter.drawRoundedRect(tag, 3, 3);
        painter.setPen(Qt::white);
        painter.drawText(tag, Qt::AlignCenter, badge);
    }

    const bool hasKeys = index == current_ && hasFocus();
    const bool isRinged = hasKeys || cell.isMarked || index == hovered_;
    const QColor other = cell.isMarked ? theme().accent : theme().faint;
    painter.setBrush(Qt::NoBrush);
    painter.setPen(isRinged ? QPen(hasKeys ? theme().text : other, 2) : QPen(theme().border));
    const double out = isRinged ? 2 : -0.5;
    painter.drawRoundedRect(picture.adjusted(-out, -out, out, out), 4 + out, 4 + out);

    const QRect caption(whole.left() + 1, whole.bottom() - captionHeight + 3, whole.width() - 2,
                        captionHeight - 2);
    const QFontMetrics metrics = painter.fontMetrics();
    const QString title = metrics.elidedText(cell.title, Qt::ElideLeft,
                                             caption.width() / (cell.value.isEmpty() ? 1 : 2));
    painter.setPen(cell.isMarked ? theme().accent : theme().muted);
    painter.drawText(caption, Qt::AlignLeft | Qt::AlignVCenter, title);
    painter.setPen(cell.failure.isEmpty() ? theme().text : theme().danger);
    painter.drawText(caption, Qt::AlignRight | Qt::AlignVCenter,
                     metrics.elidedText(cell.value, Qt::ElideMiddle,
                                        caption.width() - metrics.horizontalAdvance(title) - 6));
}

bool ContactSheet::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        if (const int index = indexAt(help->pos()); index >= 0) {
            QToolTip::showText(help->globalPos(), cellAt_(index).tip(), viewport(), rectOf(index));
        }
        return true;
    }
    if (event->type() == QEvent::Leave) {
        hovered_ = -1;
        viewport()->update();
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void ContactSheet::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void ContactSheet::mouseMoveEvent(QMouseEvent* event) {
    if (const int index = indexAt(event->pos()); std::exchange(hovered_, index) != index) {
        viewport()->setCursor(index < 0 ? Qt::ArrowCursor : Qt::PointingHandCursor);
        viewport()->update();
    }
}

void ContactSheet::mousePressEvent(QMouseEvent* event) {
    pressed_ = indexAt(event->pos());
    if (pressed_ >= 0) {
        current_ = pressed_;
        viewport()->update();
    }
}

void ContactSheet::mouseReleaseEvent(QMouseEvent* event) {
    const int index = std::exchange(pressed_, -1);
    if (event->button() == Qt::LeftButton && index >= 0 && index == indexAt(event->pos())) {
        emit activated(index);
    }
}

void ContactSheet::contextMenuEvent(QContextMenuEvent* event) {
    const bool byMouse = event->reason() == QContextMenuEvent::Mouse;
    const int index = byMouse ? indexAt(event->pos()) : current_;
    if (index >= 0 && index < count_) {
        current_ = index;
        emit menuRequested(byMouse ? event->globalPos()
                                   : viewport()->mapToGlobal(rectOf(index).center()));
    }
}

void ContactSheet::keyPressEvent(QKeyEvent* event) {
    const int page = std::max(1, viewport()->height() / rowHeight_) * columns_;
    const QHash<int, int> moves = {{Qt::Key_Left, -1},      {Qt::Key_Right, 1},
                                   {Qt::Key_Up, -columns_}, {Qt::Key_Down, columns_},
                                   {Qt::Key_PageUp, -page}, {Qt::Key_PageDown, page},
                                   {Qt::Key_Home, -count_}, {Qt::Key_End, count_}};
    if (moves.contains(event->key())) {
        setCurrent(current_ + moves[event->key()]);
    } else if (count_ > 0 && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        emit activated(current_);
    } else {
        event->ignore();
    }
}

void ContactSheet::wheelEvent(QWheelEvent* event) {
    if (!event->modifiers().testFlag(Qt::ControlModifier)) {
        hovered_ = -1;
        QAbstractScrollArea::wheelEvent(event);
    } else if (event->angleDelta().y() != 0) {
        emit zoomRequested(event->angleDelta().y() > 0 ? 1 : -1);
    }
}

} // namespace seedscope
