#pragma once

#include "widgets/world/saved_view.h"
#include "widgets/world/world_view.h"

class QLabel;

namespace seedscope {

class Banner;
class LayerPanel;
class PlacePin;
class Segments;

/// The canvas with its own controls. None of its calls emits `entityChosen` or `timeChosen`.
class WorldPane : public QWidget {
    Q_OBJECT

public:
    WorldPane();

    /// What the canvas wants of a scene. The caller adds `awaited` and `server`.
    [[nodiscard]] SceneRequest request(const std::string& space, TimeView view) const;

    /// Loads the scene's level too, off the UI thread.
    void showScene(const ScenePointer& scene);

    /// Brings the layers' list and the error map up to date. A few times a second is enough.
    void showRun(const Trace& trace, const Monitor& monitor, const std::string& space);

    /// Forgets the framing, the selection and the highlights, for another space or recording.
    void startOver();

    void select(std::optional<EntityKey> key);

    /// Selects it too.
    void follow(EntityKey key);

    /// Fades all but these entities, until the user dismisses `caption`. Replaces a hit.
    void emphasise(const std::vector<protocol::Id>& entities, const QString& caption);

    /// Zooms to the hit and draws it over the scene, until the user dismisses it or moves on.
    void showHit(const ClaimedHit& hit);

    /// Turns a 3D view to the side that shows this line, if less than half of it can be seen.
    void turnToSee(const Vec3& line);

    /// The picture as it is, but for the space, the server and the finding.
    [[nodiscard]] SavedView save() const;

    /// Brings back its layers, camera and pin, and follows no entity.
    void restore(const SavedView& saved);

    /// Takes away the emphasis or the hit.
    void clearHighlight();

    /// The switches of the layers, which the caller places in a side panel.
    [[nodiscard]] QWidget* layerPanel() const;

    /// For a menu: follow (C), the error map (E), the pin (P), the 3D views (7, 1, 3), dismiss
    /// (Esc), and zoom.
    [[nodiscard]] QList<QAction*> viewActions() const;

    /// For `addOverlay` and `lastPaintTime`.
    [[nodiscard]] WorldView& canvas() const { return *view_; }

signals:
    /// `request` now gives something else, so the scene has to be made again.
    void requestChanged();
    void entityChosen(std::optional<seedscope::EntityKey> key);
    /// The user clicked an error on the map. `t` is the server's.
    void timeChosen(double t);
    /// The user dismissed the emphasis or the hit.
    void highlightDismissed();
    /// The cursor has moved on from the hit, which is no longer drawn.
    void hitLeft();
    void announced(const QString& text);

private:
    void makeActions();
    QWidget* makeControls();
    void pollLevel();
    void showFacing();
    void showCaption(const QString& caption);

    WorldView* view_;
    LayerPanel* layers_;
    Banner* banner_;
    PlacePin* pin_;
    Segments* facings_ = nullptr;
    QWidget* caption_ = nullptr;
    QLabel* captionText_ = nullptr;
    QAction* followAction_ = nullptr;
    QAction* errorMapAction_ = nullptr;
    QAction* dismissAction_ = nullptr;
    QList<QAction*> facingActions_;

    LevelLoader levels_;
    QTimer levelTimer_;
    std::string levelWarning_;
    double hitShownAt_ = 0;
    std::vector<std::tuple<PeerId, std::size_t, double>> mapped_; ///< What the map was made of.
};

} // namespace seedscope
