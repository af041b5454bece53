#include "app/studio/design/design_workspace.h"

#include "app/studio/design/place_pin.h"
#include "app/studio/design/result_view.h"
#include "app/studio/design/seed_bar.h"
#include "app/studio/design/step_bar.h"
#include "app/studio/rooms/room_editor.h"
#include "widgets/chrome/controls.h"
#include "widgets/theme/icons.h"

#include <QBoxLayout>
#include <QMenu>
#include <QToolButton>

namespace seedscope {
namespace {

QAction* dressed(QAction* action, const char* id, const QList<QKeySequence>& keys) {
    action->setObjectName(QString("edit.") + id);
    action->setIcon(themedIcon(id));
    action->setShortcuts(keys);
    return action;
}

} // namespace

void DesignWorkspace::makeMenusAndToolbar() {
    // Each takes the focus first, which commits a value that is still being typed.
    const auto action = [this](const ActionSpec& spec, const std::function<void()>& run) {
        return makeAction(this, spec, [this, run] {
            view_->setFocus();
            run();
        });
    };
    QAction* open = action({"file.open", tr("Open…"), "open", {QKeySequence::Open}}, [this] {
        if (const QStringList files = files_.askWhatToOpen(); !files.empty()) {
            emit handedOn(files);
        }
    });
    QAction* save =
        action({"file.save", tr("Save"), "save", {QKeySequence::Save}}, [this] { files_.save(); });
    QAction* saveAs =
        action({"file.saveAs", tr("Save As…"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_S}},
               [this] { files_.askToSave(); });
    auto* exports = new QMenu(tr("Export"), this);
    exports->setIcon(themedIcon("export"));
    for (const ActionSpec& spec :
         {ActionSpec{"export.png", tr("Picture (PNG)…"), {}, {Qt::CTRL | Qt::Key_E}},
          ActionSpec{"export.svg", tr("Drawing (SVG)…")},
          ActionSpec{"export.json", tr("Data (JSON)…")},
          ActionSpec{"export.tmx", tr("Tiled Map (TMX)…")},
          ActionSpec{"export.tmj", tr("Tiled Map (TMJ)…")},
          ActionSpec{"export.world", tr("Tiled World, a Map for Each Room…")}}) {
        exports->addAction(action(spec, [this, extension = QString(spec.id).section('.', 1)] {
            files_.askToExport(extension, view_->layers(generator_),
                               shownCapture_ ? view_->picture() : nullptr);
        }));
    }

    QUndoStack& history = document_.history();
    QAction* undo = dressed(history.createUndoAction(this), "undo", {Qt::CTRL | Qt::Key_Z});
    QAction* redo = dressed(history.createRedoAction(this), "redo",
                            {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    QAction* copy =
        action({"link.copy", tr("Copy Link"), "link", {Qt::Key_C, Qt::CTRL | Qt::Key_C}},
               [this] { files_.copyLink(); });
    QAction* paste = action({"link.paste", tr("Paste Link"), {}, {Qt::CTRL | Qt::Key_V}},
                            [this] { files_.pasteLink(); });
    QAction* reset = action({"edit.reset", tr("Reset All Values"), "reset"}, [this] {
        document_.edit(document_.carriedOver(Recipe(*generator_).withSeed(document_.recipe().seed)),
                       tr("Reset All Values"));
    });

    compare_ = action({"view.baseline", tr("Baseline"), "baseline", {Qt::Key_K}},
                      [this] { setComparing(compare_->isChecked()); });
    compare_->setCheckable(true);
    compare_->setStatusTip(tr("Keeps this result, and shows what each later change moves."));

    editRooms_ = action({"rooms.edit", tr("Edit Rooms"), "room", {Qt::Key_E}},
                        [this] { setEditingRooms(editRooms_->isChecked()); });
    editRooms_->setCheckable(true);

    const auto addMenu = [this](const QString& title, const QList<QList<QAction*>>& groups) {
        menus_ << makeMenu(this, title, groups);
    };
    addMenu(
        tr("&File"),
        {{open, files_.makeRecentMenu()->menuAction()}, {save, saveAs}, {exports->menuAction()}});
    addMenu(tr("&Edit"), {{undo, redo}, {copy, paste}, {reset}});
    addMenu(tr("&Seed"), {seed_->seedActions()});
    addMenu(tr("&Rooms"), QList<QList<QAction*>>{{editRooms_}} + rooms_->menuActions());
    addMenu(tr("&View"), {view_->viewActions(), {compare_, pin_->action()}, steps_->stepActions()});

    QBoxLayout* bar = row(toolbar_, 2);
    for (QAction* shown : {open, save, undo, redo}) {
        bar->addWidget(toolButton(shown));
    }
    bar->addStretch();
    bar->addWidget(seed_);
    bar->addStretch();
    bar->addWidget(toolButton(editRooms_, Qt::ToolButtonTextBesideIcon));
    bar->addWidget(toolButton(compare_, Qt::ToolButtonTextBesideIcon));
    bar->addWidget(toolButton(pin_->action()));
    bar->addWidget(toolButton(copy, Qt::ToolButtonTextBesideIcon));
    bar->addWidget(toolButton(exports->menuAction(), Qt::ToolButtonTextBesideIcon));
}

} // namespace seedscope
