#include "widgets/sprite/sprite_view.h"

#include "genlib/generators/dungeon/tiles.h"
#include "widgets/theme/theme.h"

#include <QAction>
#include <QMouseEvent>
#include <QPainter>

namespace seedscope {
namespace {

QRectF squareOf(Cell cell, const Viewport& view) {
    return view.toScreen(Rect{cell.corner().x, cell.corner().y, 1, 1});
}

void paintLines(QPainter& painter, const Viewport& view, Cell size) {
    constexpr double leastSpacing = 5;
    if (view.scale < leastSpacing) {
        return;
    }
    painter.setPen(QColor(128, 134, 150, 70));
    for (int x = 0; x <= size.x; ++x) {
        painter.drawLine(view.toScreen(Cell{x, 0}.corner()),
                         view.toScreen(Cell{x, size.y}.corner()));
    }
    for (int y = 0; y <= size.y; ++y) {
        painter.drawLine(view.toScreen(Cell{0, y}.corner()),
                         view.toScreen(Cell{size.x, y}.corner()));
    }
}

} // namespace

SpriteView::SpriteView() {
    setPainter(std::bind_front(&SpriteView::paint, this));
    // The keys belong to the canvas that this one stands beside.
    for (QAction* action : viewActions()) {
        action->setObjectName("sprite." + action->objectName());
        action->setShortcuts(QList<QKeySequence>());
        action->setToolTip({});
    }
}

void SpriteView::setSprite(Sprite sprite, Palette palette, bool editable) {
    sprite_ = std::move(sprite);
    palette_ = std::move(palette);
    editable_ = editable;
    if (!editable) {
        stroke_.reset();
    }
    if (sprite_.size() > 0) {
        constexpr double withZoomBar = 1.1;
        setBounds({0, 0, area().width, area().height * withZoomBar});
    }
    update();
}

Rect SpriteView::area() const {
    return {0, 0, 1.0 * sprite_.width(), 1.0 * sprite_.height()};
}

void SpriteView::paint(QPainter& painter, const Viewport& view) const {
    if (sprite_.size() == 0) {
        return;
    }
    const Sprite shown = stroke_ ? withStroke(sprite_, *stroke_, palette_) : sprite_;
    const QRectF whole = view.toScreen(area());
    painter.fillRect(whole, QColor::fromRgba(dungeonGround));
    paintSprite(painter, whole, shown, palette_);
    paintLines(painter, view, shown.extent());
    if (editable_ && std::ranges::none_of(shown.values(), [](Colour c) { return qAlpha(c) > 0; })) {
        painter.setPen(Qt::white);
        painter.drawText(whole, Qt::AlignCenter,
                         tr("Drag to draw a walled room.\nThen paint connectors on its walls."));
    }
    painter.setPen(QPen(theme().danger, 2));
    for (const Cell stray : strayPixels(shown, palette_)) {
        const QRectF square = squareOf(stray, view).adjusted(-1, -1, 1, 1);
        painter.drawRect(square);
        painter.drawLine(square.topLeft(), square.bottomRight());
        painter.drawLine(square.topRight(), square.bottomLeft());
    }
    if (editable_ && pointed_) {
        painter.setPen(QPen(theme().accent, 2));
        painter.drawRect(squareOf(*pointed_, view));
    }
}

void SpriteView::pointAt(std::optional<Cell> cell) {
    pointed_ = cell && sprite_.contains(*cell) ? cell : std::nullopt;
    std::string text;
    if (pointed_) {
        const Colour pixel = sprite_[*cell];
        const PaletteEntry* entry = entryOf(pixel, palette_);
        text = fmt::format("{}, {}  {}", cell->x, cell->y,
                           entry != nullptr     ? entry->name
                           : qAlpha(pixel) == 0 ? ""
                                                : hexOf(pixel));
    }
    emit pointedAt(QString::fromStdString(text));
}

void SpriteView::mousePressEvent(QMouseEvent* event) {
    if (stroke_) {
        return;
    }
    if (!editable_ || (event->button() != Qt::LeftButton && event->button() != Qt::RightButton)) {
        Canvas::mousePressEvent(event);
        return;
    }
    stroke_ = Stroke{tool_,
                     event->button() == Qt::LeftButton ? ink_ : noInk,
                     {cellAt(view().toWorld(event->position()))}};
    update();
}

void SpriteView::mouseMoveEvent(QMouseEvent* event) {
    Canvas::mouseMoveEvent(event);
    const Cell cell = cellAt(view().toWorld(event->position()));
    if (stroke_ && stroke_->path.back() != cell) {
        stroke_->path.push_back(cell);
    }
    pointAt(cell);
}

void SpriteView::mouseReleaseEvent(QMouseEvent* event) {
    Canvas::mouseReleaseEvent(event);
    if (const std::optional<Stroke> stroke = std::exchange(stroke_, {})) {
        if (const Sprite result = withStroke(sprite_, *stroke, palette_); result != sprite_) {
            emit drawn(result);
        }
        pointAt(pointed_);
    }
}

void SpriteView::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event); // two quick dabs are two strokes
}

void SpriteView::keyPressEvent(QKeyEvent* event) {
    event->setAccepted(stroke_ && event->key() == Qt::Key_Escape);
    if (event->isAccepted()) {
        stroke_.reset();
        update();
    }
}

void SpriteView::leaveEvent(QEvent* event) {
    pointAt({});
    Canvas::leaveEvent(event);
}

} // namespace seedscope
