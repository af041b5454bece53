#include "netdebug/incident/lookout.h"
#include "tests/netdebug/streams.h"
#include "tests/support/test.h"

namespace seedscope::test {
namespace {

using namespace std::chrono_literals;

/// A server that ticks once a second, and a lookout whose clock the test turns.
struct WatchedServer {
    WatchedServer() { say(helloLine("server", "s")); }

    void say(const std::string& lines) {
        for (protocol::Line& line : reader.read(lines)) {
            trace.write(stream, std::move(line));
        }
    }

    void mark(double at) { say(messageLine("mark", at, fmt::format(",'text':'at {}'", at))); }

    void runTo(int end) {
        for (; t <= end; ++t) {
            say(frameLine(t, ""));
            wait(1s);
        }
    }

    void wait(Lookout::Clock::duration time) {
        std::ranges::move(lookout.due(trace, Monitor(), false, now += time),
                          std::back_inserter(due));
    }

    Trace trace;
    Trace::Stream stream;
    protocol::StreamReader reader;
    Lookout lookout{{.marks = true}};
    Lookout::Clock::time_point now;
    int t = 0;
    std::vector<Occasion> due;
};

} // namespace

class LookoutTest : public QObject {
    Q_OBJECT

private slots:
    void closeMarksShareACaptureThatWaitsForTheLast() {
        WatchedServer game;
        for (const int t : {30, 34, 50}) {
            game.runTo(t);
            game.mark(t);
            QCOMPARE(game.due.size(), t == 50 ? 1 : 0);
        }
        game.runTo(100);
        QCOMPARE(game.due.size(), 2);
        QCOMPARE(game.due[0].range.from, 10);
        QCOMPARE(game.due[0].range.to, 39);
        QCOMPARE(game.due[0].triggers.at(1).text, "at 34");
        QCOMPARE(game.due[1].count, 1);
    }

    void anEndlessFloodGivesFewCapturesOfBoundedLength() {
        WatchedServer game;
        for (int t = 0; t < 300; ++t) {
            game.runTo(t);
            for (int i = 0; i < 20; ++i) {
                game.mark(t);
            }
        }
        game.runTo(320);
        QCOMPARE(game.due.size(), 10);
        std::size_t count = 0;
        for (const Occasion& occasion : game.due) {
            QVERIFY(occasion.range.to - occasion.range.from <= 55);
            count += occasion.count;
        }
        QCOMPARE(count, 6000);
    }

    void aGameThatHangsOrLeavesIsStillCaptured() {
        WatchedServer game;
        game.runTo(3);
        game.mark(1e9);
        game.wait(1s);
        game.wait(11s);
        QVERIFY(game.due.empty());
        game.wait(16s);
        QCOMPARE(game.due.at(0).triggers.at(0).t, 3);
        game.mark(2);
        game.trace.close(game.stream);
        game.wait(0s);
        QCOMPARE(game.due.at(1).triggers.at(0).t, 2);
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(lookout_test, seedscope::test::LookoutTest)
#include "lookout_test.moc"
