#pragma once

#include "netdebug/diagnosis/align/shift_fit.h"
#include "netdebug/trace/trace.h"

#include <array>

namespace seedscope {

/// What places a client's clock beside the server's, from the most to the least trusted.
enum class ClockBasis { Ping, Epoch, Motion };

struct ClockOffset {
    ClockBasis basis = ClockBasis::Motion;
    double seconds = 0; ///< The server's time less the client's, at the same instant.
};

/// From pings where a peer has answered some, else from its `epoch`.
std::optional<ClockOffset> offsetBetween(const Peer& server, const Peer& client);

enum class TimeView {
    SameInstant, ///< What was on the client's screen while the server was at a time.
    LagAligned,  ///< What the client made of that time, whenever it showed it.
};

/// How one client's time maps to its server's.
struct Alignment {
    ClockOffset clock;
    std::array<std::optional<ShiftFit>, std::size(protocol::allModes)> fits;

    [[nodiscard]] const std::optional<ShiftFit>& fit(protocol::Mode mode) const {
        return fits[static_cast<std::size_t>(mode)];
    }

    /// How long after the server the client shows entities of that mode; below 0 if before it.
    /// Unknown with no fit, and where only the motion places the clock.
    [[nodiscard]] std::optional<double> lag(protocol::Mode mode) const;

    /// Add this to a time of the client's to get the server's.
    [[nodiscard]] double shift(protocol::Mode mode, TimeView view) const;
};

} // namespace seedscope
