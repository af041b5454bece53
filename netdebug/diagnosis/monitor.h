#pragma once

#include "netdebug/diagnosis/client_view.h"

namespace seedscope {

struct ErrorSample {
    double t = 0; ///< On the server's clock.
    PositionError sameInstant;
    PositionError lagAligned;

    [[nodiscard]] const PositionError& in(TimeView view) const {
        return view == TimeView::SameInstant ? sameInstant : lagAligned;
    }
};

/// One client against the server of the space that it is in.
struct Comparison {
    PeerId server = 0;
    std::string space;
    std::optional<Alignment> alignment;
    std::deque<ErrorSample> errors; ///< Ten a second, for the last minute.
};

/// The server that runs a space: a connected one before one that has gone, then the newest.
const Peer* serverOf(const Trace& trace, const std::string& space);

/// Keeps every client of a growing trace compared with its server.
class Monitor {
public:
    /// Catches up on the client that has waited longest, so that one call is short however many
    /// there are. False if none had anything new.
    bool update(const Trace& trace);

    /// Null for a server, and for a client in a space that no server runs.
    [[nodiscard]] const Comparison* comparison(PeerId client) const;

    /// Null, too, while nothing relates the client's time to its server's.
    [[nodiscard]] const Alignment* alignment(PeerId client) const;

private:
    struct Entry {
        Comparison comparison;
        std::pair<int, int> restarts;   ///< Of the server and the client.
        std::optional<double> progress; ///< The sum of their newest times at the last fit.
        std::uint64_t turn = 0;
    };

    void pairUp(const Trace& trace);

    std::map<PeerId, Entry> entries_;
    std::uint64_t turns_ = 0;
};

} // namespace seedscope
