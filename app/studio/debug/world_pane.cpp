#include "app/studio/debug/world_pane.h"

#include "app/studio/debug/layer_panel.h"
#include "app/studio/design/place_pin.h"
#include "widgets/chrome/banner.h"
#include "widgets/chrome/controls.h"
#include "widgets/chrome/segments.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace seedscope {
namespace {

constexpr std::chrono::milliseconds levelInterval(30);
/// Further from a hit than this, the scene has nothing to do with it.
constexpr double hitSeconds = 3;

QFrame* card(const QList<QWidget*>& parts, int leftMargin) {
    auto* frame = new QFrame;
    setRole(frame, "card");
    frame->setAttribute(Qt::WA_NoMousePropagation);
    QBoxLayout* layout = row(frame, 2);
    layout->setContentsMargins(leftMargin, 2, 2, 2);
    for (QWidget* part : parts) {
        layout->addWidget(part);
    }
    return frame;
}

} // namespace

WorldPane::WorldPane()
    : view_(new WorldView), layers_(new LayerPanel), banner_(new Banner),
      pin_(new PlacePin(view_)) {
    auto* shelf = new QWidget(this); // Owns the layers' panel until the caller places it.
    shelf->hide();
    layers_->setParent(shelf);
    row(this)->addWidget(view_);
    makeActions();
    view_->addOverlay(makeControls());
    view_->addOverlay(banner_);
    showFacing();
    clearHighlight();

    connect(layers_, &LayerPanel::changed, this, [this] {
        view_->setLayers(layers_->layers());
        errorMapAction_->setChecked(layers_->layers().errorMap);
        emit requestChanged();
    });
    // Trails are traced only for what is in view.
    connect(view_, &Canvas::viewChanged, this, &WorldPane::requestChanged);
    connect(view_, &WorldView::followingChanged, followAction_, &QAction::setChecked);
    connect(view_, &WorldView::timeChosen, this, &WorldPane::timeChosen);
    connect(view_, &WorldView::entityChosen, this, &WorldPane::entityChosen);
    connect(view_, &WorldView::entityChosen, this, &WorldPane::requestChanged);
    connect(pin_, &PlacePin::announced, this, &WorldPane::announced);
    levelTimer_.setInterval(levelInterval);
    levelTimer_.callOnTimeout(this, &WorldPane::pollLevel);
    connect(view_, &Canvas::painted, this, &WorldPane::pollLevel); // The theme may have changed.
}

void WorldPane::makeActions() {
    followAction_ = makeAction(this, {"debug.follow", tr("Follow"), "follow", {Qt::Key_C}}, [this] {
        followAction_->isChecked() ? view_->followPlayer() : view_->follow({});
    });
    followAction_->setToolTip(tr("Keep the selected entity, or else a player, in view (C)"));
    errorMapAction_ =
        makeAction(this, {"debug.errorMap", tr("Error Map"), "error-map", {Qt::Key_E}},
                   [this] { layers_->showErrorMap(errorMapAction_->isChecked()); });
    errorMapAction_->setToolTip(tr("Show where errors happened, over the whole run (E)"));
    pin_->action()->setShortcut(Qt::Key_P); // M goes to the next mark.
    pin_->action()->setToolTip(tr("Pin a place for a capture, as a right click does (P)"));
    followAction_->setCheckable(true);
    errorMapAction_->setCheckable(true);
    dismissAction_ = makeAction(
        this, {"debug.dismiss", tr("Put the Evidence Away"), "close", {Qt::Key_Escape}}, [this] {
            clearHighlight();
            emit highlightDismissed();
        });

    const ActionSpec views[] = {{"debug.top", tr("Top"), {}, {Qt::Key_7}},
                                {"debug.front", tr("Front"), {}, {Qt::Key_1}},
                                {"debug.side", tr("Side"), {}, {Qt::Key_3}}};
    auto* group = new QActionGroup(this);
    for (const ActionSpec& spec : views) {
        const auto facing = static_cast<Facing>(facingActions_.size());
        facingActions_ << group->addAction(makeAction(this, spec, [this, facing] {
            pin_->setPlace({}); // It is a place in the picture, which has no depth.
            view_->setFacing(facing);
            showFacing();
        }));
        facingActions_.back()->setCheckable(true);
    }
    addActions(viewActions());
}

QWidget* WorldPane::makeControls() {
    facings_ = new Segments;
    for (const QAction* action : facingActions_) {
        facings_->addSegment(action->text(), action->toolTip());
    }
    connect(facings_, &Segments::chosen, this, [this](int i) { facingActions_[i]->trigger(); });

    captionText_ = plainLabel();
    captionText_->setMinimumWidth(1);
    caption_ = card({captionText_, toolButton(dismissAction_)}, 10);
    caption_->setObjectName("highlight");

    auto* controls = new QWidget;
    controls->setMouseTracking(true);
    QBoxLayout* layout = row(controls, 6);
    layout->addWidget(caption_);
    layout->addStretch();
    layout->addWidget(card({facings_, toolButton(followAction_), toolButton(errorMapAction_),
                            toolButton(pin_->action())},
                           2));
    return controls;
}

QWidget* WorldPane::layerPanel() const {
    return layers_;
}

QList<QAction*> WorldPane::viewActions() const {
    return QList{followAction_, errorMapAction_, pin_->action()} + facingActions_ +
           QList{dismissAction_} + view_->viewActions();
}

SceneRequest WorldPane::request(const std::string& space, TimeView view) const {
    return {.space = space,
            .view = view,
            .hiddenPeers = layers_->hiddenPeers(),
            .hiddenChannels = layers_->hiddenChannels(),
            .trailsWithin =
                layers_->layers().trails ? std::optional(view_->view().visible()) : std::nullopt,
            .facing = view_->projection().chosen,
            .selected = view_->highlights().selected};
}

void WorldPane::showScene(const ScenePointer& scene) {
    const Projection before = view_->projection();
    view_->setScene(scene);
    if (view_->projection() != before) {
        showFacing();
    }
    const auto farFrom = [&](double t) { return std::abs(scene->t - t) > hitSeconds; };
    if (view_->hit() && farFrom(view_->hit()->review.t) && farFrom(hitShownAt_)) {
        clearHighlight();
        emit hitLeft();
    }
    pollLevel();
}

void WorldPane::showFacing() {
    const Projection project = view_->projection();
    const int facing = static_cast<int>(project.facing());
    facings_->setVisible(project.hasDepth);
    facings_->setCurrent(facing);
    facingActions_[facing]->setChecked(true);
    for (QAction* action : facingActions_) {
        action->setVisible(project.hasDepth);
    }
}

void WorldPane::pollLevel() {
    if (std::optional<Level> level = levels_.poll(view_->scene().world)) {
        if (std::exchange(levelWarning_, level->warning) != level->warning) {
            banner_->say(Banner::Kind::Warning, QString::fromStdString(levelWarning_));
            banner_->setVisible(!levelWarning_.empty());
        }
        view_->setLevel(std::move(*level));
    }
    levels_.busy() ? levelTimer_.start() : levelTimer_.stop();
}

void WorldPane::showRun(const Trace& trace, const Monitor& monitor, const std::string& space) {
    layers_->showRowsFor(trace, space);
    std::vector<std::pair<const Peer*, const std::vector<ErrorSpot>*>> clients;
    decltype(mapped_) sources;
    for (const Peer* peer : peersIn(trace, space)) {
        const Comparison* pair = monitor.comparison(peer->id, space, view_->scene().leader);
        if (pair != nullptr && !pair->spots.empty() && !layers_->hiddenPeers().contains(peer->id)) {
            clients.emplace_back(peer, &pair->spots);
            sources.emplace_back(peer->id, pair->spots.size(), pair->spots.back().t);
        }
    }
    if (std::exchange(mapped_, sources) == sources) {
        return;
    }
    std::vector<ErrorMap::Spot> spots;
    for (const auto& [peer, own] : clients) {
        const QString name = shortText(peer->label);
        for (const ErrorSpot& spot : *own) {
            spots.push_back({spot, name});
        }
    }
    view_->setErrorMap(ErrorMap(std::move(spots)));
}

void WorldPane::startOver() {
    view_->startOver();
    pin_->setPlace({});
    mapped_.clear();
    clearHighlight();
    showFacing();
    pollLevel(); // So that the level loads again, even if the next space shares it.
}

void WorldPane::select(std::optional<EntityKey> key) {
    view_->select(key);
    emit requestChanged();
}

void WorldPane::follow(EntityKey key) {
    view_->follow(key);
    select(key);
}

void WorldPane::emphasise(const std::vector<protocol::Id>& entities, const QString& caption) {
    std::set<EntityKey> keys;
    for (const protocol::Id& id : entities) {
        keys.insert(id.key);
    }
    view_->showHit({});
    view_->emphasise(std::move(keys));
    showCaption(caption);
}

void WorldPane::showHit(const ClaimedHit& hit) {
    view_->emphasise({});
    view_->showHit(hit);
    hitShownAt_ = view_->scene().t;
    showCaption(
        tr("Hit %1 by %2 · %3").arg(shortText(hit.review.id.text()), hit.client, hit.verdict()));
}

void WorldPane::turnToSee(const Vec3& line) {
    const auto lengthFrom = [&](Facing facing) {
        Projection project = view_->projection();
        project.chosen = facing;
        const Point seen = project(line);
        return std::hypot(seen.x, seen.y);
    };
    const Facing best =
        std::ranges::max({Facing::Top, Facing::Front, Facing::Side}, {}, lengthFrom);
    if (2 * lengthFrom(view_->projection().facing()) < lengthFrom(best)) {
        pin_->setPlace({});
        view_->setFacing(best);
        showFacing();
    }
}

SavedView WorldPane::save() const {
    const Scene& scene = view_->scene();
    SavedView saved{.t = scene.t,
                    .request = request({}, scene.view),
                    .layers = layers_->layers(),
                    .signs = view_->signs(),
                    .shown = view_->view().visible(),
                    .pin = pin_->place(),
                    .size = view_->size()};
    saved.request.alignments = scene.alignments;
    const std::optional<EntityKey> selected = view_->highlights().selected;
    if (const Sighting* entity = selected ? scene.find(*selected) : nullptr) {
        saved.selected = entity->traits->id;
    }
    if (view_->hit()) {
        saved.hit = view_->hit()->review.id;
    }
    return saved;
}

void WorldPane::restore(const SavedView& saved) {
    layers_->restore(saved.layers, saved.request);
    view_->restore(saved.request.facing, saved.signs, saved.shown);
    pin_->setPlace(saved.pin);
    showFacing();
}

void WorldPane::clearHighlight() {
    emphasise({}, {});
}

void WorldPane::showCaption(const QString& caption) {
    captionText_->setText(shortText(caption.toStdString()));
    caption_->setVisible(!caption.isEmpty());
    dismissAction_->setEnabled(!caption.isEmpty());
}

} // namespace seedscope
