#include "genlib/explore/survey.h"

#include "genlib/core/text.h"

#include <algorithm>
#include <cmath>

namespace seedscope {
namespace {

std::string without(std::string_view letters, std::string text) {
    std::erase_if(text, [&](char letter) { return letters.find(letter) != std::string::npos; });
    return text;
}

} // namespace

void SurveyedMetric::add(double value) {
    span = count++ == 0 ? Range{value, value}
                        : Range{std::min(span.least, value), std::max(span.most, value)};
    const double step = value - mean;
    mean += step / static_cast<double>(count);
    squares += step * (value - mean);
}

double SurveyedMetric::deviation() const {
    return count == 0 ? 0 : std::sqrt(squares / static_cast<double>(count));
}

Survey::Survey(Recipe recipe, Seed first)
    : recipe_(std::make_shared<const Recipe>(std::move(recipe))), first_(first),
      metrics_(generator().metrics.size()) {}

void Survey::add(const SweepRow& row) {
    if (row.metrics) {
        for (std::size_t i = 0; i < metrics_.size(); ++i) {
            metrics_[i].add(open_.values.emplace_back((*row.metrics)[i]));
        }
        open_.reasonOf.push_back(0);
    } else {
        addFailure(row.seed, row.metrics.error().message);
    }
    if (++size_ % blockRows == 0) {
        open_.values.shrink_to_fit();
        full_.push_back(std::make_shared<const Block>(std::exchange(open_, {})));
    }
}

void Survey::addFailure(Seed seed, const std::string& reason) {
    ++failed_;
    open_.values.resize(open_.values.size() + metrics_.size());
    if (open_.reasons.size() == 1 || open_.reasons.back() != reason) {
        open_.reasons.push_back(reason);
    }
    open_.reasonOf.push_back(open_.reasons.size() - 1);

    const auto wording = [](const std::string& text) { return without("0123456789", text); };
    const auto group = std::ranges::find(
        failures_, wording(reason), [&](const FailureGroup& met) { return wording(met.reason); });
    if (group != failures_.end()) {
        ++group->count;
    } else if (failures_.size() < mostFailureGroups) {
        failures_.push_back({reason, seed, 1});
    }
}

std::string_view Survey::reasonAt(std::size_t row) const {
    const Block& block = blockOf(row);
    return block.reasons[block.reasonOf[row % blockRows]];
}

std::optional<std::size_t> Survey::indexOf(std::string_view metric) const {
    const std::vector<Metric>& declared = generator().metrics;
    const auto found = std::ranges::find(declared, metric, &Metric::key);
    return found == declared.end() ? std::nullopt
                                   : std::optional<std::size_t>(found - declared.begin());
}

Result<SeedRange> parseSurveyRange(std::string_view text) {
    const std::string bare = without(", _", std::string(text));
    const std::optional<Seed> count = parseNumber<Seed>(bare);
    if (count == 0 || (!count && bare.find("..") == std::string::npos)) {
        return badInput("{} is no number of seeds: write a count such as 5000, or a range such as "
                        "200..900.",
                        inQuotes(text));
    }
    SEEDSCOPE_TRY(seeds, count ? SeedRange({1, *count}) : parseSeedRange(bare));
    if (seeds.last - seeds.first >= Survey::mostSeeds) {
        return badInput("The studio holds at most {} million seeds. seedscope sweep runs any "
                        "number.",
                        Survey::mostSeeds / 1'000'000);
    }
    return seeds;
}

} // namespace seedscope
