// What a choice in one pane, such as of a finding or a hit, does to all the others.
#include "app/studio/debug/debug_workspace.h"

#include "app/studio/debug/entity_pane.h"
#include "app/studio/debug/findings_panel.h"
#include "app/studio/debug/side_tabs.h"
#include "app/studio/debug/stage_picker.h"
#include "app/studio/debug/time_pane.h"
#include "app/studio/debug/world_pane.h"
#include "widgets/inspect/hit_pane.h"
#include "widgets/world/snapshot.h"

namespace seedscope {
namespace {

/// In pixels. The zoom is the closest at which neither the error nor the body is longer.
constexpr double longestError = 110;
constexpr double longestBody = 140;
/// A hit's time shifts a little as clocks are measured.
constexpr double sameHitSeconds = 0.05;

} // namespace

void DebugWorkspace::connectPanes() {
    const auto goTo = [this](double t) { time_->goTo(t); };
    connect(time_, &TimePane::used, this, [this] {
        untouched_ = false;
        session_.yield();
        soon_.start(0);
    });
    connect(picker_, &QComboBox::activated, this, [this] { untouched_ = false; });
    connect(time_, &TimePane::findingChosen, this, &DebugWorkspace::showFinding);
    connect(&time_->bar(), &TransportBar::jumpAsked, this, &DebugWorkspace::jump);
    connect(&time_->bar(), &TransportBar::wentLive, this, [this] {
        if (session_.grows()) {
            picker_->catchUp(session_.trace());
        }
    });
    connect(picker_, &StagePicker::leftBehind, this, [this] {
        emit announced(tr("This run has ended. End goes to the one that is live."));
    });

    connect(world_, &WorldPane::requestChanged, this, [this] { sceneTime_.reset(); });
    connect(world_, &WorldPane::entityChosen, this, &DebugWorkspace::select);
    connect(world_, &WorldPane::timeChosen, this, goTo);
    connect(world_, &WorldPane::highlightDismissed, this, [this] {
        dropFinding();
        side_->hits().select({});
    });
    connect(world_, &WorldPane::hitLeft, this, [this] {
        side_->hits().select({});
        if (const Finding* finding = findingNumbered(chosenFinding_)) {
            emphasise(*finding);
        }
    });

    connect(side_, &QTabWidget::currentChanged, this, [this] { sincePanels_.invalidate(); });
    connect(&side_->findings(), &FindingsPanel::chosen, this, &DebugWorkspace::showFinding);
    connect(&side_->findings(), &FindingsPanel::sought, this, goTo);
    connect(&side_->hits(), &HitPane::hitChosen, this, &DebugWorkspace::showHit);
    connect(&side_->entities(), &EntityPane::entityChosen, this, &DebugWorkspace::select);
    connect(&side_->entities(), &EntityPane::followWanted, world_, &WorldPane::follow);
}

void DebugWorkspace::select(std::optional<EntityKey> key) {
    untouched_ = false;
    world_->select(key);
    side_->entities().select(key);
}

void DebugWorkspace::jump(Stop stop, int direction) {
    if (!stage_) {
        return;
    }
    if (stop == Stop::Finding) {
        if (const Finding* finding = findingBeyond(direction)) {
            showFinding(finding->number);
        }
        return;
    }
    if (stop == Stop::Hit) {
        // A claim and its verdict are one stop, wherever the two have been set side by side.
        std::vector<ClaimedHit> hits =
            hitsIn(session_.trace(), session_.monitor(), stage_->space, stage_->server);
        if (direction < 0) {
            std::ranges::reverse(hits);
        }
        const auto next = std::ranges::find_if(hits, [&](const ClaimedHit& hit) {
            return (transport().extent().nearest(hit.review.t) - transport().cursor()) * direction >
                   0;
        });
        if (next != hits.end()) {
            side_->reviewHit(*stage_, *next);
            showHit(*next);
        }
        if (next != hits.end() || (hits.empty() && time_->jump(stop, direction))) {
            return;
        }
    } else if (time_->jump(stop, direction)) {
        return;
    }
    const char* const words[2][2] = {{QT_TR_NOOP("No earlier hit"), QT_TR_NOOP("No later hit")},
                                     {QT_TR_NOOP("No earlier mark"), QT_TR_NOOP("No later mark")}};
    emit announced(tr(words[stop == Stop::Mark ? 1 : 0][direction > 0 ? 1 : 0]));
}

/// Beyond the chosen one, or else the cursor, and round again from the other end.
const Finding* DebugWorkspace::findingBeyond(int direction) const {
    const std::vector<Finding>& all = session_.findings();
    if (all.empty()) {
        return nullptr;
    }
    const double t = transport().cursor();
    const auto chosen = std::ranges::find(all, chosenFinding_, &Finding::number);
    const auto passed = std::ranges::upper_bound(all, t, {}, &Finding::from) - all.begin();
    const bool atChosen =
        chosen != all.end() && TimeRange{chosen->from, chosen->to}.padded(1).contains(t);
    const auto index =
        atChosen ? chosen - all.begin() + direction : passed - (direction < 0 ? 1 : 0);
    return &all[(index + std::ssize(all)) % std::ssize(all)];
}

const Finding* DebugWorkspace::findingNumbered(std::optional<int> number) const {
    const std::vector<Finding>& all = session_.findings();
    const auto found = std::ranges::find(all, number, &Finding::number);
    return found != all.end() ? &*found : nullptr;
}

void DebugWorkspace::showFinding(int number) {
    const Finding* finding = findingNumbered(number);
    if (finding == nullptr) {
        return;
    }
    untouched_ = false;
    picker_->choose(stageOf(*finding, session_.trace(), session_.monitor()));
    showStage();
    chosenFinding_ = number;
    // Someone who is comparing fields stays with them.
    if (side_->currentIndex() != SideTabs::Entities) {
        side_->setCurrentIndex(SideTabs::Findings);
    }
    side_->chooseFinding(number);
    time_->setChosenFinding(number);
    time_->showEvidence({finding->from, finding->to}, finding->evidence.t);
    chooseView(viewFor(finding->cause));
    showScene();
    emphasise(*finding);
    sincePanels_.invalidate();
    if (finding->cause == Cause::RewindError && showHitOf(*finding)) {
        return;
    }
    if (const auto& entity = finding->evidence.entity) {
        select(entity->key);
        world_->follow(entity->key);
        zoomToEvidence(*finding);
    } else {
        select({});
        world_->canvas().follow({});
        world_->canvas().fit();
    }
}

void DebugWorkspace::emphasise(const Finding& finding) {
    const QString title = QString::fromStdString(infoOf(finding.cause).title);
    const Peer* server = stage_->server ? session_.trace().find(*stage_->server) : nullptr;
    const bool dropped = server != nullptr && server->dropped.from <= finding.evidence.t &&
                         finding.evidence.t < transport().extent().from;
    world_->emphasise(finding.entities, dropped ? tr("%1 · no longer recorded").arg(title) : title);
}

/// False if the moment of the evidence is no longer recorded.
bool DebugWorkspace::showHitOf(const Finding& finding) {
    const Peer* client = session_.trace().find(finding.peer);
    for (const ClaimedHit& hit :
         hitsIn(session_.trace(), session_.monitor(), stage_->space, stage_->server)) {
        if (client != nullptr && hit.look == PeerLook::of(*client) &&
            std::abs(hit.review.t - transport().cursor()) < sameHitSeconds) {
            select(hit.review.target.key);
            side_->hits().select(hit);
            world_->showHit(hit);
            return true;
        }
    }
    return false;
}

void DebugWorkspace::zoomToEvidence(const Finding& finding) {
    WorldView& canvas = world_->canvas();
    Vec3 line;
    double error = 0;
    double body = 0;
    for (const PeerSightings& peer : canvas.scene().peers) {
        if (const Sighting* entity = peer.find(finding.evidence.entity->key)) {
            if (entity->error() > error) {
                error = *entity->error();
                line = entity->position - *entity->truth;
            }
            for (const protocol::Shape& shape : entity->traits->shapes) {
                body = std::max(body, std::abs(shape.size.x));
            }
        }
    }
    const bool isOff = error > canvas.scene().tolerance;
    if (isOff) {
        world_->turnToSee(line);
    }
    const double units = std::max(isOff ? error / longestError : 0, body / longestBody);
    if (units > 0) {
        canvas.zoomBy(1 / units / canvas.view().scale, canvas.view().middle());
    }
}

void DebugWorkspace::dropFinding() {
    chosenFinding_.reset();
    side_->chooseFinding({});
    time_->setChosenFinding({});
}

void DebugWorkspace::showHit(const ClaimedHit& hit) {
    untouched_ = false;
    dropFinding();
    time_->goTo(hit.review.t);
    showScene();
    world_->showHit(hit);
}

} // namespace seedscope
