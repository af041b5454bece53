#include "app/studio/design/design_workspace.h"

#include "app/studio/design/capture_card.h"
#include "app/studio/design/edits.h"
#include "app/studio/design/gallery.h"
#include "app/studio/design/metrics_view.h"
#include "app/studio/design/place_pin.h"
#include "app/studio/design/result_view.h"
#include "app/studio/design/seed_bar.h"
#include "app/studio/design/seed_strip.h"
#include "app/studio/design/step_bar.h"
#include "app/studio/design/text_view.h"
#include "app/studio/rooms/dungeon_marks.h"
#include "app/studio/rooms/room_editor.h"
#include "widgets/chrome/banner.h"
#include "widgets/chrome/controls.h"
#include "widgets/chrome/section.h"
#include "widgets/params/param_panel.h"

#include <QAbstractButton>
#include <QAction>
#include <QBoxLayout>
#include <QDropEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QScrollArea>
#include <QSplitter>

namespace seedscope {
namespace {

constexpr int panelWidth = 300;
constexpr int editorWidth = 600;

} // namespace

DesignWorkspace::DesignWorkspace()
    : document_(RecipeDraft::last()), draft_(document_), files_(document_, assets_, this),
      gallery_(new Gallery(assets_)), layers_(new LayerList), metrics_(new MetricsView),
      view_(new ResultView), verdict_(new Banner), mishap_(new Banner), stored_(new Banner),
      card_(new CaptureCard), steps_(new StepBar), recentSeeds_(new SeedStrip(assets_)),
      seed_(new SeedBar), params_(new ParamPanel), text_(new TextView),
      rooms_(new RoomEditor(document_, assets_)), splitter_(new QSplitter),
      toolbar_(new QWidget(this)) {
    layOut();
    connectEdits();
    connectRooms();
    connectCaptures();
    makeMenusAndToolbar();

    connect(&document_, &Document::changed, this, &DesignWorkspace::showDocument);
    connect(&files_, &RecipeFiles::announced, this, &Workspace::announced);
    connect(&files_, &RecipeFiles::handedOn, this, &Workspace::handedOn);
    connect(&files_, &RecipeFiles::failed, this,
            [this](const QString& message) { mishap_->say(Banner::Kind::Error, message); });
    connect(&watcher_, &AssetWatcher::changed, this, &DesignWorkspace::reloadAssets);
    connect(layers_, &LayerList::toggled, view_, &ResultView::setLayerShown);
    connect(steps_, &StepBar::stepChanged, this, &DesignWorkspace::requestPreview);
    connect(view_, &Canvas::viewChanged, this, [this] {
        const Rect seen = view_->view().visible();
        if (generator_->window != nullptr &&
            (seen.x < columns_.least || seen.x + seen.width > columns_.most)) {
            requestPreview();
        }
    });
    showDocument();
    if (const QString loss = draft_.loss(); !loss.isEmpty()) {
        mishap_->say(Banner::Kind::Warning, loss);
    }
}

DesignWorkspace::~DesignWorkspace() {
    // Their jobs read `assets_`, which goes before the children of a widget do.
    delete gallery_;
    delete recentSeeds_;
    delete rooms_;
}

void DesignWorkspace::layOut() {
    verdict_->setObjectName("verdict");
    mishap_->setObjectName("mishap");
    stored_->setObjectName("stored");
    view_->addOverlay(mishap_);
    view_->addOverlay(stored_);
    view_->addOverlay(verdict_);

    auto* below = new QFrame;
    setRole(below, "bottomBar");
    QBoxLayout* bars = column(below, 2);
    bars->setContentsMargins(10, 4, 10, 2);
    bars->addWidget(steps_);
    bars->addWidget(recentSeeds_);
    auto* middle = new QWidget;
    QBoxLayout* stack = column(middle, 0);
    stack->addWidget(view_, 1);
    stack->addWidget(below);

    splitter_->setHandleWidth(1);
    splitter_->addWidget(sidePanel(
        {gallery_, new Section(tr("Metrics"), metrics_), new Section(tr("Layers"), layers_)},
        panelWidth));
    splitter_->addWidget(rooms_);
    splitter_->addWidget(middle);
    splitter_->addWidget(sidePanel({card_, params_, text_}, panelWidth));
    splitter_->setStretchFactor(2, 1);
    splitter_->setCollapsible(1, false);
    splitter_->setCollapsible(2, false);
    rooms_->hide();
    splitter_->setSizes({panelWidth, 0, 1, panelWidth});
    column(this)->addWidget(splitter_);
    setFocusProxy(view_);
    setAcceptDrops(true);
}

void DesignWorkspace::connectEdits() {
    connect(params_, &ParamPanel::edited, this,
            [this](const QString& key, const Values& values, int gesture) {
                editValues(document_, key, values, gesture);
            });
    const auto setSeed = [this](Seed seed) {
        document_.edit(document_.recipe().withSeed(seed), tr("Change Seed"));
    };
    connect(seed_, &SeedBar::chosen, this, setSeed);
    connect(recentSeeds_, &SeedStrip::chosen, this, setSeed);
    connect(seed_, &SeedBar::linkEntered, this, &DesignWorkspace::open);
    connect(gallery_, &Gallery::chosen, this, [this](const Recipe& preset, const QString& title) {
        if (choosePreset(document_, files_, *mishap_, preset, title)) {
            view_->fit();
        }
    });
}

void DesignWorkspace::connectRooms() {
    auto* marks = new DungeonMarks(view_);
    connect(marks, &DungeonMarks::clicked, this, [this](const std::string& room) {
        setEditingRooms(true);
        rooms_->openRoom(room);
    });
    connect(rooms_, &RoomEditor::roomShown, marks, &DungeonMarks::setRoom);
    connect(rooms_, &RoomEditor::filesChanged, this, &DesignWorkspace::reloadAssets);
    connect(rooms_, &RoomEditor::wantsToShow, this, [this] { setEditingRooms(true); });
    connect(rooms_, &RoomEditor::wantsToHide, this, [this] { setEditingRooms(false); });
}

/// The editor takes the gallery's place, which leaves the dungeon a useful size.
void DesignWorkspace::setEditingRooms(bool editing) {
    editing = editing && rooms_->hasRoomSet();
    editRooms_->setChecked(editing);
    if (rooms_->isHidden() == editing) {
        const int right = splitter_->sizes().last();
        const int left = editing ? std::min(editorWidth, (width() - right) * 3 / 5) : panelWidth;
        view_->setFocus();
        splitter_->widget(0)->setVisible(!editing);
        rooms_->setVisible(editing);
        splitter_->setSizes(
            {editing ? 0 : left, editing ? left : 0, width() - left - right, right});
    }
}

void DesignWorkspace::showDocument() {
    const Recipe& recipe = document_.recipe();
    if (std::exchange(generator_, recipe.generator) != recipe.generator) {
        job_.cancel();
        finished_.reset();
        compare_->setChecked(false);
        baseline_.reset();
        params_->setParams(recipe.params());
        steps_->skipToEnd();
    }
    followOrigin();
    requestPreview();
    mishap_->hide();
    showValues(*params_, recipe);
    seed_->setSeed(recipe.seed);
    gallery_->setCurrent(recipe);
    editRooms_->setEnabled(rooms_->hasRoomSet());
    setEditingRooms(editRooms_->isChecked());
    const QString file = document_.file().isEmpty() && document_.origin() ? document_.origin()->file
                                                                          : document_.file();
    const QString name = file.isEmpty() ? QString::fromStdString(recipe.generator->title)
                                        : QFileInfo(file).fileName();
    setWindowTitle(document_.isModified() ? name + " •" : name);
}

void DesignWorkspace::reloadAssets() {
    // Who watches the rooms change needs no warning that they have. One that is up stays up.
    differs_ || document_.isAsCaptured() ? requestPreview() : document_.forgetAssetDigests();
    rooms_->reload();
}

void DesignWorkspace::setComparing(bool comparing) {
    baseline_ = comparing ? finished_ : nullptr;
    compare_->setChecked(baseline_ != nullptr);
    requestPreview();
}

bool DesignWorkspace::mayClose() {
    view_->setFocus(); // commits what is being typed
    if (document_.isModified()) {
        emit wantsAttention();
    }
    return rooms_->mayClose() && files_.mayLeave();
}

bool DesignWorkspace::event(QEvent* event) {
    // Space plays the steps, except where the keyboard has reached a button.
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space &&
        qobject_cast<QAbstractButton*>(focusWidget()) != nullptr) {
        event->accept();
        return true;
    }
    return Workspace::event(event);
}

void DesignWorkspace::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->hasText());
}

void DesignWorkspace::dropEvent(QDropEvent* event) {
    const QStringList files = filesOf(*event->mimeData());
    if (files.empty()) {
        open(event->mimeData()->text());
    } else {
        emit handedOn(files);
    }
}

bool DesignWorkspace::take(const QStringList& files) {
    if (std::ranges::any_of(files, isRecording)) {
        return false;
    }
    open(files.front());
    return true;
}

} // namespace seedscope
