#include "netdebug/capture/export.h"
#include "netdebug/capture/recorder.h"
#include "tests/capture/comparing.h"
#include "tests/capture/random_stream.h"
#include "tests/netdebug/streams.h"
#include "tests/support/test.h"

namespace seedscope::test {

class RecorderTest : public QObject {
    Q_OBJECT

private slots:
    void theFileStaysWithinItsBudgetAndKeepsWhatHolds() {
        constexpr std::uint64_t budget = RecorderOptions::smallestBudget;
        const std::string sent = helloLine("client", "p1", ",\"run\":\"a\"") +
                                 messageLine("draw", 0, ",'channel':'once','lines':[[[1,2]]]") +
                                 frameLine(0, "{\"id\":99,\"p\":[1,2],\"kind\":\"early\"}") +
                                 randomStream(1, 3000) + frameLine(60, "{\"id\":99,\"p\":[1,2]}");
        const Scratch scratch;
        const auto file = scratch.path("run.seedcap");
        Trace live(0);
        const auto recorder = must(Recorder::start(live, {file, budget}));
        protocol::StreamReader reader;
        Trace::Stream stream;
        for (protocol::Line& line : reader.read(sent)) {
            const bool look = line.number % 200 == 0;
            live.write(stream, std::move(line));
            if (look) {
                must(recorder->flush());
                QVERIFY(file_size(file) <= budget);
            }
        }
        live.close(stream);
        must(recorder->finish());
        live.refresh();
        QVERIFY(file_size(file) <= budget && file_size(file) > budget / 2);
        QCOMPARE(recorder->status().bytes, file_size(file));

        const TimeSpan dropped = peerCalled(live, "p1").dropped;
        QVERIFY(dropped.from == 0 && dropped.to > 10 && dropped.to < 39);
        Trace whole;
        feed(whole, sent);
        whole.closeAll();
        QVERIFY(must(exportStreams(file, scratch.path(""))).at(0).startDropped);
        const auto reopened = opened(file);
        const auto exported = opened(scratch.path("p1.jsonl"));
        QCOMPARE(peerCalled(*reopened, "p1").dropped.to, dropped.to);
        QCOMPARE(peerCalled(*reopened, "p1").lines, peerCalled(whole, "p1").lines);
        QCOMPARE(peerCalled(*exported, "p1").problemCount, 0);
        const double from = dropped.to + 1;
        const std::string expected = described(peerCalled(whole, "p1"), from);
        QVERIFY(expected.find("early") != std::string::npos &&
                expected.find("once") != std::string::npos);
        for (const Trace* trace : {&live, reopened.get(), exported.get()}) {
            VERIFY_NO(differenceOfTexts(expected, described(peerCalled(*trace, "p1"), from)));
        }
    }

    void aCopyIsWholeAndTheRecordingGoesOn() {
        const Scratch scratch;
        Trace trace;
        const auto recorder = must(Recorder::start(trace, {}));
        feed(trace, MadeUpGame().server());
        must(recorder->saveCopy(scratch.write("copy.seedcap", "old")));
        feed(trace, MadeUpGame().client());
        QCOMPARE(opened(scratch.path("copy.seedcap"))->peers().size(), 1U);
        must(recorder->saveCopy(scratch.path("copy.seedcap")));
        VERIFY_NO(
            differenceOfTexts(described(peerCalled(trace, "p1")),
                              described(peerCalled(*opened(scratch.path("copy.seedcap")), "p1"))));
        QCOMPARE(QDir(scratch.folder()).entryList(QDir::Files | QDir::Hidden).size(), 1);
    }

    void readingsProblemsAndRestartsAreKept() {
        const Scratch scratch;
        Trace trace;
        const auto recorder = must(Recorder::start(trace, {scratch.path("run.seedcap")}));
        Trace::Stream stream =
            feed(trace, helloLine("client", "p1") + frameLine(5, "") + "\noops\n");
        trace.write(stream, ClockReading{1.8e9 + 0.1, 1.8e9 + 0.2, 5.5});
        trace.close(stream);
        feed(trace, helloLine("client", "p1") + frameLine(0, ""));
        must(recorder->finish());
        const auto file = opened(scratch.path("run.seedcap"));
        const Peer& first = peerCalled(*file, "p1");
        QVERIFY(first.clock.at(0).answered == 1.8e9 + 0.2 && first.readings.at(0).t == 5.5);
        QVERIFY(first.lines == 3 && first.problemCount == 1 && first.problems.at(0).line == 4);
        VERIFY_CONTAINS(first.problems[0].cause.c_str(), "oops");
        QVERIFY(first.successor == peerCalled(*file, "p1 (2)").id);
        QCOMPARE(peerCalled(*file, "p1 (2)").restarts, 1);
    }

    void aQuietCrowdIsNotStoredAgainWithEachChunk() {
        std::string crowd = "{\"id\":0,\"p\":[0,0]}";
        for (int id = 1; id < 1000; ++id) {
            crowd += fmt::format(",{{\"id\":{},\"p\":[{},{}]}}", id, std::sin(id), std::cos(id));
        }
        const auto sizeOf = [&](int chunks) {
            std::string sent;
            for (int chunk = 0; chunk < chunks; ++chunk) {
                sent += helloLine("server", "s") + frameLine(chunk, crowd);
            }
            const Scratch scratch;
            return file_size(scratch.record(sent));
        };
        QVERIFY(sizeOf(50) < 2 * sizeOf(1));
    }

    void anOldFileStaysUntilSomethingIsSaved() {
        const Scratch scratch;
        Trace trace;
        const auto recorder = must(Recorder::start(trace, {scratch.write("run.seedcap", "old")}));
        feed(trace, helloLine("client", "p1"));
        must(recorder->flush());
        QCOMPARE(scratch.read("run.seedcap"), "old");
        feed(trace, MadeUpGame().server());
        must(recorder->flush());
        QCOMPARE(opened(scratch.path("run.seedcap"))->peers().size(), 2U);
    }

    void budgetsAreReadInTheUsualSpellings() {
        QCOMPARE(must(parseBudget("500M")), 500'000'000U);
        QCOMPARE(must(parseBudget(" 1.5 GiB")), 1'610'612'736U);
        QCOMPARE(must(parseBudget("200000")), 200'000U);
        VERIFY_CONTAINS(messageOf(parseBudget("1k")), "at least 128KiB");
        for (const char* text : {"", "M", "-1G", "2 miles", "1i"}) {
            VERIFY_CONTAINS(messageOf(parseBudget(text)), "is not a size");
        }
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(recorder_test, seedscope::test::RecorderTest)
#include "recorder_test.moc"
