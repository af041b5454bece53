#include "app/studio/debug/debug_workspace.h"

#include "app/studio/debug/address_dialog.h"
#include "app/studio/debug/peer_list.h"
#include "app/studio/debug/welcome.h"
#include "app/studio/debug/world_pane.h"
#include "widgets/chrome/banner.h"
#include "widgets/chrome/controls.h"
#include "widgets/chrome/section.h"
#include "widgets/chrome/segments.h"
#include "widgets/hud/hud.h"
#include "widgets/plots/link_plots.h"
#include "widgets/theme/icons.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QScrollArea>
#include <QSplitter>
#include <QStackedWidget>
#include <QToolButton>

namespace seedscope {
namespace {

constexpr std::chrono::milliseconds tickInterval(16);
constexpr std::chrono::milliseconds idleInterval(200);
/// Numbers that changed on every frame could not be read.
constexpr int ticksBetweenPanels = 15;
constexpr int panelWidth = 300;

} // namespace

DebugWorkspace::DebugWorkspace(const QString& sandbox)
    : session_(sandbox), world_(new WorldPane), banner_(new Banner), hud_(new Hud),
      plots_(new LinkPlots), peers_(new PeerList) {
    makeActions();
    makeToolbar();
    layOut();
    showPanels();

    connect(world_, &WorldPane::requestChanged, this, [this] { sceneStale_ = true; });
    connect(&session_, &DebugSession::demoFailed, this, [this](const QString& message) {
        for (Banner* banner : {banner_, welcome_->banner()}) {
            banner->say(Banner::Kind::Error, message);
        }
    });
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.callOnTimeout(this, &DebugWorkspace::tick);
    timer_.start(tickInterval);
}

void DebugWorkspace::makeActions() {
    auto* attachDialog = new AddressDialog(
        tr("Attach"),
        tr("The address on which your game's probe listens: a port on this computer, or "
           "HOST:PORT. The studio keeps dialling until the game is there."),
        [this](const QString& address) { return session_.attach(address); }, this);
    auto* listenDialog = new AddressDialog(
        tr("Listen"),
        tr("The address that your game's probes dial. Only programs on this computer can connect, "
           "unless you name another of its addresses."),
        [this](const QString& address) { return session_.listen(address); }, this);
    connectActions_ = {
        makeAction(this, {"debug.demo", tr("Start demo"), "play", {Qt::Key_F5}},
                   [this] {
                       banner_->hide();
                       welcome_->banner()->hide();
                       session_.demoRunning() ? session_.stopDemo() : session_.startDemo();
                       showPanels();
                   }),
        makeAction(this, {"debug.attach", tr("Attach…"), "plug", {Qt::CTRL | Qt::Key_T}},
                   [=] { attachDialog->open(); }),
        makeAction(this, {"debug.listen", tr("Listen…"), "listen", {Qt::CTRL | Qt::Key_L}},
                   [=] { listenDialog->open(); })};
    connectActions_.front()->setToolTip(tr("Run or stop a small game with bots (F5)"));

    alignAction_ = makeAction(this, {"debug.align", tr("Lag-Aligned"), {}, {Qt::Key_L}}, [this] {
        chooseView(alignAction_->isChecked() ? TimeView::LagAligned : TimeView::SameInstant);
    });
    hudAction_ = makeAction(this, {"debug.hud", tr("HUD"), "hud", {Qt::Key_F3}}, [this] {
        hud_->setVisible(hudAction_->isChecked());
        showPanels();
    });

    menus_ = {new QMenu(tr("&Peers"), this), new QMenu(tr("&View"), this)};
    menus_.front()->addActions(connectActions_);
    for (QAction* action : {alignAction_, hudAction_}) {
        action->setCheckable(true);
        menus_.back()->addAction(action);
    }
    menus_.back()->addSeparator();
    menus_.back()->addActions(world_->viewActions());
}

void DebugWorkspace::makeToolbar() {
    viewSwitch_ = new Segments;
    viewSwitch_->addSegment(tr("Same instant"),
                            tr("What each screen showed at one moment. Most of the distance is "
                               "lag, even in a healthy game. (L)"));
    viewSwitch_->addSegment(tr("Lag-aligned"), tr("Each client's lag is taken out. The distance "
                                                  "that is left is real error. (L)"));
    viewSwitch_->setCurrent(0);
    connect(viewSwitch_, &Segments::chosen, this, [this](int i) { chooseView(TimeView(i)); });

    spacePicker_ = new QComboBox;
    spacePicker_->setToolTip(tr("The match or instance to show"));
    spacePicker_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    spacePicker_->setFocusPolicy(Qt::TabFocus);
    connect(spacePicker_, &QComboBox::activated, this, &DebugWorkspace::showSpaces);

    liveTools_ = new QWidget;
    QBoxLayout* live = row(liveTools_, 8);
    live->addWidget(divider());
    live->addWidget(spacePicker_);
    live->addWidget(viewSwitch_);
    live->addWidget(toolButton(hudAction_, Qt::ToolButtonTextBesideIcon));

    toolbar_ = new QWidget(this);
    QBoxLayout* tools = row(toolbar_);
    for (QAction* action : connectActions_) {
        tools->addWidget(toolButton(action, Qt::ToolButtonTextBesideIcon));
    }
    tools->addWidget(liveTools_);
    tools->addStretch();
}

void DebugWorkspace::layOut() {
    world_->canvas().addOverlay(banner_);
    world_->canvas().addOverlay(hud_);
    hud_->hide();
    auto* live = new QWidget;
    QBoxLayout* stack = column(live, 0);
    stack->addWidget(world_, 1);
    stack->addWidget(plots_);

    welcome_ = new Welcome(connectActions_);
    pages_ = new QStackedWidget;
    pages_->addWidget(welcome_);
    pages_->addWidget(live);

    layersSection_ = new Section(tr("Layers"), world_->layerPanel());
    panel_ = sidePanel({new Section(tr("Peers"), peers_), layersSection_}, panelWidth);
    auto* splitter = new QSplitter;
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(pages_);
    splitter->addWidget(panel_);
    splitter->setStretchFactor(0, 1);
    row(this)->addWidget(splitter);
}

void DebugWorkspace::tick() {
    const auto start = std::chrono::steady_clock::now();
    sceneStale_ = session_.advance() || sceneStale_;
    if (const auto interval = session_.idle() && !space_ ? idleInterval : tickInterval;
        interval != timer_.intervalAsDuration()) {
        timer_.setInterval(interval);
        showPanels();
    }
    if (!isVisible()) {
        return;
    }
    showSpaces();
    if (sceneStale_) {
        showScene();
    }
    // Each graph and the panels have a tick of their own, so that no frame pays for them all.
    phase_ = (phase_ + 1) % ticksBetweenPanels;
    if (phase_ < LinkPlots::count && stalePlots_ > 0) {
        --stalePlots_;
        plots_->refresh(phase_, session_.trace(), session_.monitor(), request());
    } else if (phase_ == LinkPlots::count) {
        showPanels();
        sceneStale_ = sceneStale_ || space_; // A peer may have fallen silent, which no line says.
    }
    const auto spent = std::chrono::steady_clock::now() - start + world_->canvas().lastPaintTime();
    frameTime_ = std::lerp(frameTime_, std::chrono::duration<double>(spent).count(), 0.05);
}

SceneRequest DebugWorkspace::request() const {
    SceneRequest wanted = world_->request(space_.value_or(""), view_);
    wanted.awaited = session_.awaitedIn(wanted.space);
    return wanted;
}

void DebugWorkspace::showSpaces() {
    if (std::vector<std::string> spaces = spacesOf(session_.trace()); spaces != spaces_) {
        spaces_ = std::move(spaces);
        spacePicker_->clear();
        for (const std::string& space : spaces_) {
            spacePicker_->addItem(space.empty() ? tr("(no name)") : shortText(space));
            if (space == space_) {
                spacePicker_->setCurrentIndex(spacePicker_->count() - 1);
            }
        }
        // New spaces take over from one whose peers have all gone.
        const auto isLive = [this](const std::string& space) {
            return std::ranges::any_of(peersIn(session_.trace(), space), &Peer::connected);
        };
        if (const auto live = std::ranges::find_if(spaces_, isLive);
            live != spaces_.end() && !isLive(space_.value_or(""))) {
            spacePicker_->setCurrentIndex(static_cast<int>(live - spaces_.begin()));
        }
    }
    const auto chosen =
        spaces_.empty() ? std::nullopt : std::optional(spaces_.at(spacePicker_->currentIndex()));
    if (chosen != space_) {
        space_ = chosen;
        world_->startOver();
        showPanels();
    }
}

void DebugWorkspace::showScene() {
    sceneStale_ = false;
    stalePlots_ = LinkPlots::count;
    const SceneRequest wanted = request();
    const double t = newestTime(session_.trace(), session_.monitor(), wanted).value_or(0);
    world_->showScene(
        std::make_shared<Scene>(sceneAt(session_.trace(), session_.monitor(), wanted, t)));
}

void DebugWorkspace::showPanels() {
    const bool live = space_.has_value();
    std::vector<PeerCard> cards = cardsOf(session_);
    panel_->setVisible(!cards.empty());
    welcome_->setWaiting(!cards.empty());
    peers_->setCards(std::move(cards));
    pages_->setCurrentIndex(live ? 1 : 0);
    liveTools_->setVisible(live);
    layersSection_->setVisible(live);
    spacePicker_->setVisible(spaces_.size() > 1 || !space_.value_or("").empty());
    world_->showRun(session_.trace(), session_.monitor(), space_.value_or(""));
    if (hudAction_->isChecked()) {
        hud_->showCounters(session_.trace(), space_.value_or(""), frameTime_);
    }
    QAction* demo = connectActions_.front();
    const QString title = session_.demoRunning() ? tr("Stop demo") : tr("Start demo");
    if (demo->text() != title) {
        demo->setText(title);
        demo->setIcon(themedIcon(session_.demoRunning() ? "stop" : "play"));
    }
}

void DebugWorkspace::chooseView(TimeView view) {
    view_ = view;
    viewSwitch_->setCurrent(static_cast<int>(view));
    alignAction_->setChecked(view == TimeView::LagAligned);
    sceneStale_ = true;
}

} // namespace seedscope
