#pragma once

#include "widgets/plots/time_plot.h"
#include "widgets/timeline/placed_peer.h"

#include <QFrame>

class QLabel;

namespace seedscope {

/// Round trip, jitter, loss, bandwidth and position error of the peers in one space. A graph
/// appears once some peer has sent what it needs.
class LinkPlots : public QFrame {
    Q_OBJECT

public:
    static constexpr int count = 5;

    LinkPlots();

    /// One graph at a time, so that the caller can spread them over its frames.
    void refresh(int index, std::span<const PlacedPeer> peers, TimeRange range, TimeView view);
    void setCursorTime(double t);

    /// Hides the graphs, for another run.
    void startOver();

signals:
    void sought(double t);

private:
    std::array<TimePlot*, count> plots_{};
    QLabel* hint_;
};

} // namespace seedscope
