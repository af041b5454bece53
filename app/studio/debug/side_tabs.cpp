#include "app/studio/debug/side_tabs.h"

#include "app/studio/debug/entity_pane.h"
#include "app/studio/debug/findings_panel.h"
#include "app/studio/debug/incident_card.h"
#include "app/studio/debug/peer_list.h"
#include "app/studio/debug/session.h"
#include "widgets/chrome/controls.h"
#include "widgets/chrome/section.h"
#include "widgets/inspect/hit_pane.h"
#include "widgets/timeline/time_range.h"

#include <QScrollArea>
#include <QTabBar>

namespace seedscope {
namespace {

constexpr int leastWidth = 300;

} // namespace

SideTabs::SideTabs(DebugSession& session, QWidget* layers)
    : session_(session), incident_(new IncidentCard), findings_(new FindingsPanel),
      peers_(new PeerList), entities_(new EntityPane), hits_(new HitPane),
      overview_(sidePanel({incident_, findings_, new Section(tr("Peers"), peers_)}, leastWidth)) {
    addTab(overview_, tr("Findings"));
    addTab(entities_, tr("Entities"));
    addTab(hits_, tr("Hits"));
    addTab(sidePanel({layers}, leastWidth), tr("Layers"));
    setMinimumWidth(leastWidth);
    tabBar()->setFocusPolicy(Qt::TabFocus);
    tabBar()->setDrawBase(false);
}

void SideTabs::refresh(const std::optional<Cursor>& cursor) {
    std::vector<PeerCard> cards = cardsOf(session_, cursor.value_or(Cursor()));
    bare_ = cards.empty();
    peers_->setCards(std::move(cards));
    tabBar()->setVisible(cursor.has_value());
    findings_->setVisible(cursor.has_value());
    if (!cursor) {
        setCurrentIndex(Findings);
        return;
    }
    if (listed_ != listing()) {
        listFindings();
    }
    findings_->showProgress(session_.trace(), session_.monitor(), session_.ended(),
                            session_.rulesFile());
    if (currentIndex() == Hits) {
        listHits(cursor->stage);
    }
}

SideTabs::Listing SideTabs::listing() const {
    return {session_.monitor().revision(), stagesOf(session_.trace()).size()};
}

void SideTabs::listFindings() {
    listed_ = listing();
    findings_->setFindings(session_.trace(), session_.findings(), chosenFinding_,
                           [this](const Finding& finding) { return asideOf(finding); });
    const std::size_t open = findings_->openCount();
    setTabText(Findings, open == 0 ? tr("Findings") : tr("Findings (%1)").arg(open));
}

QString SideTabs::asideOf(const Finding& finding) const {
    if (session_.monitor().rules().accepts(finding)) {
        return tr("accepted");
    }
    // Someone who has mended the game and started it again wants to see whether the fault is back.
    const Peer* server = serverOf(session_.trace(), finding.space);
    const bool earlier =
        session_.grows() && server != nullptr &&
        stageOf(finding, session_.trace(), session_.monitor()).server != server->id;
    return earlier ? tr("earlier run") : QString();
}

void SideTabs::listHits(const Stage& stage) {
    hits_->showHits(hitsIn(session_.trace(), session_.monitor(), stage.space, stage.server),
                    [](double t) { return timeText(t, 3); });
}

void SideTabs::reviewHit(const Stage& stage, const ClaimedHit& hit) {
    setCurrentIndex(Hits);
    listHits(stage);
    // The list can scroll to it only once the layouts have run.
    QTimer::singleShot(0, this, [this, hit] { hits_->select(hit); });
}

void SideTabs::chooseFinding(std::optional<int> number) {
    chosenFinding_ = number;
    listFindings();
    // The card has its size only once the layouts have run.
    QTimer::singleShot(0, this, [this] {
        if (QWidget* card = findings_->chosenCard()) {
            overview_->ensureWidgetVisible(card, 0, 12);
        }
    });
}

void SideTabs::startOver() {
    entities_->select({});
    hits_->select({});
    chooseFinding({});
}

} // namespace seedscope
