#include "app/studio/debug/time_pane.h"

#include "app/studio/debug/session.h"
#include "widgets/chrome/controls.h"
#include "widgets/plots/link_plots.h"
#include "widgets/timeline/mark_card.h"
#include "widgets/timeline/timeline.h"

#include <QAction>
#include <QBoxLayout>
#include <QSettings>
#include <QToolButton>

namespace seedscope {
namespace {

const char* const graphsKey = "debug/graphs";
/// In a lower window the graphs would take a quarter of the canvas, so they start folded away.
constexpr int leastHeightForGraphs = 800;
constexpr int ticksBetweenGraphs = 3;
/// Clocks are placed anew as the cursor moves, so a mark's time may have shifted a little.
constexpr double sameMoment = 0.004;

/// The nearest of rising `items` beyond `t` in that direction.
template <class Items, class TimeOf>
std::optional<double> nextOf(const Items& items, TimeOf timeOf, double t, int direction) {
    const auto found = std::ranges::lower_bound(items, t + direction * sameMoment, {}, timeOf);
    if (found == (direction > 0 ? items.end() : items.begin())) {
        return std::nullopt;
    }
    return std::invoke(timeOf, direction > 0 ? *found : *std::prev(found));
}

} // namespace

TimePane::TimePane(const DebugSession& session, MarkCard& markCard)
    : session_(session), markCard_(markCard), bar_(new TransportBar(transport_)),
      timeline_(new Timeline([this](const LaneMark& mark) {
          return wholeMark(session_.trace(), stage_.space, mark);
      })),
      plots_(new LinkPlots) {
    QBoxLayout* layout = column(this, 0);
    layout->addWidget(bar_);
    layout->addWidget(timeline_);
    layout->addWidget(plots_);
    makeViewActions();

    const auto seek = [this](double t) {
        transport_.seek(t);
        emit used();
    };
    connect(plots_, &LinkPlots::sought, this, seek);
    connect(timeline_, &Timeline::sought, this, seek);
    connect(timeline_, &Timeline::loopDrawn, this, [this](TimeRange range) {
        transport_.setLoop(range);
        timeline_->setLoop(transport_.loop());
        emit used();
    });
    connect(timeline_, &Timeline::findingChosen, this, &TimePane::findingChosen);
    connect(timeline_, &Timeline::viewChanged, this, &TimePane::invalidate);
    connect(bar_, &TransportBar::stepAsked, this, [this](int ticks) {
        if (const std::vector<PlacedPeer> peers = placedPeers(); !peers.empty()) {
            transport_.step(*peers.front().frames, ticks);
        }
    });
    connect(bar_, &TransportBar::loopAsked, this, [this] {
        const TimeRange view = timeline_->scale().range;
        transport_.setLoop(
            TimeRange{transport_.cursor(), transport_.cursor()}.padded(view.length() / 8));
    });
    connect(bar_, &TransportBar::used, this, [this] {
        timeline_->setCursorTime(transport_.cursor());
        timeline_->revealCursor();
        emit used();
    });
}

void TimePane::makeViewActions() {
    QAction* fit =
        makeAction(this, {"time.fit", tr("Fit the Whole Run"), "fit-time", {Qt::SHIFT | Qt::Key_F}},
                   [this] { timeline_->fit(); });
    QAction* graphs =
        makeAction(this, {"time.graphs", tr("Graphs"), "graphs", {Qt::Key_G}}, [this] {
            wantsGraphs_ = plots_->isHidden();
            QSettings().setValue(graphsKey, *wantsGraphs_);
            invalidate();
        });
    graphs->setCheckable(true);
    if (const QVariant stored = QSettings().value(graphsKey); stored.isValid()) {
        wantsGraphs_ = stored.toBool();
    }
    viewActions_ = {
        makeAction(this, {"time.zoomOut", tr("Zoom Timeline Out"), {}, {Qt::CTRL | Qt::Key_Minus}},
                   [this] { timeline_->zoomBy(0.5); }),
        makeAction(this,
                   {"time.zoomIn",
                    tr("Zoom Timeline In"),
                    {},
                    {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal}},
                   [this] { timeline_->zoomBy(2); }),
        fit, graphs};
    bar_->addTool(toolButton(fit));
    bar_->addTool(toolButton(graphs));
}

void TimePane::startOver(const Stage& stage, TimeRange extent) {
    stage_ = stage;
    indices_.clear();
    transport_.startOver(extent, session_.grows());
    if (!session_.grows()) {
        // At the very start the clients have seldom joined.
        transport_.seek(std::min(extent.from + 1, extent.middle()));
    }
    timeline_->startOver();
    showExtent(placedPeers());
    plots_->startOver();
    invalidate();
}

void TimePane::advance(TimeRange extent, double seconds) {
    transport_.setExtent(extent, session_.grows());
    transport_.advance(seconds);
}

void TimePane::invalidate() {
    lanesStale_ = true;
    staleGraphs_ = LinkPlots::count;
}

void TimePane::setView(TimeView view, const std::set<PeerId>& hiddenPeers) {
    if (view == view_ && hiddenPeers == hiddenPeers_) {
        return;
    }
    view_ = view;
    hiddenPeers_ = hiddenPeers;
    invalidate();
}

void TimePane::setChosenFinding(std::optional<int> number) {
    // The evidence's loop goes with it, unless the user has drawn another.
    if (std::exchange(evidenceLoop_, {}) == transport_.loop()) {
        transport_.setLoop({});
    }
    chosenFinding_ = number;
    invalidate();
}

void TimePane::goTo(double t) {
    transport_.seek(t);
    timeline_->setCursorTime(transport_.cursor());
    timeline_->revealCursor();
}

void TimePane::showEvidence(TimeRange range, double t) {
    constexpr double runUp = 0.5;
    range = TimeRange{std::min(range.from, t), std::max(range.to, t)}.padded(runUp);
    transport_.setLoop(range);
    evidenceLoop_ = transport_.loop();
    goTo(t);
    const TimeRange framed = range.padded(std::max(2.0, range.length() / 2));
    timeline_->showRange(framed.cutTo(transport_.extent().padded(framed.length() / 100)));
}

std::vector<PlacedPeer> TimePane::placedPeers() const {
    return placePeers(session_.trace(), session_.monitor(), stage_, transport_.cursor());
}

bool TimePane::jump(Stop stop, int direction) {
    std::optional<double> nearest;
    for (const PlacedPeer& placed : placedPeers()) {
        const double own = transport_.cursor() - placed.offset;
        const auto found =
            stop == Stop::Mark
                ? nextOf(indices_[placed.peer->id].marks(), &LaneMark::t, own, direction)
                : nextOf(indices_[placed.peer->id].hits(), &LaneHit::t, own, direction);
        if (found && (!nearest || (*found + placed.offset - *nearest) * direction < 0)) {
            nearest = *found + placed.offset;
        }
    }
    if (nearest) {
        goTo(*nearest);
    }
    return nearest.has_value();
}

void TimePane::refresh() {
    const std::vector<PlacedPeer> peers = placedPeers();
    showExtent(peers);
    timeline_->setCursorTime(transport_.cursor());
    timeline_->setLoop(transport_.loop());
    if (std::exchange(lanesStale_, false)) {
        showLanes(peers);
    }
    showCursor(peers);
    const bool showsGraphs = wantsGraphs_.value_or(window()->height() >= leastHeightForGraphs);
    plots_->setVisible(showsGraphs);
    viewActions_.back()->setChecked(showsGraphs);
    // While the run or its diagnosis grows the graphs are never up to date, and need not hurry.
    const bool hurries = session_.diagnosed() && transport_.state() != Transport::State::Live;
    const int wait = hurries ? 1 : ticksBetweenGraphs;
    if (showsGraphs && staleGraphs_ > 0 && ++ticksSinceGraph_ >= wait) {
        showNextGraph(peers);
    }
}

void TimePane::showExtent(std::span<const PlacedPeer> peers) {
    TimeRange extent = transport_.extent();
    if (!peers.empty()) {
        // Enough of what the budget has dropped to see that it has.
        extent.from = std::clamp(peers.front().peer->dropped.from,
                                 extent.from - extent.length() / 3, extent.from);
    }
    timeline_->setExtent(extent, transport_.grows());
}

void TimePane::showLanes(std::span<const PlacedPeer> peers) {
    const TimeScale scale = timeline_->scale();
    std::map<PeerId, std::vector<const Finding*>> findings;
    std::vector<TimeRange> ranges;
    for (const Finding& finding : session_.findings()) {
        const bool wanted =
            finding.number == chosenFinding_ || !session_.monitor().rules().accepts(finding);
        if (wanted && stageOf(finding, session_.trace(), session_.monitor()) == stage_) {
            findings[finding.peer].push_back(&finding);
            ranges.push_back({finding.from, finding.to});
        }
    }
    std::vector<Lane> lanes;
    bool anyHits = false;
    bool anyMarks = false;
    for (const PlacedPeer& placed : peers) {
        LaneIndex& index = indices_[placed.peer->id];
        index.catchUp(placed);
        Lane& lane =
            lanes.emplace_back(index.laneWithin(placed, scale.range, scale.secondsPerPixel()));
        placeFindings(lane, findings[placed.peer->id], scale.range);
        anyHits = anyHits || !index.hits().empty();
        anyMarks = anyMarks || !index.marks().empty();
    }
    timeline_->setLanes(std::move(lanes));
    timeline_->setFindings(std::move(ranges), chosenFinding_);
    bar_->offer(Stop::Finding, !session_.findings().empty());
    bar_->offer(Stop::Hit, anyHits);
    bar_->offer(Stop::Mark, anyMarks);
}

void TimePane::showCursor(std::span<const PlacedPeer> peers) {
    const double t = transport_.cursor();
    plots_->setCursorTime(t);
    const std::optional<Moment> moment = peers.empty() ? std::nullopt : peers.front().frames->at(t);
    bar_->showState(moment ? moment->before.tick : std::nullopt);

    std::shared_ptr<const protocol::Mark> shown;
    QString caption;
    for (const PlacedPeer& placed : peers) {
        const std::vector<LaneMark>& marks = indices_[placed.peer->id].marks();
        const double own = t - placed.offset;
        const auto mark = std::ranges::lower_bound(marks, own - sameMoment, {}, &LaneMark::t);
        if (transport_.state() == Transport::State::Paused && mark != marks.end() &&
            mark->t <= own + sameMoment) {
            shown = wholeMark(session_.trace(), stage_.space, *mark);
            caption = tr("Mark by %1 at %2").arg(shortText(placed.peer->label), timeText(t));
        }
    }
    markCard_.setMark(shown, caption);
}

void TimePane::showNextGraph(std::vector<PlacedPeer> peers) {
    std::erase_if(peers, [this](const auto& each) { return hiddenPeers_.contains(each.peer->id); });
    plots_->refresh(nextGraph_, peers, timeline_->scale().range, view_);
    nextGraph_ = (nextGraph_ + 1) % LinkPlots::count;
    ticksSinceGraph_ = 0;
    --staleGraphs_;
}

} // namespace seedscope
