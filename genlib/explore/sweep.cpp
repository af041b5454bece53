#include "genlib/explore/sweep.h"

#include "genlib/core/parallel.h"
#include "genlib/core/text.h"

namespace seedscope {

Result<SeedRange> parseSeedRange(std::string_view text) {
    const std::size_t dots = text.find("..");
    const auto first = parseNumber<Seed>(trimmed(text.substr(0, dots)));
    const auto last =
        dots == std::string_view::npos ? first : parseNumber<Seed>(trimmed(text.substr(dots + 2)));
    if (!first || !last) {
        return badInput("{} is no range of seeds: write two whole numbers, as in 1..1000.",
                        inQuotes(text));
    }
    if (*first > *last) {
        return badInput("{} runs backwards: write {}..{}.", inQuotes(text), *last, *first);
    }
    return SeedRange{*first, *last};
}

void sweep(const Plan& plan, SeedRange seeds, int threads,
           const std::function<bool(const SweepRow&)>& take) {
    // Batches start small, for a caller that stops early, and grow until threads cost nothing.
    const std::uint64_t largestBatch = std::uint64_t{1024} * threads;
    std::vector<SweepRow> rows;
    for (std::uint64_t batch = threads;; batch = std::min(2 * batch, largestBatch)) {
        rows.resize(std::min(batch - 1, seeds.last - seeds.first) + 1);
        parallelFor(threads, static_cast<int>(rows.size()), [&](int i) {
            const Seed seed = seeds.first + i;
            rows[i] = {seed,
                       plan.run(seed).map([](Artifact&& made) { return std::move(made.metrics); })};
        });
        if (!std::ranges::all_of(rows, take) || rows.back().seed == seeds.last) {
            return;
        }
        seeds.first += rows.size();
    }
}

void SweepSummary::add(const SweepRow& row) {
    ++seeds;
    if (!row.metrics) {
        if (failed++ < failuresKept) {
            firstFailures.push_back(row);
        }
        return;
    }
    metrics.resize(row.metrics->size());
    for (std::size_t i = 0; i < metrics.size(); ++i) {
        const double value = (*row.metrics)[i];
        metrics[i] = {std::min(metrics[i].least, value), std::max(metrics[i].most, value),
                      metrics[i].sum + value};
    }
}

} // namespace seedscope
