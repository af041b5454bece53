#include "genlib/explore/survey_reading.h"
#include "tests/support/test.h"
#include "widgets/plots/metric_text.h"

#include <rapidcheck.h>

using namespace seedscope;
using namespace seedscope::test;

/// The store and its readings, on rows that the tests make up.
class SurveyTest : public QObject {
    Q_OBJECT

    using Rows = std::vector<std::uint32_t>;

    Generator generator_{.metrics = {{.key = "rooms", .whole = true},
                                     {.key = "share", .unit = shareUnit},
                                     {.key = "same", .whole = true}}};

    /// A row with a negative count has failed.
    [[nodiscard]] Survey surveyOf(const std::vector<std::pair<double, double>>& rows) const {
        Survey survey{Recipe(generator_)};
        for (const auto& [rooms, share] : rows) {
            SweepRow row{survey.size() + 1, std::vector{rooms, share, 7.0}};
            if (rooms < 0) {
                row.metrics = unmet("only {} fit", -rooms);
            }
            survey.add(row);
        }
        return survey;
    }

private slots:
    void aCopyKeepsItsRowsWhileTheSurveyGrows() {
        Survey survey(Recipe(generator_), 100);
        std::vector<Survey> copies;
        for (int i = 0; i < 3000; ++i) {
            survey.add({survey.size() + 100, std::vector<double>{1.0 * i, 0.5, 7}});
            if (i % 512 == 511) {
                copies.push_back(survey);
            }
        }
        for (std::size_t i = 0; i < copies.size(); ++i) {
            const std::size_t last = 512 * i + 511;
            QCOMPARE(copies[i].size(), last + 1);
            QCOMPARE(copies[i].at(last).seed, last + 100);
            QCOMPARE(copies[i].at(last).metrics[0], static_cast<double>(last));
        }
        QCOMPARE(survey.metrics()[0].mean, 1499.5);
        QCOMPARE(survey.metrics()[0].span, (Range{0, 2999}));
    }

    void failuresThatDifferOnlyInNumbersAreOneGroup() {
        const Survey survey = surveyOf({{4, 0}, {-3, 0}, {6, 0}, {-12, 0}});
        QCOMPARE(survey.failed(), 2U);
        QVERIFY(survey.at(1).metrics.empty());
        QCOMPARE(survey.reasonAt(3), "only 12 fit");
        QCOMPARE(survey.reasonAt(2), "");
        QCOMPARE(survey.failures().size(), 1U);
        QCOMPARE(survey.failures()[0].first, 2U);
        QCOMPARE(survey.metrics()[0].mean, 5.0);
    }

    void everyValueLiesInTheRangeOfItsBin() {
        QVERIFY(rc::check([](bool whole) {
            const double unit = whole ? 1 : std::pow(10, *rc::gen::inRange(0, 6));
            auto steps = *rc::gen::nonEmpty(
                rc::gen::container<std::vector<int>>(rc::gen::inRange(-300, 3000)));
            const auto [least, most] = std::ranges::minmax(steps);
            const Binning bins({least / unit, most / unit}, whole, 60);
            RC_ASSERT(bins.size() <= 62);
            for (const int step : steps) {
                RC_ASSERT(isInBins(step / unit, bins.rangeOf(bins.indexOf(step / unit)), whole));
            }
        }));
    }

    void aCountHasABarForEachNumber() {
        const Binning bins({7, 14}, true, 60);
        QCOMPARE(bins.size(), 8);
        QCOMPARE(bins.rangeOf(2), (Range{9, 9}));
        QCOMPARE(bins.placeOf(Range{8.5, 10}), (Range{0.25, 0.5}));
        QVERIFY(std::isinf(bins.rangeOf(8).most));
    }

    void equalsStayInOrderOfSeedAndFailuresComeLast() {
        const Survey survey = surveyOf({{5, 0}, {-1, 0}, {9, 0}, {5, 0}, {2, 0}});
        QCOMPARE(readSurvey(survey, {}, {.sort = "rooms"}).rows, (Rows{4, 0, 3, 2, 1}));
        QCOMPARE(readSurvey(survey, {}, {.sort = "rooms", .descending = true}).rows,
                 (Rows{2, 0, 3, 4, 1}));
        QCOMPARE(readSurvey(survey, {}, {.descending = true}).rows, (Rows{4, 3, 2, 1, 0}));
        QCOMPARE(readSurvey(survey, {}, {.onlyFailed = true}).rows, Rows{1});
    }

    void theOddestSeedIsOddForItsMetricsSpread() {
        const Survey survey =
            surveyOf({{100, 0.5}, {200, 0.5}, {300, 0.5}, {200, 0.51}, {200, 0.5}});
        const SurveyReading reading = readSurvey(survey, {}, {.sort = "*", .descending = true});
        QCOMPARE(reading.rows.front(), 3U);
        QCOMPARE(oddestMetric(reading, survey.at(3)).metric, 1U);
    }

    void metricsTakeTurnsAmongTheOutliers() {
        std::vector<std::pair<double, double>> rows(200, {10, 0.5});
        rows[0].first = 100;
        rows[1].first = 99;
        for (int i = 2; i < 8; ++i) {
            rows[i].second = 0.9;
        }
        Rows first = readSurvey(surveyOf(rows), {}, {.sort = "*", .descending = true}).rows;
        first.resize(4);
        QCOMPARE(first, (Rows{0, 2, 1, 3}));
    }

    void brushAndSearchBothNarrowTheRowsButNotTheBars() {
        const Survey survey = surveyOf({{1, 0.1}, {2, 0.2}, {2, 0.3}, {3, 0.25}, {-1, 0}});
        const SurveyReading reading =
            readSurvey(survey, {}, {.brush = {{"share", {0.2, 0.3}}}, .search = "rooms < 3"});
        QCOMPARE(reading.rows, Rows{1});
        QCOMPARE(reading.rates->matches(), 3U);
        const HistogramBin& two = reading.metrics[0].histogram.at(1);
        QCOMPARE(std::tuple(two.seeds, two.chosen, two.example), std::tuple(2U, 1U, 1U));
        QVERIFY(!reading.metrics[2].varies);
    }

    void anotherGeneratorIsComparedByTheMetricsOfTheSameName() {
        const Generator other{.metrics = {{.key = "lakes"}, {.key = "rooms"}}};
        Survey compared{Recipe(other)};
        compared.add({1, std::vector{99.0, 6.0}});
        const SurveyReading reading = readSurvey(surveyOf({{4, 0.1}, {5, 0.2}}), compared, {});
        QCOMPARE(reading.metrics[0].span, (Range{4, 6}));
        QCOMPARE(reading.metrics[0].histogram.at(2).compared, 1U);
        QVERIFY(!reading.metrics[1].compared);
    }

    void aShiftWithinChanceIsNone() {
        const Survey before = surveyOf({{1, 0.10}, {9, 0.11}, {5, 0.12}});
        const SurveyReading reading =
            readSurvey(surveyOf({{2, 0.20}, {9, 0.21}, {7, 0.22}}), before, {});
        QVERIFY(!hasMoved(reading, 0));
        QVERIFY(hasMoved(reading, 1));
        QVERIFY(!hasMoved(reading, 2));
    }

    void seedsAreACountOrARange() {
        QCOMPARE(must(parseSurveyRange(" 10,000 ")), (SeedRange{1, 10000}));
        QCOMPARE(must(parseSurveyRange("0 .. 1,000,000")), (SeedRange{0, 1000000}));
        VERIFY_CONTAINS(messageOf(parseSurveyRange("0")), "no number of seeds");
        VERIFY_CONTAINS(messageOf(parseSurveyRange("many")), "no number of seeds");
        VERIFY_CONTAINS(messageOf(parseSurveyRange("9..1")), "backwards");
        VERIFY_CONTAINS(messageOf(parseSurveyRange("0..18446744073709551615")),
                        "at most 2 million");
    }

    void aRareSeedIsNeverRoundedAway() {
        QCOMPARE(shareText(1, 1'000'000), "0.0001%");
        QCOMPARE(shareText(999'999, 1'000'000), ">99.9%");
        QCOMPARE(shareText(10, 10), "100%");
        QCOMPARE(rangeText(generator_.metrics[1], {0.3, 0.35}), "30% to 35%");
    }
};

SEEDSCOPE_TEST(survey_test, SurveyTest)
#include "survey_test.moc"
