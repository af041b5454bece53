#pragma once

#include "netdebug/diagnosis/monitor.h"

namespace seedscope {

/// The diagnosis of a whole trace, as values that outlive it.
struct Report {
    struct PeerSummary {
        std::string name;
        protocol::Hello hello;
        std::size_t frames = 0;
        std::int64_t skippedLines = 0;
        std::vector<Problem> problems;

        double seconds = 0;       ///< Compared with a server.
        std::size_t entities = 0; ///< That a server had too.
        std::optional<ClockBasis> basis;
        /// The usual one over the run, by mode.
        std::array<std::optional<double>, std::size(protocol::allModes)> lags;

        [[nodiscard]] std::optional<double> lag(protocol::Mode mode) const {
            return lags[static_cast<std::size_t>(mode)];
        }
    };

    std::vector<PeerSummary> peers;
    std::vector<Finding> findings;
    std::vector<Finding> accepted; ///< By the rules, and so not among `findings`.
    std::vector<std::string> notes;

    /// An error that says why, if no entity was compared: no finding then proves nothing.
    [[nodiscard]] Result<void> comparedAnything() const;
};

Report diagnose(const Trace& trace, const Rules& rules = {});

/// What became of each finding between two recordings.
struct Change {
    std::optional<Finding> before;
    std::optional<Finding> after;
};

std::vector<Change> changesBetween(const Report& before, const Report& after);

} // namespace seedscope
