#pragma once

#include "widgets/canvas/canvas.h"
#include "widgets/sprite/sprite.h"

namespace seedscope {

/// A sprite to draw on. The left button draws, the right one erases and the middle one pans.
class SpriteView : public Canvas {
    Q_OBJECT

public:
    SpriteView();

    /// A stroke that is under way goes on, over the new sprite.
    void setSprite(Sprite sprite, Palette palette, bool editable);
    [[nodiscard]] const Sprite& sprite() const { return sprite_; }

    void setTool(Tool tool) { tool_ = tool; }
    void setInk(Colour ink) { ink_ = ink; }

signals:
    /// A finished stroke has changed something. The view keeps the old sprite until it is set.
    void drawn(const seedscope::Sprite& sprite);

    /// Such as "4, 7  floor". Empty when the pointer is off the sprite.
    void pointedAt(const QString& text);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void paint(QPainter& painter, const Viewport& view) const;
    void pointAt(std::optional<Cell> cell);
    [[nodiscard]] Rect area() const;

    Sprite sprite_;
    Palette palette_;
    bool editable_ = false;
    Tool tool_ = Tool::WalledRoom;
    Colour ink_ = noInk;
    std::optional<Stroke> stroke_;
    std::optional<Cell> pointed_;
};

} // namespace seedscope
