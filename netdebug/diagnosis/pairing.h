#pragma once

#include "netdebug/diagnosis/numbers.h"
#include "netdebug/diagnosis/rules.h"

namespace seedscope {

/// One peer in one space, where it has frames. Valid until the trace changes.
struct Party {
    const Peer& peer;
    const Track& track;
    const Track* general = nullptr; ///< Of the messages that name no space, if that is another.

    Party(const Peer& of, const std::string& space);

    [[nodiscard]] const FrameStore& frames() const { return track.frames(); }

    /// With `from < t <= to`.
    [[nodiscard]] Events events(const Interval& times) const;

    [[nodiscard]] const std::deque<NetSample>& net() const;
    [[nodiscard]] std::shared_ptr<const protocol::World> worldAt(double t) const;

    /// The usual one at about that time, if the peer reports any.
    [[nodiscard]] std::optional<double> roundTrip(double t) const;

    /// The usual time from one frame to the next, before `t`.
    [[nodiscard]] double frameInterval(double t) const;
};

/// A client and the server that it is compared with.
struct Pairing {
    Party server;
    Party client;
    const Rules& rules;
};

} // namespace seedscope
