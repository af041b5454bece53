#include "genlib/explore/goal.h"
#include "genlib/explore/study.h"
#include "genlib/explore/tune.h"
#include "tests/support/test.h"

using namespace seedscope;
using namespace seedscope::test;

namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

/// Its answers are known: `length` is `size` plus up to 10, and `twist` is `bend` less a hundredth
/// of `size`, plus up to 0.1. Sizes above 90 fail.
Result<Runner> prepareToy(Inputs& inputs) {
    return [size = inputs.integer("size"),
            bend = inputs.real("bend")](Seed seed, const RunOptions&) -> Result<Artifact> {
        if (size > 90) {
            return unmet("too large");
        }
        Random random(seed, "toy");
        return Artifact{
            .metrics = {size + 10 * random.unit(), bend - size / 100.0 + random.unit() / 10}};
    };
}

const Generator toy{.name = "toy",
                    .params = {{"idle", "", "", IntegerParam{5, {0, 10}}},
                               {"size", "", "", IntegerParam{50, {0, 100}}},
                               {"bend", "", "", RealParam{0.5, {0, 1}}}},
                    .metrics = {{"length"}, {"twist"}},
                    .prepare = prepareToy};

Tuning tuned(const Aim& aim, int threads = 2) {
    AssetCache assets;
    const Recipe recipe(toy);
    return must(tune(recipe, aim, knobsOf(recipe, assets), {assets, threads}));
}

std::int64_t sizeOf(const Tuning& tuning) {
    return std::get<std::int64_t>(tuning.recipe.values.at("size"));
}

} // namespace

class TuneTest : public QObject {
    Q_OBJECT

private slots:
    void movesNoFurtherThanItHasTo() {
        const Tuning tuning = tuned({{{"length", {-endless, 30}}}});
        QCOMPARE(tuning.before.share, 0);
        QVERIFY(tuning.after.met);
        QCOMPARE(sizeOf(tuning), 20);
        QCOMPARE(tuning.changes.size(), 1U);
    }

    void meetsTargetsThatShareAParameter() {
        const Tuning tuning = tuned({{{"length", {70, 82}}, {"twist", {0.1, 0.22}}}});
        QVERIFY(tuning.after.share >= 0.95);
        QCOMPARE(tuning.changes.size(), 2U);
    }

    void aSingleValueIsAMean() {
        const Tuning tuning = tuned({.means = {{"length", 38}}});
        QCOMPARE(sizeOf(tuning), 33);
        QVERIFY(tuning.after.met);
    }

    void anAimOutOfReachGivesTheNearestThatWorks() {
        const Tuning tuning = tuned({{{"length", {96, endless}}}});
        QVERIFY(!tuning.after.met);
        QCOMPARE(sizeOf(tuning), 90);
        QCOMPARE(tuning.after.failed, 0);
    }

    void aNamedKnobMayLeaveItsSlider() {
        AssetCache assets;
        Generator narrow = toy;
        std::get<IntegerParam>(narrow.params[1].type).usual = Range{48, 52};
        const Recipe recipe(narrow);
        const Aim aim{.means = {{"length", 85}}};
        const Knob named = must(findKnob(recipe, assets, "size"));
        QCOMPARE(sizeOf(must(tune(recipe, aim, {&named, 1}, {assets}))), 80);
        QCOMPARE(sizeOf(must(tune(recipe, aim, knobsOf(recipe, assets), {assets}))), 52);
    }

    void leavesARecipeThatMeetsItAlone() {
        QVERIFY(tuned({{{"length", {0, 70}}}}).changes.empty());
    }

    void threadsDoNotChangeTheAnswer() {
        const Aim aim{{{"length", {20, 29}}, {"twist", {0.5, 0.59}}}};
        QVERIFY(tuned(aim, 1).recipe == tuned(aim, 5).recipe);
    }

    void stopsWhenAsked() {
        AssetCache assets;
        const Recipe recipe(toy);
        const std::stop_source stop;
        const auto outcome = tune(recipe, {{{"length", {0, 10}}}}, knobsOf(recipe, assets),
                                  {assets, 2, stop.get_token()}, [&stop](const TuneProgress&) {
                                      stop.request_stop();
                                      return true;
                                  });
        QVERIFY(!outcome && outcome.error().kind == Failure::Cancelled);
    }

    void anObserverMaySettleForTheBestSoFar() {
        AssetCache assets;
        const Recipe recipe(toy);
        const Tuning tuning = must(tune(recipe, {{{"length", {0, 10}}}}, knobsOf(recipe, assets),
                                        {assets}, [](const TuneProgress&) { return false; }));
        QVERIFY(!tuning.after.met);
        QVERIFY(sizeOf(tuning) > 10 && sizeOf(tuning) < 50);
    }

    void goalsThatExcludeEachOtherAreRefused() {
        Aim aim{{{"length", {0, 10}}}};
        must(aim.require({{"length", {5, 20}}}));
        VERIFY_CONTAINS(messageOf(aim.require({{"length", {11, 20}}})), "both 5..10 and 11..20");
    }

    void aStudyFindsWhatMovesAMetric() {
        AssetCache assets;
        const Recipe recipe(toy);
        const auto responseTo = [&](const char* key) {
            return must(study(recipe, must(findKnob(recipe, assets, key)), {}, {assets, 2}));
        };
        const Response size = responseTo("size");
        QCOMPARE(size.settings.back().failed, size.seeds);
        QCOMPARE(influenceOf(size, 0).trend, Influence::Trend::Rises);
        QVERIFY(std::abs(influenceOf(size, 0).reach() - 75) < 1e-9);
        QCOMPARE(influenceOf(size, 1).trend, Influence::Trend::Falls);
        QCOMPARE(influenceOf(responseTo("bend"), 0).trend, Influence::Trend::None);
        const Spread spread = size.settings.front().metrics.front();
        QVERIFY(spread.low < 2 && spread.lowerQuartile < spread.upperQuartile && spread.high > 8);
    }
};

SEEDSCOPE_TEST(tune_test, TuneTest)

#include "tune_test.moc"
