#pragma once

#include "genlib/explore/sweep.h"

namespace seedscope::cli {

/// What `seedscope sweep` has learnt of the seeds so far. Its size does not grow with them.
struct SweepTally {
    struct Assertion {
        Expression expression;
        std::uint64_t broken = 0;
        std::vector<SweepRow> firstBreaks;
    };

    struct GoalCount {
        std::string name;
        Expression expression;
        std::uint64_t met = 0;
    };

    SweepSummary summary;
    std::optional<PassRates> where;
    std::vector<Assertion> assertions;
    std::vector<GoalCount> goals;
    std::optional<SeedRange> rest; ///< The seeds that are still to be run.
    bool interrupted = false;

    /// Takes the first seed of `rest`. Whether it matches, as all do without a `where`.
    bool add(const SweepRow& row);

    [[nodiscard]] std::uint64_t matches() const { return where ? where->matches() : summary.seeds; }

    /// Whether a CI job should fail.
    [[nodiscard]] bool foundFault() const;

    [[nodiscard]] std::string asText(const Plan& plan) const;

    /// The members of the JSON document, apart from `matches`.
    [[nodiscard]] std::string asJsonMembers(const Plan& plan) const;
};

/// The seed, and the values of the metrics with these indices or else why it failed.
std::string seedLine(const SweepRow& row, const Generator& generator,
                     std::span<const std::size_t> metrics);

} // namespace seedscope::cli
