#pragma once

#include "app/studio/debug/transport_bar.h"
#include "widgets/timeline/lane_index.h"

#include <set>

namespace seedscope {

class DebugSession;
class LinkPlots;
class MarkCard;
class Timeline;

/// All that lies under the canvas: the transport, the timeline and the graphs of one stage.
class TimePane : public QWidget {
    Q_OBJECT

public:
    /// It fills `markCard`, which its owner places.
    TimePane(const DebugSession& session, MarkCard& markCard);

    /// Turns to another stage.
    void startOver(const Stage& stage, TimeRange extent);

    /// Moves the cursor on by `seconds` of real time. `extent` is what can be shown now.
    void advance(TimeRange extent, double seconds);

    /// Says that the trace or what is known of it has changed.
    void invalidate();

    /// Brings what is stale up to date, a part of the graphs at a time.
    void refresh();

    void setView(TimeView view, const std::set<PeerId>& hiddenPeers);
    void setChosenFinding(std::optional<int> number);

    /// Pauses at `t`, and brings it into view.
    void goTo(double t);

    /// Loops and frames a range, and pauses at `t`.
    void showEvidence(TimeRange range, double t);

    /// To the nearest hit or mark in that direction. False if there is none.
    bool jump(Stop stop, int direction);

    /// Whether the loop is the one that `showEvidence` set, rather than the user's.
    [[nodiscard]] bool loopsEvidence() const { return evidenceLoop_ == transport_.loop(); }

    [[nodiscard]] std::vector<PlacedPeer> placedPeers() const;
    [[nodiscard]] const Transport& transport() const { return transport_; }
    [[nodiscard]] TransportBar& bar() const { return *bar_; }

    /// Zooming, and the switch for the graphs.
    [[nodiscard]] const QList<QAction*>& viewActions() const { return viewActions_; }

signals:
    /// The user has moved the cursor, or chosen how it moves.
    void used();
    void findingChosen(int number);

private:
    void makeViewActions();
    void showExtent(std::span<const PlacedPeer> peers);
    void showLanes(std::span<const PlacedPeer> peers);
    void showCursor(std::span<const PlacedPeer> peers);
    void showNextGraph(std::vector<PlacedPeer> peers);

    const DebugSession& session_;
    Transport transport_;
    Stage stage_;
    TimeView view_ = TimeView::SameInstant;
    std::set<PeerId> hiddenPeers_;
    std::optional<int> chosenFinding_;
    std::map<PeerId, LaneIndex> indices_;
    std::optional<TimeRange> evidenceLoop_;
    std::optional<bool> wantsGraphs_; ///< Until the user says, the window's height decides.
    bool lanesStale_ = true;
    int staleGraphs_ = 0;
    int nextGraph_ = 0;
    int ticksSinceGraph_ = 0;

    MarkCard& markCard_;
    TransportBar* bar_;
    Timeline* timeline_;
    LinkPlots* plots_;
    QList<QAction*> viewActions_;
};

} // namespace seedscope
