#pragma once

#include "app/studio/debug/peer_cards.h"

#include <QTabWidget>

class QScrollArea;

namespace seedscope {

class EntityPane;
class FindingsPanel;
class HitPane;
class IncidentCard;
class PeerList;
struct ClaimedHit;

/// The panel beside the canvas: findings above the peers that they are about, then entities, hits
/// and layers.
class SideTabs : public QTabWidget {
    Q_OBJECT

public:
    enum Tab { Findings, Entities, Hits, Layers };

    SideTabs(DebugSession& session, QWidget* layers);

    /// With no cursor, there is nothing but the peers to show.
    void refresh(const std::optional<Cursor>& cursor);

    /// Opens its card, and scrolls to it.
    void chooseFinding(std::optional<int> number);

    /// Whether there is neither a peer nor an address to show.
    [[nodiscard]] bool isBare() const { return bare_; }

    [[nodiscard]] IncidentCard& incident() const { return *incident_; }
    [[nodiscard]] FindingsPanel& findings() const { return *findings_; }
    [[nodiscard]] EntityPane& entities() const { return *entities_; }
    [[nodiscard]] HitPane& hits() const { return *hits_; }

    /// Turns to the hits, and selects it.
    void reviewHit(const Stage& stage, const ClaimedHit& hit);

    /// Forgets what was shown, for another stage.
    void startOver();

private:
    /// The cards change with the monitor's revision, and with the number of stages.
    using Listing = std::pair<std::uint64_t, std::size_t>;

    [[nodiscard]] Listing listing() const;
    void listFindings();
    [[nodiscard]] QString asideOf(const Finding& finding) const;
    void listHits(const Stage& stage);

    DebugSession& session_;
    std::optional<int> chosenFinding_;
    std::optional<Listing> listed_;
    bool bare_ = true;
    IncidentCard* incident_;
    FindingsPanel* findings_;
    PeerList* peers_;
    EntityPane* entities_;
    HitPane* hits_;
    QScrollArea* overview_;
};

} // namespace seedscope
