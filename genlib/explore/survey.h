#pragma once

#include "genlib/explore/expression.h"
#include "genlib/explore/sweep.h"

namespace seedscope {

/// How one metric is spread over the seeds that did not fail.
struct SurveyedMetric {
    std::size_t count = 0;
    Range span;
    double mean = 0;
    double squares = 0; ///< The sum of squared distances from the mean.

    void add(double value);
    [[nodiscard]] double deviation() const;
};

/// The seeds whose errors differ only in their numbers.
struct FailureGroup {
    std::string reason; ///< That of the first.
    Seed first = 0;
    std::size_t count = 0;
};

/// The metrics of a run of seeds, in order of seed. A copy shares all but the newest rows, so one
/// thread can go on adding while others read their copies.
class Survey {
public:
    static constexpr std::size_t mostSeeds = 2'000'000;
    static constexpr std::size_t mostFailureGroups = 5;

    explicit Survey(Recipe recipe, Seed first = 1);

    /// The row of the seed after the last.
    void add(const SweepRow& row);

    [[nodiscard]] const Recipe& recipe() const { return *recipe_; }
    [[nodiscard]] const Generator& generator() const { return *recipe_->generator; }
    [[nodiscard]] Seed first() const { return first_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t failed() const { return failed_; }

    /// Whether both grew from the same beginning.
    [[nodiscard]] bool continues(const Survey& other) const { return recipe_ == other.recipe_; }

    /// Its metrics last until the survey is changed.
    [[nodiscard]] Measured at(std::size_t row) const {
        const Block& block = blockOf(row);
        const std::size_t place = row % blockRows;
        return {first_ + row, std::span(block.values)
                                  .subspan(place * metrics_.size(),
                                           block.reasonOf[place] == 0 ? metrics_.size() : 0)};
    }

    /// Empty unless that seed failed.
    [[nodiscard]] std::string_view reasonAt(std::size_t row) const;

    /// In the generator's order.
    [[nodiscard]] const std::vector<SurveyedMetric>& metrics() const { return metrics_; }
    [[nodiscard]] std::optional<std::size_t> indexOf(std::string_view metric) const;

    /// The first few that were met.
    [[nodiscard]] const std::vector<FailureGroup>& failures() const { return failures_; }

private:
    static constexpr std::size_t blockRows = 1024;

    struct Block {
        /// Seed by seed, since searches and filters ask about several metrics of one seed.
        std::vector<double> values;
        std::vector<std::uint16_t> reasonOf;
        std::vector<std::string> reasons{""};
    };

    [[nodiscard]] const Block& blockOf(std::size_t row) const {
        return row / blockRows < full_.size() ? *full_[row / blockRows] : open_;
    }
    void addFailure(Seed seed, const std::string& reason);

    std::shared_ptr<const Recipe> recipe_;
    Seed first_;
    std::size_t size_ = 0;
    std::size_t failed_ = 0;
    std::vector<std::shared_ptr<const Block>> full_;
    Block open_;
    std::vector<SurveyedMetric> metrics_;
    std::vector<FailureGroup> failures_;
};

/// A count such as `10,000`, which starts at seed 1, or `A..B`; no more than a survey holds.
Result<SeedRange> parseSurveyRange(std::string_view text);

} // namespace seedscope
