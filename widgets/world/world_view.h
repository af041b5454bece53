#pragma once

#include "widgets/canvas/canvas.h"
#include "widgets/world/level.h"
#include "widgets/world/scene_painter.h"

#include <chrono>

namespace seedscope {

/// A scene on its level. A click on an entity makes the view follow it, until the user pans.
class WorldView : public Canvas {
    Q_OBJECT

public:
    WorldView();

    void setScene(Scene scene);
    void setLevel(Level level);
    void setLayers(const SceneLayers& layers);

    /// Forgets the framing, for a scene of another place.
    void startOver();

    /// Follows a client's own entity, or failing that any.
    void followPlayer();
    void follow(std::optional<EntityKey> key);

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] std::optional<EntityKey> followed() const { return followed_; }
    [[nodiscard]] std::chrono::duration<double> lastPaintTime() const { return paintTime_; }

signals:
    void followingChanged(bool following);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void letGo();
    void growBounds();
    void frameFirstPicture();
    void centreOn(Point place, double scale);
    [[nodiscard]] const Sighting* player() const;

    Scene scene_;
    Level level_;
    SceneLayers layers_;
    std::optional<QRectF> roamed_; ///< Where entities have been, for a game with no level.
    std::optional<EntityKey> followed_;
    std::optional<QPointF> pressed_; ///< Until the pointer has moved too far for a click.
    bool framed_ = false;
    std::chrono::duration<double> paintTime_{};
};

} // namespace seedscope
