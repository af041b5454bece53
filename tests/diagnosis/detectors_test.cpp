#include "tests/diagnosis/scoring.h"
#include "tests/support/test.h"

namespace seedscope::test {

/// A quick sample of what `confusion-table` measures on thousands of games.
class DetectorsTest : public QObject {
    Q_OBJECT

    static QStringList describe(const std::vector<Finding>& findings) {
        QStringList lines;
        for (const Finding& finding : findings) {
            lines << QString::fromStdString(
                fmt::format("{} from {} to {}", finding.summary, finding.from, finding.to));
        }
        return lines;
    }

    /// Each line with the number of its stream, as if all streams had ended at one moment.
    static auto inOrderOfArrival(const family::Game& game) {
        std::multimap<double, std::pair<std::size_t, protocol::Line>> arrivals;
        for (std::size_t i = 0; i < game.streams.size(); ++i) {
            std::vector<protocol::Line> lines = protocol::StreamReader().read(game.streams[i].text);
            std::vector<double> times;
            for (const protocol::Line& line : lines) {
                const auto* timed = std::get_if<protocol::Timed>(&*line.message);
                times.push_back(std::max(timed != nullptr ? timed->t : -never,
                                         times.empty() ? -never : times.back()));
            }
            for (std::size_t j = 0; j < lines.size(); ++j) {
                arrivals.emplace(times[j] - times.back(), std::pair{i, std::move(lines[j])});
            }
        }
        return arrivals;
    }

private slots:
    void namesEveryCauseAndLeavesHealthyGamesAlone() {
        std::map<std::string, int> named;
        int faults = 0;
        int misses = 0;
        for (std::uint64_t seed = 0; seed < 200; ++seed) {
            const Score result = score(family::Part::Tuning, seed);
            if (result.outcomes.empty()) {
                QCOMPARE(describe(result.extras), QStringList());
            }
            for (const Score::Outcome& outcome : result.outcomes) {
                ++faults;
                ++(outcome.named() ? named[outcome.fault.cause] : misses);
            }
        }
        QCOMPARE(named.size(), family::causes.size());
        QVERIFY2(misses * 20 <= faults, qPrintable(QString("%1 of %2").arg(misses).arg(faults)));
    }

    void everyFindingHasWhatAUserNeeds() {
        int seen = 0;
        for (std::uint64_t seed = 0; seed < 40; ++seed) {
            const family::Game game = family::makeGame(family::Part::Tuning, seed);
            for (const Finding& finding : diagnose(*traceOf(game.streams)).findings) {
                ++seen;
                QVERIFY(finding.summary.starts_with(finding.peerName + ' '));
                QCOMPARE(finding.value.has_value(), finding.cause != Cause::WorldMismatch);
                QVERIFY(finding.from <= finding.to);
                QVERIFY((Interval{finding.from - 1, finding.to + 1}.holds(finding.evidence.t)));
                QVERIFY(finding.entities.empty() || finding.evidence.entity);
                for (const Evidence::Series& series : finding.evidence.chart) {
                    QVERIFY(!series.times.empty() && series.times.size() == series.values.size());
                }
            }
        }
        QVERIFY(seen > 30);
    }

    void aGrowingTraceEndsWithTheCausesOfTheWholeOne() {
        for (std::uint64_t seed = 0; seed < 40; ++seed) {
            const family::Game game = family::makeGame(family::Part::Tuning, seed);
            Trace trace;
            Monitor monitor;
            std::vector<Trace::Stream> streams(game.streams.size());
            int count = 0;
            for (auto& [t, arrival] : inOrderOfArrival(game)) {
                trace.write(streams[arrival.first], std::move(arrival.second));
                const bool due = ++count % 50 == 0;
                while (due && monitor.update(trace)) {
                }
            }
            for (Trace::Stream& stream : streams) {
                trace.close(stream);
            }
            while (monitor.update(trace)) {
            }
            const auto causesOf = [&](const std::vector<Finding>& findings) {
                QStringList causes;
                for (const Finding& finding : findings) {
                    causes << QString::fromStdString(fmt::format(
                        "{}: {} {}", seed, finding.peerName, infoOf(finding.cause).name));
                }
                causes.sort();
                return causes;
            };
            QCOMPARE(causesOf(monitor.findings()).join(", "),
                     causesOf(diagnose(trace).findings).join(", "));
            QCOMPARE(monitor.progress(), 1.0);
        }
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(detectors_test, seedscope::test::DetectorsTest)
#include "detectors_test.moc"
