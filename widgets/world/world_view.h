#pragma once

#include "widgets/canvas/canvas.h"
#include "widgets/world/error_map.h"
#include "widgets/world/hit.h"
#include "widgets/world/level.h"
#include "widgets/world/scene_legend.h"

#include <QTimer>

#include <chrono>

namespace seedscope {

/// A scene on its level. A click selects an entity, and a double click follows it.
class WorldView : public Canvas {
    Q_OBJECT

public:
    WorldView();

    void setScene(ScenePointer scene);
    void setLevel(Level level);
    void setLayers(const SceneLayers& layers);
    void setErrorMap(ErrorMap map);
    void setFacing(Facing facing);

    /// Brings the entity into view. While the view follows another, it turns to this one.
    void select(std::optional<EntityKey> key);
    void emphasise(std::set<EntityKey> keys);

    /// Zooms to it, and fades all else.
    void showHit(std::optional<ClaimedHit> hit);

    /// Forgets the framing and the highlights, for a scene of another place.
    void startOver();

    /// Brings back a camera and a legend, and follows no entity.
    void restore(std::optional<Facing> facing, const SignsSeen& signs, std::optional<Rect> shown);

    /// Follows the selected entity, or a client's own, or failing that any.
    void followPlayer();
    void follow(std::optional<EntityKey> key);

    [[nodiscard]] const Scene& scene() const { return *scene_; }
    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] const Highlights& highlights() const { return highlights_; }
    [[nodiscard]] const SignsSeen& signs() const { return signs_; }
    [[nodiscard]] const std::optional<ClaimedHit>& hit() const { return hit_; }
    [[nodiscard]] Projection projection() const;
    [[nodiscard]] std::optional<EntityKey> followed() const { return followed_; }
    [[nodiscard]] std::chrono::duration<double> lastPaintTime() const { return paintTime_; }

signals:
    void followingChanged(bool following);
    /// By a click, which on nothing chooses none.
    void entityChosen(std::optional<seedscope::EntityKey> key);
    /// By a click on the error map.
    void timeChosen(double t);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void letGo();
    void findBounds();
    void growBounds();
    void frameFirstPicture();
    void frameHit();
    void glide();
    void centreOn(Point place, double scale);
    [[nodiscard]] bool showsLevel() const { return level_.picture && projection().seesLevel(); }
    [[nodiscard]] const Sighting* player() const;
    [[nodiscard]] std::optional<EntityKey> entityUnder(Point place) const;
    [[nodiscard]] const ErrorMap::Square* squareUnder(Point place);

    ScenePointer scene_ = std::make_shared<const Scene>();
    Level level_;
    SceneLayers layers_;
    ErrorMap errorMap_;
    Highlights highlights_;
    std::optional<ClaimedHit> hit_;
    SignsSeen signs_;
    std::optional<Facing> facing_;
    std::optional<QRectF> roamed_; ///< Where entities have been, for a game with no level.
    std::optional<EntityKey> followed_;
    QTimer gliding_;                 ///< Runs until the followed entity is in the middle.
    std::optional<QPointF> pressed_; ///< Until the pointer has moved too far for a click.
    bool framed_ = false;
    std::chrono::duration<double> paintTime_{};
};

} // namespace seedscope
