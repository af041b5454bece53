#pragma once

#include "genlib/core/plan.h"
#include "genlib/explore/expression.h"

namespace seedscope {

/// Includes both ends.
struct SeedRange {
    Seed first = 0;
    Seed last = 0;

    /// Not an integer, since all seeds are one more than 64 bits hold.
    [[nodiscard]] double size() const { return static_cast<double>(last - first) + 1; }

    friend bool operator==(SeedRange, SeedRange) = default;
};

/// `A..B`, or one seed.
Result<SeedRange> parseSeedRange(std::string_view text);

/// One of `count` blocks of a range, whose sizes differ by one seed at most.
struct Shard {
    std::uint64_t number = 1; ///< From 1.
    std::uint64_t count = 1;

    /// The blocks follow each other. With more shards than seeds, the last ones get nothing.
    [[nodiscard]] std::optional<SeedRange> of(SeedRange seeds) const;
};

/// `I/N`.
Result<Shard> parseShard(std::string_view text);

struct SweepRow {
    Seed seed = 0;
    Result<std::vector<double>> metrics; ///< An error has no `partial`: run the seed for that.

    [[nodiscard]] Measured measured() const {
        return {seed, metrics ? std::span(*metrics) : std::span<const double>()};
    }
};

/// Runs every seed on `threads` threads of its own, and hands over the rows in order of seed, on
/// the calling thread, until `take` returns false or `stop` is requested. Either also cancels the
/// runs in progress, whose rows are never seen. Memory does not grow with the range.
void sweep(const Plan& plan, SeedRange seeds, int threads,
           const std::function<bool(const SweepRow&)>& take, const std::stop_token& stop = {});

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
