#include "app/studio/explore/explore_workspace.h"

#include "app/studio/design/design_workspace.h"
#include "app/studio/explore/search_bar.h"
#include "app/studio/explore/sheet_pane.h"
#include "app/studio/explore/survey_bar.h"
#include "widgets/chrome/controls.h"
#include "widgets/chrome/segments.h"
#include "widgets/theme/icons.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMenu>
#include <QToolButton>

namespace seedscope {

QMenu* ExploreWorkspace::makeCompareMenu() {
    pin_ = makeAction(this, {"compare.pin", tr("Baseline"), "baseline", {Qt::Key_K}},
                      [this] { pin_->isChecked() ? pin() : endComparison(); });
    pin_->setCheckable(true);
    pin_->setStatusTip(tr("Keeps these plots as outlines, to show what each later change moves."));
    endComparison_ = makeAction(this, {"compare.end", tr("End the Comparison"), "close"},
                                [this] { endComparison(); });
    endComparison_->setEnabled(false);
    QAction* file = makeAction(this, {"compare.file", tr("With a Recipe File…"), "open"}, [this] {
        const QString chosen = QFileDialog::getOpenFileName(
            this, tr("Compare With"), QFileInfo(document_.file()).path(),
            tr("Recipes and captures (*.recipe *.seedcap);;All files (*)"));
        if (!chosen.isEmpty()) {
            compareWith(chosen);
        }
    });
    QAction* link = makeAction(
        this,
        {"compare.link", tr("With the Copied Link"), "link", {Qt::CTRL | Qt::SHIFT | Qt::Key_V}},
        [this] { compareWith(QGuiApplication::clipboard()->text().trimmed()); });
    return makeMenu(this, tr("&Compare"), {{pin_, file, link}, {endComparison_}});
}

void ExploreWorkspace::makeMenusAndToolbar() {
    // Each takes the focus first, which commits a value that is still being typed.
    const auto action = [this](const ActionSpec& spec, const std::function<void()>& run) {
        return makeAction(this, spec, [this, run] {
            pageSwitch_->setFocus();
            setFocus();
            run();
        });
    };
    QAction* open = action({"explore.open", tr("Open…"), "open", {QKeySequence::Open}},
                           [this] { openFiles(files_.askWhatToOpen()); });
    QAction* save = action({"explore.save", tr("Save"), "save", {QKeySequence::Save}},
                           [this] { files_.save(); });
    QAction* saveAs =
        action({"explore.saveAs", tr("Save As…"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_S}},
               [this] { files_.askToSave(); });
    QAction* table = action(
        {"explore.export", tr("Export the Sheet's Seeds (CSV)…"), "export", {Qt::CTRL | Qt::Key_E}},
        [this] { askToExport(); });
    table->setIconText(tr("Export"));
    auto* undo = design_.findChild<QAction*>("edit.undo");
    auto* redo = design_.findChild<QAction*>("edit.redo");
    QAction* paste = action({"explore.paste", tr("Paste Link"), {}, {Qt::CTRL | Qt::Key_V}},
                            [this] { files_.pasteLink(); });
    QAction* find = makeAction(this, {"explore.find", tr("Search"), "search", {QKeySequence::Find}},
                               [this] { search_->setFocus(Qt::ShortcutFocusReason); });

    const auto onSeed = [this](const ActionSpec& spec, void (ExploreWorkspace::*run)(Seed)) {
        return makeAction(this, spec, [this, run] {
            if (const std::optional<Seed> seed = sheet_->currentSeed()) {
                (this->*run)(*seed);
            }
        });
    };
    const QList<QAction*> ofSeed = {
        onSeed({"seed.open", tr("Open in Design")}, &ExploreWorkspace::openSeed),
        onSeed({"seed.link", tr("Copy Link"), "link", {Qt::Key_C, Qt::CTRL | Qt::Key_C}},
               &ExploreWorkspace::copyLink),
        onSeed({"seed.copy", tr("Copy Seed"), "duplicate"}, &ExploreWorkspace::copySeed)};
    connect(sheet_, &SheetPane::menuRequested, this,
            [menu = makeMenu(this, {}, {ofSeed})](QPoint at) { menu->popup(at); });
    listFailed_ = makeAction(this, {"sheet.failed", tr("List Failed Seeds")}, [this] {
        SurveyQuery query = query_;
        query.onlyFailed = listFailed_->isChecked();
        if (query.onlyFailed) {
            query.brush.clear(); // which no failed seed could pass
            query.search.clear();
        }
        setQuery(query);
        revealSheet();
    });
    listFailed_->setCheckable(true);
    listFailed_->setIconText(tr("List"));

    QMenu* compare = makeCompareMenu();
    compare->setIcon(themedIcon("graphs"));
    pageMenu_ = makeMenu(this, tr("&View"), {sheet_->zoomActions()});
    menus_ = {
        makeMenu(this, tr("&File"),
                 {{open, files_.makeRecentMenu()->menuAction()}, {save, saveAs}, {table}}),
        makeMenu(this, tr("&Edit"), {{undo, redo}, {paste}}),
        makeMenu(
            this, tr("&Seeds"),
            {{surveyBar_->pauseAction()}, {find, listFailed_}, sheet_->orderActions(), ofSeed}),
        makeMenu(this, compare->title(), {compare->actions()}), pageMenu_};

    QBoxLayout* bar = row(toolbar_, 2);
    for (QAction* shown : {open, save, undo, redo}) {
        bar->addWidget(toolButton(shown));
    }
    bar->addStretch();
    bar->addWidget(surveyBar_);
    bar->addStretch();
    for (QAction* shown : {pin_, compare->menuAction(), table}) {
        bar->addWidget(toolButton(shown, Qt::ToolButtonTextBesideIcon));
    }
}

} // namespace seedscope
