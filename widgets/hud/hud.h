#pragma once

#include "widgets/timeline/placed_peer.h"
#include "widgets/world/peer_look.h"

#include <QWidget>

namespace seedscope {

/// A table over the canvas: what a frame costs each peer that reports it, and the studio.
class Hud : public QWidget {
    Q_OBJECT

public:
    struct Row {
        std::optional<PeerLook> look;
        QStringList cells; ///< The name, and then one for each known counter.
        QString others;    ///< The game's own counters.
    };

    Hud();

    /// As they stood at the server's time `t`.
    void showCounters(std::span<const PlacedPeer> peers, double t, double studioFrameTime);

    /// The heading comes first, and the studio last.
    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<Row> rows_;
};

} // namespace seedscope
