#pragma once

#include "netdebug/diagnosis/census.h"

namespace seedscope::detect {

/// Disagreements that go on from one census to the next. Lag explains a short one.
class Streaks {
public:
    using Key = std::pair<EntityKey, std::string>;

    struct Streak {
        Interval when;
        double seconds = 0; ///< In which it was seen to be wrong.
        Verdict verdict;    ///< As of its beginning.
        int lastRoll = 0;
        double plainest = 0; ///< Well inside it, where lag can no longer be the reason.
    };

    /// Fills in what depends on how long a streak has lasted.
    using Conclude = void (*)(Verdict& verdict);

    /// A streak is a fault after `proof` seconds, and is over after `patience` without a sighting.
    Streaks(double proof, double patience, Conclude conclude)
        : proof_(proof), patience_(patience), conclude_(conclude) {}

    /// `describe` gives the verdict, and is called only for a new streak.
    template <class Describe>
    void wrong(Key key, double t, Describe describe) {
        const auto [found, isNew] = streaks_.try_emplace(std::move(key));
        Streak& streak = found->second;
        if (isNew) {
            streak = {{t, t}, 0, describe()};
        }
        streak.when.to = t;
        streak.seconds += Census::step;
        streak.lastRoll = rolls_;
        streak.plainest = streak.seconds < proof_ * 0.7 ? t : streak.plainest;
    }

    /// Ends a streak at once.
    void right(const Key& key, Docket& settled);

    /// Call after each census.
    void endRoll(Docket& settled);

    /// Adds the faults that still go on.
    void report(Docket& docket) const;

    [[nodiscard]] bool empty() const { return streaks_.empty(); }

private:
    void report(const Streak& streak, Docket& docket) const;

    double proof_;
    double patience_;
    Conclude conclude_;
    std::map<Key, Streak> streaks_;
    int rolls_ = 0;
};

/// The detectors that read each census.
class RollDetector {
public:
    RollDetector(const RollDetector&) = delete;
    RollDetector& operator=(const RollDetector&) = delete;
    virtual ~RollDetector() = default;

    void read(const Pairing& pair, const Aligner& aligner, const Census::Roll& roll,
              Docket& settled) {
        look(pair, aligner, roll, settled);
        streaks.endRoll(settled);
    }

    void report(Docket& docket) const { streaks.report(docket); }

protected:
    explicit RollDetector(Streaks streaks) : streaks(std::move(streaks)) {}

    virtual void look(const Pairing& pair, const Aligner& aligner, const Census::Roll& roll,
                      Docket& settled) = 0;

    Streaks streaks;
};

std::unique_ptr<RollDetector> presence();
std::unique_ptr<RollDetector> hitboxes();
std::unique_ptr<RollDetector> properties();
std::unique_ptr<RollDetector> worlds();

} // namespace seedscope::detect
