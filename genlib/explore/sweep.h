#pragma once

#include "genlib/core/plan.h"

namespace seedscope {

/// Includes both ends.
struct SeedRange {
    Seed first = 0;
    Seed last = 0;
};

/// `A..B`, or one seed.
Result<SeedRange> parseSeedRange(std::string_view text);

struct SweepRow {
    Seed seed = 0;
    Result<std::vector<double>> metrics;
};

/// Runs every seed, and hands over the rows in order of seed, on the calling thread, until `take`
/// returns false. Memory does not grow with the range.
void sweep(const Plan& plan, SeedRange seeds, int threads,
           const std::function<bool(const SweepRow&)>& take);

struct MetricSummary {
    double least = std::numeric_limits<double>::infinity();
    double most = -std::numeric_limits<double>::infinity();
    double sum = 0;
};

struct SweepSummary {
    static constexpr std::size_t failuresKept = 10;

    std::uint64_t seeds = 0;
    std::uint64_t failed = 0;
    std::vector<SweepRow> firstFailures;
    std::vector<MetricSummary> metrics; ///< Of the seeds that did not fail; empty without any.

    void add(const SweepRow& row);

    [[nodiscard]] double meanOf(std::size_t metric) const {
        // Rounding in the sum could put the mean of equal values beside them.
        const MetricSummary& summary = metrics[metric];
        return std::clamp(summary.sum / static_cast<double>(seeds - failed), summary.least,
                          summary.most);
    }
};

} // namespace seedscope
