#pragma once

#include "genlib/explore/trial.h"

namespace seedscope {

/// What tuning is after.
struct Aim {
    Goal ranges;                         ///< That `share` of the seeds should fall in, all at once.
    std::map<std::string, double> means; ///< By metric.
    double share = 0.95;

    /// Narrows `ranges` to those of a goal too. Fails if no seed could meet both.
    Result<void> require(const Goal& goal);
};

/// Reads `95%` or `0.95`.
Result<double> parseAimedShare(std::string_view text);

/// How a recipe does on some seeds.
struct Standing {
    struct Target {
        std::size_t metric = 0;
        Range range;
        bool isMean = false; ///< Then both ends of `range` are the wanted mean.
        Spread spread;
        double share = 0; ///< Of the seeds, those in `range`.
        bool met = false;
    };

    int seeds = 0;
    int failed = 0;
    double share = 0; ///< Of the seeds, those in every range.
    std::vector<Target> targets;
    bool met = false;
};

/// Judges trials against an aim.
class Judge {
public:
    /// Distances are measured against the spread of `start`, which has been run.
    static Result<Judge> of(const Aim& aim, const Trial& start);

    [[nodiscard]] Standing standing(const Trial& trial) const;

    /// Over its first `seeds`. Unlike the share it keeps falling as seeds come nearer to a range
    /// and go deeper into it, so that a few seeds tell which of two recipes is better.
    [[nodiscard]] double loss(const Trial& trial, int seeds) const;

    /// What another recipe has to take off the trial's loss, so that luck moves no idle knob.
    [[nodiscard]] double leastGain(const Trial& trial) const;

    [[nodiscard]] bool isAboutMeans() const {
        return std::ranges::all_of(wanted_, &Wanted::isMean);
    }

    /// Its loss is above all the share of seeds that miss, which is what counts in the end.
    [[nodiscard]] Judge strict() const;

    /// Met with room to spare, so that other seeds will meet it too.
    [[nodiscard]] bool isSafelyMet(const Trial& trial) const;

private:
    struct Wanted {
        std::size_t metric = 0;
        Range range;
        bool isMean = false;
        double slack = 0; ///< Half a step of a count: 2..5 takes in from 1.5 to 5.5.
        double unit = 1;
    };

    [[nodiscard]] bool isInRanges(const std::vector<double>& metrics) const;
    [[nodiscard]] double lossOfSeed(const std::vector<double>& metrics) const;

    std::vector<Wanted> wanted_;
    double share_ = 1;
    double failuresAllowed_ = 0; ///< As a share: no more than at the start.
    double costOfFailure_ = 0;
    double costOfMiss_ = 0;
};

} // namespace seedscope
