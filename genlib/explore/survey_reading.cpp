#include "genlib/explore/survey_reading.h"

#include <cmath>
#include <numeric>
#include <set>

namespace seedscope {
namespace {

constexpr int mostBars = 60;
constexpr int mostCells = 48;
constexpr std::size_t sampledRows = 200; ///< To choose the heat map's metrics.

struct KeyedRow {
    double key;
    std::uint32_t row;
};

MetricReading emptyReadingOf(const SurveyReading& reading, std::size_t index) {
    const Metric& metric = reading.survey.generator().metrics[index];
    MetricReading made;
    std::optional<Range> span;
    const auto cover = [&](Range more) {
        span =
            span ? Range{std::min(span->least, more.least), std::max(span->most, more.most)} : more;
    };
    if (const SurveyedMetric& own = reading.survey.metrics()[index]; own.count > 0) {
        cover(own.span);
    }
    if (reading.compared && reading.compared->size() > reading.compared->failed()) {
        made.compared = reading.compared->indexOf(metric.key);
    }
    if (made.compared) {
        cover(reading.compared->metrics()[*made.compared].span);
    }
    if (const auto held = reading.query.leastSpans.find(metric.key);
        held != reading.query.leastSpans.end()) {
        cover(held->second);
    }
    made.span = span.value_or(Range());
    // A share that is met to within a tile or two is as good as constant.
    const double noise = metric.whole ? 0 : 2e-4 * std::abs(made.span.most);
    made.varies = made.span.most - made.span.least > noise;
    made.histogram = Histogram(Binning(made.span, metric.whole, mostBars));
    return made;
}

/// Whether the first seeds would lie on one line of a heat map, which says little.
bool goTogether(const Survey& survey, std::size_t a, std::size_t b) {
    std::array<SurveyedMetric, 3> spreads;
    for (std::size_t row = 0; row < std::min(survey.size(), sampledRows); ++row) {
        if (const std::span<const double> values = survey.at(row).metrics; !values.empty()) {
            spreads[0].add(values[a]);
            spreads[1].add(values[b]);
            spreads[2].add(values[a] + values[b]);
        }
    }
    const double covariance = (spreads[2].squares - spreads[0].squares - spreads[1].squares) / 2;
    return std::abs(covariance) > 0.85 * std::sqrt(spreads[0].squares * spreads[1].squares);
}

/// How many values the first seeds have, up to as many as make a picture.
std::size_t varietyOf(const Survey& survey, std::size_t metric) {
    constexpr std::size_t enough = 16;
    std::set<double> met;
    for (std::size_t row = 0; row < std::min(survey.size(), sampledRows) && met.size() < enough;
         ++row) {
        if (const std::span<const double> values = survey.at(row).metrics; !values.empty()) {
            met.insert(values[metric]);
        }
    }
    return met.size();
}

/// Those asked for, or else the first that vary well.
std::array<std::size_t, 2> axesOf(const SurveyReading& reading) {
    std::vector<std::size_t> best(reading.metrics.size());
    std::iota(best.begin(), best.end(), 0);
    std::ranges::stable_sort(best, std::greater(), [&](std::size_t index) {
        return reading.metrics[index].varies ? varietyOf(reading.survey, index) : 0;
    });
    const std::size_t across = reading.survey.indexOf(reading.query.axes[0]).value_or(best[0]);
    std::erase(best, across);
    std::ranges::stable_partition(best, [&](std::size_t up) {
        return reading.metrics[up].varies && !goTogether(reading.survey, across, up);
    });
    return {across,
            reading.survey.indexOf(reading.query.axes[1]).value_or(best.empty() ? 0 : best[0])};
}

void countAndFilter(SurveyReading& reading, const std::stop_token& stop) {
    struct Limit {
        std::size_t metric;
        Range range;
        bool whole;
    };
    const Survey& survey = reading.survey;
    std::vector<Limit> limits;
    for (const auto& [key, range] : reading.query.brush) {
        if (const auto index = survey.indexOf(key)) {
            limits.push_back({*index, range, survey.generator().metrics[*index].whole});
        }
    }
    for (std::uint32_t row = 0; row < survey.size() && !stop.stop_requested(); ++row) {
        const Measured measured = survey.at(row);
        const std::span<const double> values = measured.metrics;
        const bool chosen =
            (!reading.rates || reading.rates->add(measured)) &&
            (!reading.query.onlyFailed || values.empty()) &&
            std::ranges::all_of(limits, [&](const Limit& limit) {
                return !values.empty() && isInBins(values[limit.metric], limit.range, limit.whole);
            });
        if (chosen) {
            reading.rows.push_back(row);
        }
        for (std::size_t i = 0; i < values.size(); ++i) {
            reading.metrics[i].histogram.binOf(values[i]).add(row, chosen);
        }
        if (!values.empty()) {
            const auto [across, up] = reading.axes;
            reading.heatMap.binOf(values[across], values[up]).add(row, chosen);
        }
    }
}

void countCompared(SurveyReading& reading, const std::stop_token& stop) {
    const auto across = reading.metrics[reading.axes[0]].compared;
    const auto up = reading.metrics[reading.axes[1]].compared;
    for (std::size_t row = 0; row < reading.compared->size() && !stop.stop_requested(); ++row) {
        const std::span<const double> values = reading.compared->at(row).metrics;
        if (values.empty()) {
            continue;
        }
        for (MetricReading& metric : reading.metrics) {
            if (metric.compared) {
                ++metric.histogram.binOf(values[*metric.compared]).compared;
            }
        }
        if (across && up) {
            ++reading.heatMap.binOf(values[*across], values[*up]).compared;
        }
    }
}

/// Lets the metrics and their two ends take turns among the seeds that are far out, since one with
/// a long tail would fill the first pages alone. `keyed` has the oddest first.
void takeTurns(const SurveyReading& reading, std::span<KeyedRow> keyed) {
    constexpr double farOut = 3;
    std::vector<int> turns(2 * reading.metrics.size());
    const auto end = std::ranges::upper_bound(keyed, -farOut, {}, &KeyedRow::key);
    for (KeyedRow& entry : std::span(keyed.begin(), end)) {
        const Measured measured = reading.survey.at(entry.row);
        const std::size_t odd = oddestMetric(reading, measured).metric;
        const bool isHigh = measured.metrics[odd] > reading.survey.metrics()[odd].mean;
        entry.key = turns[2 * odd + (isHigh ? 1 : 0)]++;
    }
    std::ranges::stable_sort(keyed.begin(), end, {}, &KeyedRow::key);
}

void sortRows(SurveyReading& reading) {
    const SurveyQuery& query = reading.query;
    const std::optional<std::size_t> metric = reading.survey.indexOf(query.sort);
    if (!metric && query.sort != SurveyQuery::byOddness) {
        if (query.descending) {
            std::ranges::reverse(reading.rows);
        }
        return;
    }
    std::vector<KeyedRow> keyed;
    keyed.reserve(reading.rows.size());
    for (const std::uint32_t row : reading.rows) {
        const Measured measured = reading.survey.at(row);
        double key = std::numeric_limits<double>::infinity();
        if (!measured.metrics.empty()) {
            key = metric ? measured.metrics[*metric] : oddestMetric(reading, measured).deviations;
            key = query.descending ? -key : key;
        }
        keyed.push_back({key, row});
    }
    std::ranges::stable_sort(keyed, [](KeyedRow a, KeyedRow b) { return a.key < b.key; });
    if (!metric && query.descending) {
        takeTurns(reading, keyed);
    }
    std::ranges::transform(keyed, reading.rows.begin(), &KeyedRow::row);
}

} // namespace

SurveyReading readSurvey(Survey survey, std::optional<Survey> compared, SurveyQuery query,
                         const std::stop_token& stop) {
    SurveyReading reading{std::move(survey), std::move(compared), std::move(query), {}, {},
                          Histogram()};
    const Generator& generator = reading.survey.generator();
    for (std::size_t i = 0; i < generator.metrics.size(); ++i) {
        reading.metrics.push_back(emptyReadingOf(reading, i));
    }
    reading.axes = axesOf(reading);
    const auto cells = [&](std::size_t metric) {
        return Binning(reading.metrics[metric].span, generator.metrics[metric].whole, mostCells);
    };
    reading.heatMap = Histogram(cells(reading.axes[0]), cells(reading.axes[1]));
    if (Result<Expression> search = Expression::parse(reading.query.search, generator)) {
        reading.rates.emplace(std::move(*search));
    }
    countAndFilter(reading, stop);
    if (reading.compared) {
        countCompared(reading, stop);
    }
    if (!stop.stop_requested()) {
        sortRows(reading);
    }
    return reading;
}

std::array<std::string, 2> axisKeysOf(const SurveyReading& reading) {
    const std::vector<Metric>& metrics = reading.survey.generator().metrics;
    return {metrics[reading.axes[0]].key, metrics[reading.axes[1]].key};
}

void holdSteady(SurveyQuery& query, const SurveyReading& last, bool isChanging) {
    for (std::size_t axis = 0; axis < query.axes.size(); ++axis) {
        if (!last.survey.indexOf(query.axes[axis]) && last.metrics[last.axes[axis]].varies) {
            query.axes[axis] = axisKeysOf(last)[axis];
        }
    }
    for (std::size_t i = 0; isChanging && i < last.metrics.size(); ++i) {
        if (last.metrics[i].varies) {
            query.leastSpans[last.survey.generator().metrics[i].key] = last.metrics[i].span;
        }
    }
}

bool hasMoved(const SurveyReading& reading, std::size_t metric) {
    constexpr double standardErrors = 3;
    const SurveyedMetric& now = reading.survey.metrics()[metric];
    const SurveyedMetric& before = reading.compared->metrics()[*reading.metrics[metric].compared];
    const auto errorOf = [](const SurveyedMetric& of) {
        return of.deviation() / std::sqrt(of.count);
    };
    return std::abs(now.mean - before.mean) >
           standardErrors * std::hypot(errorOf(now), errorOf(before));
}

OddestMetric oddestMetric(const SurveyReading& reading, const Measured& measured) {
    // Compares squares, which saves a root for each metric of each seed.
    OddestMetric oddest;
    for (std::size_t i = 0; i < measured.metrics.size(); ++i) {
        const SurveyedMetric& all = reading.survey.metrics()[i];
        if (reading.metrics[i].varies && all.squares > 0) {
            const double away = measured.metrics[i] - all.mean;
            const double squared = away * away * static_cast<double>(all.count) / all.squares;
            oddest = squared > oddest.deviations ? OddestMetric{i, squared} : oddest;
        }
    }
    return {oddest.metric, std::sqrt(oddest.deviations)};
}

} // namespace seedscope
