#include "tests/netdebug/streams.h"
#include "tests/support/test.h"

namespace seedscope::test {

using protocol::Mode;

class AlignmentTest : public QObject {
    Q_OBJECT

    static Comparison compare(const MadeUpGame& game) {
        Trace trace;
        feed(trace, game.server());
        feed(trace, game.client());
        return comparisonOf(trace, "p1");
    }

    static bool near(std::optional<double> seconds, double expected) {
        return seconds && std::abs(*seconds - expected) < 0.002;
    }

private slots:
    void fitsEachModeInAnyUnit() {
        for (const double unit : {1e-4, 1.0, 1e5}) {
            const MadeUpGame game{[=](int id, double t) { return wander(id, t) * unit; }};
            const Alignment alignment = compare(game).alignment.value();
            QCOMPARE(alignment.clock.basis, ClockBasis::Epoch);
            QVERIFY(near(alignment.lag(Mode::Interpolated), game.lag));
            QVERIFY(near(alignment.lag(Mode::Predicted), -game.lead));
            QCOMPARE(alignment.fit(Mode::Interpolated)->entities, 4);
        }
    }

    void aligningRemovesTheLagFromTheError() {
        const Comparison comparison = compare({});
        QVERIFY(comparison.errors.size() > 45);
        for (const ErrorSample& sample : comparison.errors) {
            QVERIFY(sample.sameInstant.largest > 0.2);
            QVERIFY(sample.lagAligned.largest < 0.01);
        }
    }

    void aWrongEntityShowsAsErrorAndLeavesTheLagAlone() {
        const MadeUpGame game{
            .shown = [](int id, double t) { return wander(id, t) + Vec3{id == 2 ? 1.5 : 0.0, 0}; }};
        const Comparison comparison = compare(game);
        QVERIFY(near(comparison.alignment->lag(Mode::Interpolated), game.lag));
        QVERIFY(std::abs(comparison.errors.back().lagAligned.largest - 1.5) < 0.01);
        QVERIFY(std::abs(comparison.errors.back().lagAligned.mean - 1.5 / 5) < 0.01);
    }

    void motionThatRepeatsGivesTheSmallestLag() {
        const MadeUpGame game{
            [](int id, double t) { return Vec3{id + std::cos(7 * t), std::sin(7 * t)}; }};
        QVERIFY(near(compare(game).alignment->lag(Mode::Interpolated), game.lag));
    }

    void withNoUsableEpochMotionAlignsAndTheLagIsUnknown() {
        for (const std::optional<double> error : {std::optional<double>(), {45.0}, {-3600.0}}) {
            const Comparison comparison = compare({.epochError = error});
            QCOMPARE(comparison.alignment.value().clock.basis, ClockBasis::Motion);
            QVERIFY(!comparison.alignment->lag(Mode::Interpolated));
            QVERIFY(!comparison.errors.empty());
            QVERIFY(comparison.errors.back().lagAligned.largest < 0.01);
        }
    }

    void theQuickestPingOverridesAWrongEpoch() {
        const MadeUpGame game{.epochError = 0.4};
        Trace trace;
        trace.write(feed(trace, game.server()), ClockReading{100, 100.002, 1.001});
        const Trace::Stream client = feed(trace, game.client());
        trace.write(client, ClockReading{100, 100.002, MadeUpGame::clientClockAhead + 1.001});
        trace.write(client, ClockReading{101, 101.5, MadeUpGame::clientClockAhead + 2.001});
        const Alignment alignment = comparisonOf(trace, "p1").alignment.value();
        QCOMPARE(alignment.clock.basis, ClockBasis::Ping);
        QVERIFY(near(alignment.lag(Mode::Interpolated), game.lag));
    }

    void noLagIsMadeUp() {
        const Motion still = [](int id, double) { return Vec3{1.0 * id, 0}; };
        QVERIFY(!compare({still}).alignment.value().lag(Mode::Interpolated));
        QVERIFY(!compare({.truth = still, .epochError = {}}).alignment);
        const Motion unrelated = [](int id, double t) { return wander(id + 7, 2.3 * t); };
        QVERIFY(!compare({.shown = unrelated}).alignment.value().lag(Mode::Interpolated));
    }

    void aFitStandsWhileNothingMoves() {
        const Motion stopping = [](int id, double t) { return wander(id, std::min(t, 4.0)); };
        const MadeUpGame game{.truth = stopping, .seconds = 14};
        QVERIFY(near(compare(game).alignment->lag(Mode::Interpolated), game.lag));
    }

    void aClientIsComparedOnlyWithItsOwnSpace() {
        Trace trace;
        feed(trace, MadeUpGame{.space = "a"}.server());
        feed(trace, MadeUpGame{.space = "a"}.client("inside"));
        feed(trace, MadeUpGame{.space = "b"}.client("outside"));
        QCOMPARE(comparisonOf(trace, "inside").space, "a");
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, comparisonOf(trace, "outside"));
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(alignment_test, seedscope::test::AlignmentTest)
#include "alignment_test.moc"
