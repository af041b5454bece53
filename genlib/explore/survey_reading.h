#pragma once

#include "genlib/explore/histogram.h"
#include "genlib/explore/survey.h"

#include <array>

namespace seedscope {

/// What a user asks of a survey. It names metrics by key, and one that the generator lacks counts
/// as not given.
struct SurveyQuery {
    /// In place of a metric to sort by: how far a seed's oddest metric lies from its mean.
    static constexpr std::string_view byOddness = "*";

    Goal brush; ///< As `isInBins` reads a range.
    std::string search;
    bool onlyFailed = false;
    std::string sort; ///< Else by seed.
    bool descending = false;
    std::array<std::string, 2> axes; ///< Of the heat map. Else two that vary well.
    Goal leastSpans;                 ///< What axes cover besides the seeds, to hold them steady.
};

struct MetricReading {
    Range span; ///< Of both surveys.
    bool varies = false;
    Histogram histogram;
    std::optional<std::size_t> compared; ///< Its index in the other survey.
};

/// All that the plots and the sheet show. It is worked out off the UI thread, in whole.
struct SurveyReading {
    Survey survey;
    std::optional<Survey> compared;
    SurveyQuery query;
    std::vector<MetricReading> metrics;
    std::array<std::size_t, 2> axes{};
    Histogram heatMap;
    /// The rows that pass the filters, sorted. Equals are in order of seed, and seeds that have
    /// failed come after those with a value.
    std::vector<std::uint32_t> rows;
    std::optional<PassRates> rates; ///< Of the search, among all seeds.
};

/// It is incomplete if it was stopped.
SurveyReading readSurvey(Survey survey, std::optional<Survey> compared, SurveyQuery query,
                         const std::stop_token& stop = {});

std::array<std::string, 2> axisKeysOf(const SurveyReading& reading);

/// Keeps the next reading from jumping away from the `last`, which is of the same generator: the
/// heat map stays on its metrics, and while the recipe `isChanging` no axis shrinks.
void holdSteady(SurveyQuery& query, const SurveyReading& last, bool isChanging);

/// Whether a metric's mean differs from that of the survey compared with by more than chance would.
bool hasMoved(const SurveyReading& reading, std::size_t metric);

struct OddestMetric {
    std::size_t metric = 0;
    double deviations = 0; ///< From its mean, to either side.
};

OddestMetric oddestMetric(const SurveyReading& reading, const Measured& measured);

} // namespace seedscope
