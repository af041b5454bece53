#pragma once

#include "netdebug/trace/trace.h"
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

    /// A server's counters are those of `space`, and a client's those of the space it is in.
    void showCounters(const Trace& trace, const std::string& space, double studioFrameTime);

    /// The heading comes first, and the studio last.
    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<Row> rows_;
};

} // namespace seedscope
