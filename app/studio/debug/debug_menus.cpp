#include "app/studio/debug/debug_workspace.h"

#include "app/studio/debug/address_dialog.h"
#include "app/studio/debug/recording_button.h"
#include "app/studio/debug/side_tabs.h"
#include "app/studio/debug/stage_picker.h"
#include "app/studio/debug/time_pane.h"
#include "app/studio/debug/world_pane.h"
#include "widgets/chrome/controls.h"
#include "widgets/chrome/segments.h"
#include "widgets/hud/hud.h"
#include "widgets/theme/icons.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QMenu>
#include <QToolButton>

namespace seedscope {

void DebugWorkspace::makeSourceActions() {
    const auto asking = [this](AddressDialog::Purpose purpose, auto connectTo) {
        const auto use = [this, connectTo](const QString& address, const Access& access) {
            return session_.setAccess(access).and_then(
                [&] { return (session_.*connectTo)(address); });
        };
        auto* dialog = new AddressDialog(purpose, use, this);
        return [this, dialog] { dialog->ask(session_.hub().access()); };
    };
    sourceActions_ = {
        makeAction(this, {"debug.demo", tr("Start demo"), "play", {Qt::Key_F5}},
                   [this] {
                       say({});
                       session_.demoRunning() ? session_.stopDemo() : session_.startDemo();
                       showPanels();
                   }),
        makeAction(this, {"debug.attach", tr("Attach…"), "plug", {Qt::CTRL | Qt::Key_T}},
                   asking(AddressDialog::Purpose::Attach, &DebugSession::attach)),
        makeAction(this, {"debug.listen", tr("Listen…"), "listen", {Qt::CTRL | Qt::Key_L}},
                   asking(AddressDialog::Purpose::Listen, &DebugSession::listen)),
        makeAction(this, {"debug.open", tr("Open…"), "open", {QKeySequence::Open}},
                   [this] { askToOpen(); })};
    sourceActions_.front()->setToolTip(tr("Run or stop a small game with bots (F5)"));
    closeAction_ =
        makeAction(this, {"debug.close", tr("Close"), {}, {Qt::CTRL | Qt::Key_W}}, [this] {
            say({});
            session_.close();
        });
}

void DebugWorkspace::askToOpen() {
    const QStringList files = QFileDialog::getOpenFileNames(
        this, tr("Open a Recording, or the Streams of One Game"),
        session_.grows()
            ? (QDir(ArchiveSlot::folder()).exists() ? ArchiveSlot::folder() : QString())
            : QFileInfo(session_.files().front()).absolutePath(),
        tr("Recordings and streams (*.seedcap *.jsonl);;All files (*)"));
    const auto capture = files.size() == 1
                             ? readCapture(files.front().toStdString(), CaptureDepth::Outline)
                             : Capture();
    if (capture && (capture->seed || capture->incident)) {
        emit handedOn(files); // Other workspaces may have a part in it.
    } else if (!files.empty()) {
        session_.open(files);
    }
}

void DebugWorkspace::askForRules() {
    const QString file =
        QFileDialog::getOpenFileName(this, tr("Use a Rules File"), session_.rulesFile());
    if (!file.isEmpty()) {
        const Result<void> used = session_.useRules(file);
        say(used ? QString() : QString::fromStdString(used.error().message));
    }
}

void DebugWorkspace::makeMenus() {
    QAction* rules =
        makeAction(this, {"debug.rules", tr("Use Rules File…")}, [this] { askForRules(); });
    dropRulesAction_ = makeAction(this, {"debug.noRules", tr("Use No Rules")},
                                  [this] { std::ignore = session_.useRules({}); });
    clipAction_ =
        makeAction(this, {"debug.clip", tr("Clip Range…"), "camera", {Qt::CTRL | Qt::Key_K}},
                   [this] { clipRange(); });
    clipAction_->setStatusTip(
        tr("Captures the loop on the timeline. Drag there with Shift, or press I and O."));
    alignAction_ = makeAction(this, {"debug.align", tr("Lag-Aligned"), {}, {Qt::Key_L}}, [this] {
        chooseView(alignAction_->isChecked() ? TimeView::LagAligned : TimeView::SameInstant);
    });
    hudAction_ = makeAction(this, {"debug.hud", tr("HUD"), "hud", {Qt::Key_F3}}, [this] {
        hud_->setVisible(hudAction_->isChecked());
        showPanels();
    });
    alignAction_->setCheckable(true);
    hudAction_->setCheckable(true);
    QList<QAction*> tabs;
    for (int i = 0; i < side_->count(); ++i) {
        tabs << makeAction(this,
                           {"debug.tab", side_->tabText(i), {}, {Qt::ALT | Qt::Key(Qt::Key_1 + i)}},
                           [this, i] {
                               setFocus(); // Or it would pass to a button that drops a peer.
                               side_->setCurrentIndex(i);
                           });
        side_->setTabToolTip(i, tabs.back()->toolTip());
    }
    menus_ = {
        makeMenu(this, tr("&File"),
                 {{sourceActions_.back()},
                  recording_->menuActions(),
                  {clipAction_},
                  {rules, dropRulesAction_},
                  {closeAction_}}),
        makeMenu(this, tr("&Peers"), {sourceActions_.first(3)}),
        makeMenu(this, tr("&Time"), time_->bar().menuActions()),
        makeMenu(this, tr("&View"),
                 {{alignAction_, hudAction_}, world_->viewActions(), time_->viewActions(), tabs})};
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

    runTools_ = new QWidget;
    QBoxLayout* run = row(runTools_, 8);
    run->addWidget(divider());
    run->addWidget(picker_);
    run->addWidget(viewSwitch_);
    run->addWidget(toolButton(hudAction_, Qt::ToolButtonTextBesideIcon));

    toolbar_ = new QWidget(this);
    QBoxLayout* tools = row(toolbar_);
    for (QAction* action : sourceActions_) {
        tools->addWidget(toolButton(action, Qt::ToolButtonTextBesideIcon));
    }
    tools->addWidget(runTools_);
    tools->addStretch();
    tools->addWidget(recording_);
}

void DebugWorkspace::showActions() {
    // The tools of a run need the room of these words in a window of 1,280 pixels.
    for (auto* button : toolbar_->findChildren<QToolButton*>(Qt::FindDirectChildrenOnly)) {
        if (sourceActions_.indexOf(button->defaultAction()) > 0) {
            button->setToolButtonStyle(stage_ ? Qt::ToolButtonIconOnly
                                              : Qt::ToolButtonTextBesideIcon);
        }
    }
    runTools_->setVisible(stage_.has_value());
    // Time and View. A menu that is off takes its keys with it.
    for (QMenu* menu : menus_.last(2)) {
        menu->setEnabled(stage_.has_value());
    }
    recording_->refresh();
    clipAction_->setEnabled(stage_.has_value());
    dropRulesAction_->setEnabled(!session_.rulesFile().isEmpty());
    closeAction_->setEnabled(!session_.idle() || !session_.grows());
    QAction* demo = sourceActions_.front();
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
    sceneTime_.reset();
}

} // namespace seedscope
