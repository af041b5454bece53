#include "app/studio/debug/debug_workspace.h"

#include "app/studio/debug/entity_pane.h"
#include "app/studio/debug/findings_panel.h"
#include "app/studio/debug/incident_card.h"
#include "app/studio/debug/recording_button.h"
#include "app/studio/debug/side_tabs.h"
#include "app/studio/debug/stage_picker.h"
#include "app/studio/debug/time_pane.h"
#include "app/studio/debug/welcome.h"
#include "app/studio/debug/world_pane.h"
#include "netdebug/incident/clipper.h"
#include "widgets/chrome/banner.h"
#include "widgets/chrome/controls.h"
#include "widgets/hud/hud.h"
#include "widgets/timeline/mark_card.h"

#include <QBoxLayout>
#include <QDir>
#include <QDropEvent>
#include <QFileInfo>
#include <QSplitter>
#include <QStackedWidget>

namespace seedscope {
namespace {

constexpr std::chrono::milliseconds tickInterval(16);
constexpr std::chrono::milliseconds idleInterval(200);
/// Numbers that changed on every frame could not be read.
constexpr int millisecondsBetweenPanels = 250;
/// Play does not leap over the time in which the studio itself stood still.
constexpr double longestTick = 0.25;
constexpr int panelWidth = 348;

double secondsOf(const QElapsedTimer& timer) {
    return static_cast<double>(timer.nsecsElapsed()) / 1e9;
}

} // namespace

DebugWorkspace::DebugWorkspace(const QString& sandbox)
    : session_(sandbox), world_(new WorldPane), banner_(new Banner), hud_(new Hud),
      markCard_(new MarkCard), time_(new TimePane(session_, *markCard_)),
      side_(new SideTabs(session_, world_->layerPanel())), picker_(new StagePicker),
      recording_(new RecordingButton(session_, this)) {
    makeSourceActions();
    makeMenus();
    makeToolbar();
    layOut();
    connectPanes();
    showPanels();
    setAcceptDrops(true);

    connect(&session_, &DebugSession::began, this, &DebugWorkspace::beginRun);
    connect(&session_, &DebugSession::failed, this, [this](const QString& why) {
        emit announced({});
        say(why);
    });
    connect(&session_.recorder(), &RunRecorder::announced, this, &Workspace::announced);
    connect(world_, &WorldPane::announced, this, &Workspace::announced);
    connect(&side_->incident(), &IncidentCard::wantsCaptured, this, [this] {
        if (stage_) {
            showCapturedMoment();
            showCapturedEvidence();
        }
    });
    connect(recording_, &RecordingButton::troubleChanged, this, &DebugWorkspace::say);
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.callOnTimeout(this, &DebugWorkspace::tick);
    timer_.start(tickInterval);
    soon_.setSingleShot(true);
    soon_.callOnTimeout(this, &DebugWorkspace::tick);
    sinceTick_.start();
}

void DebugWorkspace::layOut() {
    world_->canvas().addOverlay(banner_);
    world_->canvas().addOverlay(hud_);
    world_->canvas().addOverlay(markCard_);
    hud_->hide();
    auto* run = new QWidget;
    QBoxLayout* stack = column(run, 0);
    stack->addWidget(world_, 1);
    stack->addWidget(time_);

    welcome_ = new Welcome(sourceActions_);
    pages_ = new QStackedWidget;
    pages_->addWidget(welcome_);
    pages_->addWidget(run);

    auto* splitter = new QSplitter;
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(pages_);
    splitter->addWidget(side_);
    splitter->setStretchFactor(0, 1);
    splitter->setSizes({1, panelWidth});
    row(this)->addWidget(splitter);
}

bool DebugWorkspace::take(const QStringList& files) {
    if (std::ranges::none_of(files, isRecording)) {
        return false;
    }
    session_.open(files);
    emit announced(tr("Opening %1…").arg(QFileInfo(files.front()).fileName()));
    showPanels();
    return true;
}

void DebugWorkspace::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!filesOf(*event->mimeData()).empty());
}

void DebugWorkspace::dropEvent(QDropEvent* event) {
    emit handedOn(filesOf(*event->mimeData()));
}

bool DebugWorkspace::isBusyWithFiles() const {
    return session_.opening() || (!session_.grows() && session_.ended() &&
                                  (!session_.diagnosed() || (stage_ && untouched_)));
}

const Transport& DebugWorkspace::transport() const {
    return time_->transport();
}

void DebugWorkspace::beginRun() {
    QStringList names;
    for (const QString& file : session_.files()) {
        names << QFileInfo(QDir::cleanPath(file)).fileName();
    }
    setWindowTitle(names.join(", "));
    if (!session_.grows()) {
        emit announced({});
        say({});
    }
    untouched_ = true;
    const Capture* capture = session_.capture();
    side_->incident().setCapture(capture);
    awaitsCapturedMoment_ = capture != nullptr;
    captured_ = capture != nullptr && showsRun(capture->view)
                    ? std::optional(SavedView::from(capture->view))
                    : std::nullopt;
    picker_->startOver();
    showStage();
    showPanels();
    timer_.start(tickInterval);
}

void DebugWorkspace::say(const QString& trouble) {
    for (Banner* banner : {banner_, welcome_->banner()}) {
        banner->say(Banner::Kind::Error, trouble);
        banner->setVisible(!trouble.isEmpty());
    }
}

void DebugWorkspace::tick() {
    const double elapsed = std::min(secondsOf(sinceTick_), longestTick);
    sinceTick_.start();
    if (session_.advance()) {
        sceneTime_.reset();
        time_->invalidate();
    }
    if (const auto interval = session_.idle() && !stage_ ? idleInterval : tickInterval;
        interval != timer_.intervalAsDuration()) {
        timer_.setInterval(interval);
        showPanels();
    }
    if (!isVisible()) {
        return;
    }
    catchUp(elapsed);
    if (stage_) {
        if (!session_.grows() && session_.diagnosed() && std::exchange(untouched_, false)) {
            session_.capture() != nullptr ? showCapturedEvidence() : showFirstFinding();
            sincePanels_.invalidate();
        }
        showScene();
        time_->refresh();
    }
    if (!sincePanels_.isValid() || sincePanels_.hasExpired(millisecondsBetweenPanels)) {
        showPanels();
    }
    if (stage_) {
        side_->findings().setCursorTime(transport().cursor());
    }
    const double spent = secondsOf(sinceTick_) + world_->canvas().lastPaintTime().count();
    frameTime_ = std::lerp(frameTime_, spent, 0.05);
}

void DebugWorkspace::catchUp(double elapsed) {
    picker_->showStages(session_.trace(), !stage_ || transport().state() == Transport::State::Live);
    showStage();
    if (stage_) {
        time_->advance(extent(), elapsed);
        if (std::exchange(awaitsCapturedMoment_, false)) {
            showCapturedMoment();
        }
    }
}

void DebugWorkspace::showFirstFinding() {
    const auto first = std::ranges::find_if(session_.findings(), [this](const Finding& each) {
        return !session_.monitor().rules().accepts(each);
    });
    if (first != session_.findings().end()) {
        showFinding(first->number);
    }
}

SceneRequest DebugWorkspace::request() const {
    SceneRequest wanted = world_->request(stage_->space, view_);
    wanted.server = stage_->server;
    wanted.awaited = session_.awaitedIn(stage_->space);
    useCapturedAlignments(wanted);
    return wanted;
}

TimeRange DebugWorkspace::extent() const {
    const FrameStore& frames =
        *placePeers(session_.trace(), session_.monitor(), *stage_, 0).front().frames;
    const auto newest = session_.grows()
                            ? newestTime(session_.trace(), session_.monitor(), request())
                            : std::nullopt;
    return {frames.firstTime(), std::max(frames.firstTime(), newest.value_or(frames.lastTime()))};
}

void DebugWorkspace::showStage() {
    if (std::exchange(stage_, picker_->chosen()) == picker_->chosen()) {
        return;
    }
    chosenFinding_.reset();
    world_->startOver();
    side_->startOver();
    time_->setChosenFinding({});
    sceneTime_.reset();
    showPanels();
    if (stage_) {
        time_->startOver(*stage_, extent());
    }
}

void DebugWorkspace::showScene() {
    const double t = transport().cursor();
    if (std::exchange(sceneTime_, t) == t) {
        return;
    }
    const SceneRequest wanted = request();
    const auto scene =
        std::make_shared<const Scene>(sceneAt(session_.trace(), session_.monitor(), wanted, t));
    world_->showScene(scene);
    side_->entities().showScene(scene);
    time_->setView(view_, wanted.hiddenPeers);
}

void DebugWorkspace::showPanels() {
    sincePanels_.start();
    const double t = transport().cursor();
    side_->refresh(stage_ ? std::optional(Cursor{*stage_, t}) : std::nullopt);
    side_->setVisible(!side_->isBare());
    pages_->setCurrentIndex(stage_ ? 1 : 0);
    welcome_->setStage(session_.opening()  ? Welcome::Stage::Opening
                       : !session_.grows() ? Welcome::Stage::NoFrames
                       : side_->isBare()   ? Welcome::Stage::Idle
                                           : Welcome::Stage::Waiting);
    showActions();
    if (!stage_) {
        return;
    }
    world_->showRun(session_.trace(), session_.monitor(), stage_->space);
    if (hudAction_->isChecked()) {
        hud_->showCounters(time_->placedPeers(), t, frameTime_);
    }
}

} // namespace seedscope
