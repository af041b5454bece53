#pragma once

#include "netdebug/diagnosis/monitor.h"

#include <chrono>
#include <set>

namespace seedscope {

/// A mark or a finding, placed on the clock of its occasion's leader.
struct Trigger {
    enum class Kind { Mark, Finding };

    Kind kind = Kind::Mark;
    PeerId peer = 0;
    std::string space;
    double t = 0;
    std::string text;          ///< Of a mark; or a finding's summary.
    std::optional<Vec3> place; ///< Of a mark.
    int finding = 0;           ///< Its number.
};

/// What one capture is made for.
struct Occasion {
    static constexpr std::size_t mostTriggers = 20;

    PeerId leader = 0;
    TimeSpan range;
    std::vector<Trigger> triggers; ///< The first few, in the order of their times.
    std::size_t count = 0;         ///< Of them all.
};

struct LookoutOptions {
    bool marks = false;
    bool findings = false;
    double before = 20;
    double after = 5;
};

/// Watches a run for marks and new findings, and says when the seconds after each have come.
class Lookout {
public:
    using Clock = std::chrono::steady_clock;

    explicit Lookout(const LookoutOptions& options) : options_(options) {}

    /// The occasions that are complete, each once. With `last`, all that are left.
    std::vector<Occasion> due(const Trace& trace, const Monitor& monitor, bool last,
                              Clock::time_point now = Clock::now());

    /// Marks that came in a flood, or from a peer that sent no frames.
    [[nodiscard]] std::size_t missed() const { return missed_; }

private:
    struct Seen {
        PassageId passage = 0;
        std::set<Event> marks; ///< Of that passage. All in earlier ones have been seen too.
    };
    struct Unplaced {
        Trigger trigger; ///< Still on its peer's clock.
        Clock::time_point since;
    };
    struct Pending {
        Occasion occasion;
        Clock::time_point since;
    };

    void findMarks(const Peer& peer, Clock::time_point now);
    void findFindings(const Trace& trace, const Monitor& monitor, Clock::time_point now);
    bool place(Trigger trigger, const Trace& trace, const Monitor& monitor, bool mustGuess,
               Clock::time_point now);
    void add(Trigger trigger, PeerId leader, double onset, Clock::time_point now);
    [[nodiscard]] bool isComplete(const Pending& pending, const Trace& trace,
                                  Clock::time_point now) const;

    LookoutOptions options_;
    std::map<std::pair<PeerId, std::string>, Seen> seen_;
    std::set<int> findingsSeen_;
    std::vector<Unplaced> unplaced_;
    std::vector<Pending> pending_;
    std::size_t missed_ = 0;
};

} // namespace seedscope
