#pragma once

#include "app/studio/debug/session.h"
#include "app/studio/workspace.h"
#include "widgets/world/scene.h"

#include <QTimer>

class QComboBox;
class QStackedWidget;

namespace seedscope {

class Banner;
class Hud;
class LinkPlots;
class PeerList;
class Segments;
class Welcome;
class WorldPane;

/// Shows what a running game's server and clients believe, side by side.
class DebugWorkspace : public Workspace {
    Q_OBJECT

public:
    /// `sandbox` is the program that the demo runs.
    explicit DebugWorkspace(const QString& sandbox);

    [[nodiscard]] QString name() const override { return tr("Debug"); }
    [[nodiscard]] QList<QMenu*> menus() const override { return menus_; }
    [[nodiscard]] QWidget* toolbar() const override { return toolbar_; }

    [[nodiscard]] DebugSession& session() { return session_; }

private:
    void makeActions();
    void makeToolbar();
    void layOut();

    void tick();
    void showSpaces();
    void showScene();
    void showPanels();
    void chooseView(TimeView view);
    [[nodiscard]] SceneRequest request() const;

    DebugSession session_;
    QTimer timer_;
    int phase_ = 0;
    bool sceneStale_ = true;
    int stalePlots_ = 0;
    double frameTime_ = 0;
    std::vector<std::string> spaces_;
    std::optional<std::string> space_;
    TimeView view_ = TimeView::SameInstant;

    WorldPane* world_;
    Banner* banner_;
    Hud* hud_;
    LinkPlots* plots_;
    PeerList* peers_;
    Welcome* welcome_ = nullptr;
    QStackedWidget* pages_ = nullptr;
    QWidget* panel_ = nullptr;
    QWidget* layersSection_ = nullptr;

    QList<QMenu*> menus_;
    QWidget* toolbar_ = nullptr;
    QWidget* liveTools_ = nullptr;
    QComboBox* spacePicker_ = nullptr;
    Segments* viewSwitch_ = nullptr;
    QList<QAction*> connectActions_; ///< The demo, attach and listen.
    QAction* alignAction_ = nullptr;
    QAction* hudAction_ = nullptr;
};

} // namespace seedscope
