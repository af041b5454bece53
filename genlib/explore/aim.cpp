#include "genlib/explore/aim.h"

#include "genlib/explore/goal.h"

#include <cmath>

namespace seedscope {
namespace {

/// How near a mean has to come: as a share of the wanted one, or of the spread if that is larger.
constexpr double meanTolerance = 0.05;
constexpr double safeMeanTolerance = 0.005;
constexpr double safetyInErrors = 2.5;

bool contains(Range range, double value) {
    return value >= range.least && value <= range.most;
}

bool isNear(const Standing::Target& target, double tolerance) {
    return std::abs(target.spread.mean - target.range.least) <=
           tolerance * std::max(std::abs(target.range.least), target.spread.deviation);
}

/// Near 0 well below 0, and near `x` well above it. A root is exact on every machine.
double softRamp(double x) {
    return std::isinf(x) ? 0 : (x + std::sqrt(x * x + 0.1)) / 2;
}

} // namespace

Result<void> Aim::require(const Goal& goal) {
    for (const auto& [metric, range] : goal) {
        Range& both = ranges.try_emplace(metric, range).first->second;
        if (range.least > both.most || range.most < both.least) {
            return badInput("{} cannot be both {} and {}.", metric, toText(both), toText(range));
        }
        both = {std::max(both.least, range.least), std::min(both.most, range.most)};
    }
    return {};
}

Result<double> parseAimedShare(std::string_view text) {
    const Param share{.key = "it", .type = RealParam{.range = {0.01, 1}}, .unit = shareUnit};
    return share.parse(text).map([](const Value& value) { return std::get<double>(value); });
}

Result<Judge> Judge::of(const Aim& aim, const Trial& start) {
    Judge judge;
    const Generator& generator = *start.recipe().generator;
    const auto want = [&](const std::string& key, Range range, bool isMean) -> Result<void> {
        SEEDSCOPE_TRY(metric, findMetric(generator, key));
        const Spread spread = start.spreadOf(metric);
        const double nearest = std::clamp(spread.mean, range.least, range.most);
        const double slack = generator.metrics[metric].whole ? 0.5 : 0;
        // A tenth of the way to go, so that a far target does not drown out the others.
        const double unit = std::max({spread.deviation, slack, std::abs(nearest - spread.mean) / 10,
                                      std::abs(nearest) / 100, 1e-6});
        judge.wanted_.push_back({metric, range, isMean, slack, unit});
        return {};
    };
    for (const auto& [metric, range] : aim.ranges) {
        SEEDSCOPE_CHECK(want(metric, range, false));
    }
    for (const auto& [metric, mean] : aim.means) {
        SEEDSCOPE_CHECK(want(metric, {mean, mean}, true));
    }
    if (judge.wanted_.empty()) {
        return badInput("there is nothing to tune toward: give a target.");
    }
    judge.share_ = aim.share;
    judge.failuresAllowed_ =
        std::min(1 - aim.share, start.failures() / static_cast<double>(start.rows().size()));
    // Above what any seed costs at the start, so that failing is never the way out.
    judge.costOfFailure_ = 25.0 * static_cast<double>(judge.wanted_.size());
    return judge;
}

Standing Judge::standing(const Trial& trial) const {
    const auto shareOf = [&trial](auto passes) {
        const auto counts = [&](const auto& row) { return !row.empty() && passes(row); };
        return static_cast<double>(std::ranges::count_if(trial.rows(), counts)) /
               static_cast<double>(trial.rows().size());
    };
    Standing standing{static_cast<int>(trial.rows().size()), trial.failures()};
    standing.share = shareOf([this](const auto& row) { return isInRanges(row); });
    standing.met = standing.share >= share_;
    for (const Wanted& wanted : wanted_) {
        Standing::Target target{wanted.metric, wanted.range, wanted.isMean,
                                trial.spreadOf(wanted.metric)};
        target.share =
            shareOf([&](const auto& row) { return contains(wanted.range, row[wanted.metric]); });
        target.met = wanted.isMean
                         ? standing.failed < standing.seeds && isNear(target, meanTolerance)
                         : target.share >= share_;
        standing.met = standing.met && target.met;
        standing.targets.push_back(target);
    }
    return standing;
}

Judge Judge::strict() const {
    Judge judge = *this;
    judge.costOfMiss_ = costOfFailure_;
    judge.costOfFailure_ *= 3;
    return judge;
}

bool Judge::isInRanges(const std::vector<double>& metrics) const {
    return std::ranges::all_of(wanted_, [&metrics](const Wanted& wanted) {
        return wanted.isMean || contains(wanted.range, metrics[wanted.metric]);
    });
}

double Judge::lossOfSeed(const std::vector<double>& metrics) const {
    double loss = isInRanges(metrics) ? 0 : costOfMiss_;
    for (const auto& [metric, range, isMean, slack, unit] : wanted_) {
        if (!isMean) {
            loss += softRamp((range.least - slack - metrics[metric]) / unit) +
                    softRamp((metrics[metric] - range.most - slack) / unit);
        }
    }
    return loss;
}

double Judge::loss(const Trial& trial, int seeds) const {
    double total = 0;
    int made = 0;
    std::vector<double> sums(wanted_.size());
    for (const std::vector<double>& row : std::span(trial.rows()).first(seeds)) {
        total += row.empty() ? costOfFailure_ : lossOfSeed(row);
        made += row.empty() ? 0 : 1;
        for (std::size_t i = 0; i < sums.size() && !row.empty(); ++i) {
            sums[i] += row[wanted_[i].metric];
        }
    }
    total /= seeds;
    for (std::size_t i = 0; i < sums.size(); ++i) {
        if (const Wanted& wanted = wanted_[i]; wanted.isMean) {
            total += made == 0 ? costOfFailure_
                               : std::abs(sums[i] / made - wanted.range.least) / wanted.unit;
        }
    }
    return total;
}

double Judge::leastGain(const Trial& trial) const {
    const Standing now = standing(trial);
    const auto varianceOfCost = [](double cost, double share) {
        return cost * cost * share * (1 - share);
    };
    double variance = varianceOfCost(costOfMiss_, now.share) +
                      varianceOfCost(costOfFailure_, static_cast<double>(now.failed) / now.seeds);
    for (std::size_t i = 0; i < wanted_.size(); ++i) {
        const double deviation = now.targets[i].spread.deviation / wanted_[i].unit;
        variance += deviation * deviation;
    }
    // Near the aim, a gain smaller than the seeds' own spread is still worth having.
    return std::min(0.02 * loss(trial, now.seeds), 4 * std::sqrt(variance / now.seeds));
}

bool Judge::isSafelyMet(const Trial& trial) const {
    const Standing now = standing(trial);
    const double error = std::sqrt(share_ * (1 - share_) / now.seeds);
    return now.share >= std::min(1.0, share_ + safetyInErrors * error) &&
           now.failed <= failuresAllowed_ * now.seeds &&
           std::ranges::all_of(now.targets, [](const Standing::Target& target) {
               // A count that a parameter simply sets can be hit exactly.
               const bool isSet = target.spread.deviation == 0 &&
                                  target.spread.mean == std::round(target.spread.mean);
               return !target.isMean || isNear(target, isSet ? 0 : safeMeanTolerance);
           });
}

} // namespace seedscope
