#pragma once

#include "netdebug/protocol/stream_reader.h"
#include "netdebug/trace/peer.h"

namespace seedscope {

/// Puts what a trace accepts on its shelf. It is called on the trace's thread.
class Scribe {
public:
    /// A peer's passages up to this one have left the shelf.
    struct Drop {
        PeerId peer = 0;
        PassageId through = 0;
    };

    virtual ~Scribe() = default;

    /// Before anything else of the peer. `predecessor` is its earlier run.
    virtual void introduce(const Peer& peer, std::optional<PeerId> predecessor) = 0;

    /// The passage that the next thing to be kept of the peer goes into.
    virtual PassageId passageFor(PeerId peer) = 0;

    /// Any line but a frame.
    virtual void keep(PeerId peer, const protocol::Line& line) = 0;

    /// A frame, with the state of its space before and after it.
    virtual void keep(PeerId peer, const protocol::Line& line, const StoredFrame& before,
                      const StoredFrame& after) = 0;

    virtual void keep(PeerId peer, const Problem& problem) = 0;
    virtual void keep(PeerId peer, const ClockReading& reading) = 0;

    /// The peer has gone, which ends its passage.
    virtual void leave(PeerId peer) = 0;

    virtual std::vector<Drop> takeDrops() = 0;
};

} // namespace seedscope
