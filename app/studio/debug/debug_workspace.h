#pragma once

#include "app/studio/debug/session.h"
#include "app/studio/debug/transport_bar.h"
#include "app/studio/workspace.h"
#include "widgets/timeline/placed_peer.h"
#include "widgets/world/saved_view.h"

#include <QElapsedTimer>
#include <QTimer>

class QStackedWidget;

namespace seedscope {

class Banner;
class Hud;
class MarkCard;
class RecordingButton;
class Segments;
class SideTabs;
class StagePicker;
class TimePane;
class Welcome;
class WorldPane;
struct ClaimedHit;
struct StreamOffer;

/// Shows what a game's server and clients believed at one moment, and what is wrong with that.
class DebugWorkspace : public Workspace {
    Q_OBJECT

public:
    /// `sandbox` is the program that the demo runs.
    explicit DebugWorkspace(const QString& sandbox);

    [[nodiscard]] QString name() const override { return tr("Debug"); }
    [[nodiscard]] QList<QMenu*> menus() const override { return menus_; }
    [[nodiscard]] QWidget* toolbar() const override { return toolbar_; }
    bool take(const QStringList& files) override;
    void addTo(CaptureDraft& draft, bool isCurrent) override;
    bool showCapture(const Capture& capture, const QString& file) override;

    /// Whether files are still being read, diagnosed or put on screen.
    [[nodiscard]] bool isBusyWithFiles() const;

    [[nodiscard]] DebugSession& session() { return session_; }
    [[nodiscard]] const Transport& transport() const;

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    // debug_menus.cpp
    void makeSourceActions();
    void makeMenus();
    void makeToolbar();
    void askToOpen();
    void askForRules();
    void showActions();
    void chooseView(TimeView view);

    // debug_evidence.cpp
    void connectPanes();
    void jump(Stop stop, int direction);
    void showFinding(int number);
    void dropFinding();
    void showHit(const ClaimedHit& hit);
    void select(std::optional<EntityKey> key);
    void emphasise(const Finding& finding);
    bool showHitOf(const Finding& finding);
    void zoomToEvidence(const Finding& finding);
    [[nodiscard]] const Finding* findingNumbered(std::optional<int> number) const;
    [[nodiscard]] const Finding* findingBeyond(int direction) const;

    // debug_captures.cpp
    void clipRange();
    [[nodiscard]] StreamOffer offerStreams(std::optional<TimeRange> range) const;
    [[nodiscard]] CapturedView viewToCapture() const;
    void showCapturedMoment();
    void showCapturedEvidence();
    void useCapturedAlignments(SceneRequest& request) const;

    void layOut();
    void catchUp(double elapsed);
    void showFirstFinding();
    void beginRun();
    void say(const QString& trouble);
    void tick();
    void showStage();
    void showScene();
    void showPanels();
    [[nodiscard]] SceneRequest request() const;
    [[nodiscard]] TimeRange extent() const;

    DebugSession session_;
    QTimer timer_;
    QTimer soon_; ///< So that a seek need not wait for the next tick.
    QElapsedTimer sinceTick_;
    QElapsedTimer sincePanels_;
    double frameTime_ = 0;
    std::optional<Stage> stage_;
    TimeView view_ = TimeView::SameInstant;
    std::optional<double> sceneTime_; ///< Nothing while the scene is stale.
    std::optional<int> chosenFinding_;
    bool untouched_ = true;             ///< The user has not yet looked around in this run.
    std::optional<SavedView> captured_; ///< Of the capture that is open, if it was made of the run.
    bool awaitsCapturedMoment_ = false;
    bool clipsLoop_ = false; ///< While Clip Range asks for a capture.

    WorldPane* world_;
    Banner* banner_;
    Hud* hud_;
    MarkCard* markCard_;
    TimePane* time_;
    SideTabs* side_;
    StagePicker* picker_;
    RecordingButton* recording_;
    Welcome* welcome_ = nullptr;
    QStackedWidget* pages_ = nullptr;

    QList<QMenu*> menus_;
    QWidget* toolbar_ = nullptr;
    QWidget* runTools_ = nullptr;
    Segments* viewSwitch_ = nullptr;
    QList<QAction*> sourceActions_; ///< The demo, attach, listen and open.
    QAction* closeAction_ = nullptr;
    QAction* clipAction_ = nullptr;
    QAction* dropRulesAction_ = nullptr;
    QAction* alignAction_ = nullptr;
    QAction* hudAction_ = nullptr;
};

} // namespace seedscope
