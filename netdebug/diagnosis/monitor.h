#pragma once

#include "netdebug/diagnosis/comparison.h"
#include "netdebug/diagnosis/rules.h"
#include "netdebug/diagnosis/servers.h"

namespace seedscope {

/// Compares every client of a trace with its server, while the trace grows or afterwards. A peer's
/// last second is judged once it has gone.
class Monitor {
public:
    explicit Monitor(Rules rules = {});
    Monitor(Monitor&&) noexcept;
    Monitor& operator=(Monitor&&) noexcept;
    ~Monitor();

    /// Does a few milliseconds of work, for each client in turn. False if all have caught up.
    bool update(const Trace& trace);

    /// The share of the trace that has been compared, from 0 to 1.
    [[nodiscard]] double progress() const;

    /// By server, in the order of their beginnings. One that goes on keeps its `number` as it
    /// grows.
    [[nodiscard]] const std::vector<Finding>& findings() const;

    /// Sentences on what could not be compared, or told apart. Untrusted text.
    [[nodiscard]] const std::vector<std::string>& notes() const;

    /// Changes whenever the findings or the notes may have.
    [[nodiscard]] std::uint64_t revision() const;

    /// One for each space that the client has been in, and each server that ran it.
    [[nodiscard]] std::vector<const Comparison*> comparisons(PeerId client) const;

    /// Of the client in that space, whether or not it is still there, with that server or else
    /// with the newest. Null if there is none.
    [[nodiscard]] const Comparison* comparison(PeerId client, const std::string& space,
                                               std::optional<PeerId> server = {}) const;

    /// In the space where the client is now. Null for a server, and where no server runs it.
    [[nodiscard]] const Comparison* comparison(PeerId client) const;

    /// Null, too, while nothing relates the client's time to its server's.
    [[nodiscard]] const Alignment* alignment(PeerId client) const;

    [[nodiscard]] const Rules& rules() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace seedscope
