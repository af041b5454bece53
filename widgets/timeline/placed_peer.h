#pragma once

#include "netdebug/diagnosis/monitor.h"

namespace seedscope {

/// What one cursor moves through: a space, on the clock of one run of its server.
struct Stage {
    std::string space;
    std::optional<PeerId> server;

    friend bool operator==(const Stage&, const Stage&) = default;
};

/// By space, and then from the oldest server to the newest.
std::vector<Stage> stagesOf(const Trace& trace);

/// Where the finding's times belong.
Stage stageOf(const Finding& finding, const Trace& trace, const Monitor& monitor);

/// A peer of one stage, with its clock set beside the server's. Valid until the trace changes.
struct PlacedPeer {
    const Peer* peer = nullptr;
    const FrameStore* frames = nullptr;
    std::vector<const Track*> tracks;
    const Comparison* comparison = nullptr; ///< Null for the server, and with no server.
    std::optional<Alignment> alignment;
    double offset = 0; ///< Add it to a time of the peer's to get the server's.
};

/// The stage's peers as they were related at `t`. The first one's clock is the cursor's.
std::vector<PlacedPeer> placePeers(const Trace& trace, const Monitor& monitor, const Stage& stage,
                                   double t);

} // namespace seedscope
