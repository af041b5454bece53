#pragma once

#include "netdebug/diagnosis/align/aligner.h"
#include "netdebug/diagnosis/verdict.h"

namespace seedscope::detect {

/// The server's gaps between frames that end within `times`. It reads frames only at a gap.
Verdicts silentServer(const Party& server, const Interval& times);

/// Watches both peers of a pair stand still.
class Stalls {
public:
    /// Times are on each peer's own clock.
    void watchServer(const Party& server, double until, Docket& ofServer);
    void watchClient(const Pairing& pair, const Aligner& aligner, const Interval& times,
                     Docket& ofClient);

    /// The server's times at which a stall, however short, accounts for any error.
    [[nodiscard]] std::vector<Interval> blind(const Interval& within) const;

    /// Whether the client stands still at that time of the server's, so that what it shows is old.
    [[nodiscard]] bool frozenAt(double t) const;

private:
    /// Frames that follow each other, in which the entities of some mode stay as they are.
    struct Freeze {
        std::optional<StoredFrame> first;
        double usualSeconds = 0; ///< A client that does not interpolate always waits a while.
    };

    void judge(const Pairing& pair, const Aligner& aligner, const StoredFrame& frozen, double until,
               bool whole, Docket& ofClient);
    [[nodiscard]] bool followsServerStall(const Interval& when) const;

    std::vector<Interval> pauses_;
    std::vector<Interval> serverStalls_;

    double serverWatched_ = -never;
    bool ticks_ = false; ///< The server's tick has changed at least once.
    Freeze server_;
    Freeze whole_;
    Freeze others_;
};

} // namespace seedscope::detect
