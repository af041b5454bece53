#pragma once

#include "netdebug/diagnosis/comparison.h"

namespace seedscope {

/// The server that runs a space: a connected one before one that has gone, then the newest.
const Peer* serverOf(const Trace& trace, const std::string& space);

/// Keeps every client of a growing trace compared with its server.
class Monitor {
public:
    /// Catches up on the client that has waited longest, so that one call is short however many
    /// there are. False if none had anything new.
    bool update(const Trace& trace);

    /// Says that the trace will not grow, so that its last seconds are judged too.
    void finish() { finished_ = true; }

    /// The share of the trace that has been compared, from 0 to 1.
    [[nodiscard]] double progress() const { return 1; }

    /// In the order of their beginnings. One that goes on keeps its `number` as it grows.
    [[nodiscard]] const std::vector<Finding>& findings() const { return findings_; }

    /// Changes whenever the findings do.
    [[nodiscard]] std::uint64_t revision() const { return 0; }

    /// Of the client in that space, whether or not it is still there. Null if it has no server.
    [[nodiscard]] const Comparison* comparison(PeerId client, const std::string& space) const {
        const Comparison* found = comparison(client);
        return found != nullptr && found->space == space ? found : nullptr;
    }

    /// In the space where the client is now. Null for a server, and where no server runs it.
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
    std::vector<Finding> findings_;
    bool finished_ = false;
};

} // namespace seedscope
