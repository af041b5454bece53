#include "tests/diagnosis/scoring.h"
#include "tests/netdebug/streams.h"
#include "tests/support/test.h"

#include <set>

namespace seedscope::test {

class MonitorTest : public QObject {
    Q_OBJECT

    static Report reportOn(const MadeUpGame& game, const Rules& rules = {}) {
        const std::vector<family::Stream> streams{{"server", game.server()}, {"p1", game.client()}};
        return diagnose(*traceOf(streams), rules);
    }

    static Finding only(const Report& report) {
        if (report.findings.size() != 1) {
            for (const Finding& finding : report.findings) {
                qWarning("%s", finding.summary.c_str());
            }
            throw std::runtime_error(fmt::format("{} findings", report.findings.size()));
        }
        return report.findings.front();
    }

    /// Shows one entity elsewhere from that time on.
    static Motion displaced(int wrong, double from) {
        return [=](int id, double t) {
            return wander(id, t) + Vec3{id == wrong && t > from ? 2.0 : 0, 0};
        };
    }

    static Vec3 straight(int id, double t) { return {3 * t, 2.0 * id}; }

private slots:
    void saysWhatWhereAndFromWhenInAnyUnit() {
        for (const double unit : {1e-3, 1.0, 1e4}) {
            const auto shown = [=](int id, double t) {
                const Vec3 gained =
                    id == 3 && t > 4.2 ? (wander(id, t) - wander(id, 4.2)) * 0.1 : Vec3{};
                return (wander(id, t) + gained) * unit;
            };
            const Finding finding =
                only(reportOn({.truth = [=](int id, double t) { return wander(id, t) * unit; },
                               .shown = shown,
                               .seconds = 15,
                               .size = unit}));
            QCOMPARE(finding.summary, "p1 moves rat 3 10% faster than the server does");
            QVERIFY(std::abs(*finding.value - 1.1) < 0.01);
            QVERIFY(std::abs(finding.from - 4.2) < 0.5 && finding.to > 14);
        }
    }

    void aStraightLineIsNotGuessedAt() {
        const Report healthy = reportOn({.truth = straight, .seconds = 10});
        QVERIFY(healthy.findings.empty());
        VERIFY_CONTAINS(healthy.notes.at(0).c_str(), "cannot tell lag from offset");

        const Motion allBehind = [](int id, double t) {
            return straight(id, t) - Vec3{id > 0 ? 5.0 : 0, 0};
        };
        const Motion oneBehind = [](int id, double t) {
            return straight(id, t) - Vec3{id == 2 ? 3.0 : 0, 0};
        };
        for (const Motion& shown : {allBehind, oneBehind}) {
            const Finding finding =
                only(reportOn({.truth = straight, .shown = shown, .seconds = 10}));
            QCOMPARE(finding.cause, Cause::Unexplained);
            VERIFY_CONTAINS(finding.summary.c_str(), "too straight to tell lag from offset");
        }

        const Motion beside = [](int id, double t) {
            return straight(id, t) + Vec3{0, id == 2 ? 0.8 : 0};
        };
        QCOMPARE(only(reportOn({.truth = straight, .shown = beside, .seconds = 10})).cause,
                 Cause::Offset);
    }

    void anErrorThatStaysForMinutesIsStillTheOneLostUpdate() {
        const Finding finding = only(reportOn({.shown = displaced(2, 20), .seconds = 150}));
        QCOMPARE(finding.cause, Cause::LostUpdate);
        QVERIFY(std::abs(finding.from - 20) < 0.3 && finding.to > 149);
    }

    void findsOneWrongEntityInACrowd() {
        const Finding finding =
            only(reportOn({.shown = displaced(417, 3), .entities = 600, .seconds = 7}));
        QCOMPARE(finding.cause, Cause::LostUpdate);
        QVERIFY(finding.entities.size() == 1 && finding.entities[0].key == 417);
    }

    void aWorldThatStandsStillIsComparedWithoutClocks() {
        const Motion still = [](int id, double) { return Vec3{5.0 * id, 0}; };
        const Motion shown = [](int id, double) { return Vec3{5.0 * id, id == 1 ? 1.0 : 0}; };
        QCOMPARE(only(reportOn({.truth = still, .shown = shown, .epochError = {}})).cause,
                 Cause::Offset);
    }

    void aFlipIsSuggestedAndTheErrorStaysAsSent() {
        const MadeUpGame game{
            .shown = [](int id, double t) { return Vec3{wander(id, t).x, 20 - wander(id, t).y}; },
            .seconds = 10};
        VERIFY_CONTAINS(only(reportOn(game)).summary.c_str(), "flipped: y = −y + 20");
        Trace trace;
        feed(trace, game.server());
        feed(trace, game.client());
        QVERIFY(comparisonOf(trace, "p1").errors.back().lagAligned.mean > 5);
    }

    void aWrongEpochIsNoExcessLag() {
        const Report report = reportOn({.seconds = 10, .epochError = 0.9});
        QVERIFY(report.findings.empty());
        VERIFY_CONTAINS(report.notes.at(0).c_str(), "The epoch of p1");
        QCOMPARE(only(reportOn({.seconds = 10, .lag = 1.3})).cause, Cause::ExcessLag);
    }

    void aFindingKeepsItsNumberWhileItGrows() {
        const MadeUpGame game{.shown = displaced(2, 2), .seconds = 12};
        Trace trace;
        feed(trace, game.server());
        Trace::Stream stream;
        Monitor monitor;
        std::set<int> numbers;
        std::set<double> ends;
        for (protocol::Line& line : protocol::StreamReader().read(game.client())) {
            trace.write(stream, std::move(line));
            while (monitor.update(trace)) {
            }
            for (const Finding& finding : monitor.findings()) {
                numbers.insert(finding.number);
                ends.insert(finding.to);
            }
        }
        QCOMPARE(numbers.size(), 1U);
        QVERIFY(ends.size() > 3 && *ends.begin() < 6);
    }

    void aHitIsSetBesideItsVerdict() {
        const MadeUpGame game;
        const std::string hit = ",'id':'h','by':0,'target':2";
        const std::vector<family::Stream> streams{
            {"server",
             game.server() + messageLine("hit", 4.05, hit + ",'accepted':false,'rewound_to':4")},
            {"p1", game.client() + messageLine("hit", 4 + MadeUpGame::clientClockAhead, hit)}};
        const auto trace = traceOf(streams);
        const HitReview review = comparisonOf(*trace, "p1").hits.at(0);
        QVERIFY(std::abs(*review.sawTime - (4 - game.lag)) < 0.003);
        QVERIFY(distance(*review.sawTarget, wander(2, 4 - game.lag)) < 0.01);
        QVERIFY(distance(*review.judgedTarget, wander(2, 4)) < 0.01);
        QCOMPARE(review.accepted, false);
        QVERIFY(std::abs(*only(diagnose(*trace)).value - game.lag) < 0.003);
    }

    void aFreezeThatNeverEndsIsOneStall() {
        const Motion frozen = [](int id, double t) {
            return wander(id, std::min(t, id == 0 ? 4.05 : 3.85));
        };
        const Finding finding = only(reportOn({.shown = frozen, .seconds = 20}));
        QCOMPARE(finding.cause, Cause::Stall);
        QVERIFY(std::abs(*finding.value - 16) < 0.1);
    }

    void anOffsetOfEveryEntityLeavesTheLagAlone() {
        const MadeUpGame game{
            .shown = [](int id, double t) { return wander(id, t) + Vec3{0.7, 0}; }, .seconds = 12};
        const Report report = reportOn(game);
        QCOMPARE(only(report).cause, Cause::Offset);
        QCOMPARE(only(report).entities.size(), 5U);
        QVERIFY(std::abs(*report.peers[1].lag(protocol::Mode::Interpolated) - game.lag) < 0.01);
    }

    void aClientThatMatchesNothingDoesNotPass() {
        const Motion unrelated = [](int id, double t) { return wander(id + 7, 2.3 * t); };
        const Report report = reportOn({.shown = unrelated, .seconds = 12, .epochError = {}});
        QVERIFY(!report.findings.empty());
        VERIFY_CONTAINS(report.notes.at(0).c_str(), "No motion of p1's matches");
    }

    void ofTwoServersAClientIsComparedWithItsOwn() {
        const MadeUpGame other{[](int id, double t) { return wander(id + 7, t); }};
        const std::vector<family::Stream> streams{{"a", MadeUpGame{}.server()},
                                                  {"b", other.server()},
                                                  {"p1", MadeUpGame{}.client()},
                                                  {"p2", other.client("p2")}};
        const Report report = diagnose(*traceOf(streams));
        QVERIFY(report.findings.empty());
        QVERIFY(report.peers[2].seconds > 5 && report.peers[3].seconds > 5);
    }

    void stepsOnAGridAreNoStalls() {
        const Motion steps = [](int id, double t) {
            const Vec3 place = wander(id, std::floor(t * 2) / 2);
            return Vec3{std::round(place.x), std::round(place.y)};
        };
        QVERIFY(reportOn({.truth = steps, .seconds = 15}).findings.empty());
    }

    void aServerThatStallsAloneIsNamed() {
        std::string text = helloLine("server", "s");
        for (int tick = 0; tick < 100; ++tick) {
            text += frameLine(tick / 20.0 + (tick > 50 ? 0.6 : 0),
                              fmt::format("{{\"id\":1,\"p\":[{},0]}}", tick));
        }
        const std::vector<family::Stream> streams{{"s", text}};
        QCOMPARE(only(diagnose(*traceOf(streams))).summary,
                 "s stopped ticking for 0.65 s at 2.5 s");
    }

    void rulesIgnoreKindsAndAcceptOnlyWhatIsKnown() {
        const MadeUpGame game{.shown = displaced(2, 3), .seconds = 8};
        const auto under = [&](const char* text) {
            return reportOn(game, must(Rules::parse(text)));
        };
        QVERIFY(!under("[ignore]\nkinds = bat, RAT").comparedAnything());
        QCOMPARE(under("[accept lost-update]\npeer = P1\nkind = rat\nup_to = 2.1").accepted.size(),
                 1U);
        for (const char* other :
             {"[accept lost-update]\nup_to = 1.5", "[accept offset]",
              "[accept lost-update]\npeer = p2", "[accept lost-update]\nentity = 3"}) {
            const Report report = under(other);
            QCOMPARE(only(report).cause, Cause::LostUpdate);
            VERIFY_CONTAINS(report.notes.at(0).c_str(), "line 1, which accepts");
        }
    }

    void badRulesNameTheLine() {
        VERIFY_CONTAINS(messageOf(Rules::parse("\n[accept gohst]")),
                        "line 2: unknown cause 'gohst'. Did you mean 'ghost'");
        VERIFY_CONTAINS(messageOf(Rules::parse("[ignore]\nknids = a")), "line 2: unknown setting");
        VERIFY_CONTAINS(messageOf(Rules::parse("[accept ghost]\nkind =")), "line 2");
        VERIFY_CONTAINS(messageOf(Rules::parse("[accept ghost]\nup_to = nan")), "must be a number");
        VERIFY_CONTAINS(messageOf(Rules::parse("[accept speed-mismatch]\nup_to = 0.1")), "ratio");
        VERIFY_CONTAINS(messageOf(Rules::parse("[skip]")), "[ignore] or [accept CAUSE]");
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(monitor_test, seedscope::test::MonitorTest)
#include "monitor_test.moc"
