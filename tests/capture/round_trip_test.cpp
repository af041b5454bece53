#include "genlib/core/text.h"
#include "netdebug/capture/export.h"
#include "netdebug/capture/recorder.h"
#include "tests/capture/comparing.h"
#include "tests/capture/random_stream.h"
#include "tests/netdebug/streams.h"
#include "tests/support/test.h"

#include <random>

namespace seedscope::test {

class RoundTripTest : public QObject {
    Q_OBJECT

    static constexpr int seeds = 12;

private slots:
    void everyLineComesBackAsItWasSent() {
        for (int seed = 0; seed < seeds; ++seed) {
            const Scratch scratch;
            const std::string sent = randomStream(seed, 400);
            must(exportStreams(scratch.record(sent), scratch.path("")));
            VERIFY_NO(differenceOfStreams(sent, scratch.read("p1.jsonl")));
        }
    }

    void aTraceReadsTheSameInMemoryWhileRecordedAndFromItsFile() {
        for (int seed = 0; seed < seeds; ++seed) {
            const std::string sent = randomStream(seed, 300);
            Trace inMemory;
            feed(inMemory, sent);
            const std::string expected = described(peerCalled(inMemory, "p1"));

            const Scratch scratch;
            Trace paged(0);
            const auto recorder = must(Recorder::start(paged, {scratch.path("run.seedcap")}));
            feed(paged, sent);
            VERIFY_NO(differenceOfTexts(expected, described(peerCalled(paged, "p1"))));
            must(recorder->flush());
            const auto file = opened(scratch.path("run.seedcap"));
            VERIFY_NO(differenceOfTexts(expected, described(peerCalled(*file, "p1"))));
            QCOMPARE(peerCalled(*file, "p1").lines, 300);
            QVERIFY(!paged.damage() && !file->damage());
        }
    }

    void aChunkOfSeveralPagesReadsTheSame() {
        std::string crowd = "{\"id\":0,\"p\":[0,0]}";
        for (int id = 1; id < 3000; ++id) {
            crowd += fmt::format(",{{\"id\":{0},\"p\":[{0},1]}}", id);
        }
        std::string sent = helloLine("server", "s") + frameLine(0, crowd);
        for (int frame = 1; frame < 200; ++frame) {
            sent += frameLine(frame, fmt::format("{{\"id\":{0},\"p\":[-{0},1]}}", frame),
                              ",\"partial\":true");
        }
        const Scratch scratch;
        const auto trace = opened(scratch.record(sent));
        const FrameStore& frames = *peerCalled(*trace, "s").frames("");
        for (const int t : {199, 3, 100, 44}) {
            QCOMPARE(frames.at(t)->positionOf(t)->x, -t);
            QCOMPARE(frames.at(t)->positionOf(t + 1)->x, t + 1);
            QVERIFY(frames.frame(t).chunk->frames.size() < 50);
        }
    }

    /// A tab after the first brace sends a line past the quick scanner, to the general parser.
    void bothWaysToParseAFrameAgreeEvenOnBrokenLines() {
        constexpr std::string_view signs = "{}[],:\"\\ -+.0e9t";
        std::mt19937 random(1);
        const auto outcome = [](const std::string& line) {
            Trace trace;
            feed(trace, helloLine("client", "p1") + line + '\n');
            return described(peerCalled(trace, "p1"), -1e16);
        };
        int accepted = 0;
        const std::string stream = randomStream(0, 700) + randomStream(1, 700);
        for (const std::string_view whole : split(trimmed(stream), '\n')) {
            if (whole.find("frame\"") != std::string_view::npos) {
                std::string line(whole);
                line.replace(1 + random() % (line.size() - 1), random() % 2, random() % 2,
                             signs[random() % signs.size()]);
                const std::string quick = outcome(line);
                accepted += quick.empty() ? 0 : 1;
                VERIFY_NO(differenceOfTexts(outcome(line.insert(1, "\t")), quick));
            }
        }
        QVERIFY(accepted > 200 && accepted < 800);
    }

    void theSampleOfFormatOneStillOpens() {
        const std::filesystem::path samples = SEEDSCOPE_SOURCE_DIR "/tests/capture/samples";
        const Scratch scratch;
        std::filesystem::copy(samples, scratch.path(""));
        must(exportStreams(scratch.path("format-1.seedcap"), scratch.path("out")));
        for (const std::string name : {"p1.jsonl", "server.jsonl"}) {
            VERIFY_NO(differenceOfStreams(scratch.read(name), scratch.read("out/" + name)));
        }
        VERIFY_NO(differenceOfTexts(
            described(peerCalled(*opened(scratch.path("p1.jsonl")), "p1")),
            described(peerCalled(*opened(scratch.path("format-1.seedcap")), "p1"))));
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(round_trip_test, seedscope::test::RoundTripTest)
#include "round_trip_test.moc"
