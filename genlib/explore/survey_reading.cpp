#include "genlib/explore/survey_reading.h"

#include <cmath>
#include <numeric>

namespace seedscope {
namespace {

constexpr int mostBars = 60;
constexpr int mostCells = 48;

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

/// Those asked for, or else the first that have enough bars to make a picture.
std::array<std::size_t, 2> axesOf(const SurveyReading& reading) {
    constexpr int enoughBars = 16;
    std::vector<std::size_t> best(reading.metrics.size());
    std::iota(best.begin(), best.end(), 0);
    std::ranges::stable_sort(best, std::greater(), [&](std::size_t index) {
        const MetricReading& metric = reading.metrics[index];
        return metric.varies ? std::min(metric.histogram.x.size(), enoughBars) : 0;
    });
    const std::size_t across = reading.survey.indexOf(reading.query.axes[0]).value_or(best[0]);
    std::erase(best, across);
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

void sortRows(SurveyReading& reading) {
    const SurveyQuery& query = reading.query;
    const std::optional<std::size_t> metric = reading.survey.indexOf(query.sort);
    if (!metric && query.sort != SurveyQuery::byOddness) {
        if (query.descending) {
            std::ranges::reverse(reading.rows);
        }
        return;
    }
    std::vector<std::pair<double, std::uint32_t>> keyed;
    keyed.reserve(reading.rows.size());
    for (const std::uint32_t row : reading.rows) {
        const Measured measured = reading.survey.at(row);
        double key = std::numeric_limits<double>::infinity();
        if (!measured.metrics.empty()) {
            key = metric ? measured.metrics[*metric] : oddestMetric(reading, measured).deviations;
            key = query.descending ? -key : key;
        }
        keyed.emplace_back(key, row);
    }
    std::ranges::stable_sort(keyed, {}, [](const auto& entry) { return entry.first; });
    std::ranges::transform(keyed, reading.rows.begin(),
                           [](const auto& entry) { return entry.second; });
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
