#include "tests/netdebug/streams.h"
#include "tests/support/test.h"

namespace seedscope::test {
namespace {

/// `more` is further members, with single quotes for double ones.
std::string entity(int id, double x, std::string more = "") {
    std::ranges::replace(more, '\'', '"');
    return fmt::format("{{\"id\":{},\"p\":[{},0]{}}}", id, x, more);
}

} // namespace

class TraceTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Trace> trace_;

    const Peer& client(const std::string& lines, std::string_view hello = "") {
        Trace::Stream stream = feed(*trace_, helloLine("client", "p1", hello) + lines);
        trace_->close(stream);
        return peerCalled(*trace_, "p1");
    }

private slots:
    void init() { trace_ = std::make_unique<Trace>(); }

    void interpolatesButNotAcrossATeleportOrAGap() {
        const FrameStore& frames =
            *client(frameLine(0, entity(1, 0)) + frameLine(1, entity(1, 10)) +
                    frameLine(2, entity(1, 90, ",'teleport':true")) +
                    messageLine("gap", 2.5, ",'frames':3") + frameLine(3, entity(1, 95)))
                 .frames("");
        QCOMPARE(frames.at(0.25)->positionOf(1)->x, 2.5);
        QCOMPARE(frames.at(1.9)->positionOf(1)->x, 10);
        QCOMPARE(frames.at(3)->positionOf(1)->x, 95);
        QVERIFY(!frames.at(-1) && !frames.at(2.5) && !frames.at(3.1));
    }

    void anEntityLeftOutIsGoneUnlessTheFrameIsPartial() {
        const auto& frames =
            *client(frameLine(0, entity(1, 1, ",'v':[2,0]") + "," + entity(3, 3)) +
                    frameLine(5, entity(2, 2), ",\"partial\":true") + frameLine(6, entity(3, 4)))
                 .frames("");
        QCOMPARE(frames.frame(1).size, 3U);
        QVERIFY(frames.frame(1).origin(0) == Chunk::Origin::Held &&
                frames.frame(1).velocity(0)->x == 2);
        QVERIFY(frames.frame(1).origin(1) == Chunk::Origin::Sent && !frames.frame(1).velocity(1));
        QVERIFY(frames.frame(2).size == 1 && !frames.frame(2).find(1));
    }

    void traitsHoldUntilSentAgainEvenOutOfSight() {
        const auto& frames =
            *client(
                 frameLine(0, entity(1, 0, ",'kind':'rat','mode':'predicted','props':{'hp':9}")) +
                 frameLine(5, entity(1, 0, ",'props':{'hp':4}")) + frameLine(10, "") +
                 frameLine(15, entity(1, 0)))
                 .frames("");
        QCOMPARE(frames.frame(0).traits(0)->props.at("hp"), "9");
        const Traits& last = *frames.frame(3).traits(0);
        QVERIFY(last.kind == "rat" && last.mode == protocol::Mode::Predicted);
        QCOMPARE(last.props.at("hp"), "4");
    }

    void spacesAreKeptApart() {
        const Peer& peer = client(frameLine(0, entity(1, 1), ",\"space\":\"a\"") +
                                  frameLine(0, entity(1, 2), ",\"space\":\"b\""));
        QCOMPARE(peer.frames("a")->at(0)->positionOf(1)->x, 1);
        QCOMPARE(peer.frames("b")->at(0)->positionOf(1)->x, 2);
        QCOMPARE(peer.space, "b");
    }

    void skippedLinesAreAllCountedAndTheNewestKept() {
        std::string lines = frameLine(2, "");
        for (int i = 0; i < 100; ++i) {
            lines += "oops\n";
        }
        const Peer& peer = client(lines + frameLine(1, ""));
        QCOMPARE(peer.problemCount, 101);
        QCOMPARE(peer.problems.size(), Peer::problemsKept);
        QCOMPARE(peer.problems.back().line, 103);
        VERIFY_CONTAINS(peer.problems.back().cause.c_str(), "time ran backwards");
    }

    void aReconnectionContinuesAndARestartBeginsAfresh() {
        client(frameLine(5, ""), ",\"run\":\"a\"");
        const Peer& peer = client(frameLine(6, ""), ",\"run\":\"a\"");
        QVERIFY(peer.restarts == 0 && peer.frames("")->size() == 2);
        QVERIFY(!peer.frames("")->at(5.5));
        client(frameLine(7, ""), ",\"run\":\"b\"");
        const Peer& next = peerCalled(*trace_, "p1 (2)");
        QVERIFY(peer.successor == next.id && peer.frames("")->size() == 2);
        QVERIFY(next.restarts == 1 && next.seat == peer.seat && next.frames("")->size() == 1);
    }

    void aRestartIsNoticedWithoutRun() {
        client(frameLine(5, ""));
        QCOMPARE(client(frameLine(0, "")).lines, 2);
        const Peer& peer = peerCalled(*trace_, "p1 (2)");
        QVERIFY(peer.restarts == 1 && peer.problemCount == 0);
    }

    void aLeapInTimeCountsOnlyIfTheNextFrameBearsItOut() {
        const Peer& peer = client(frameLine(1, "") + frameLine(5000, "") + frameLine(2, "") +
                                  frameLine(100, "") + frameLine(101, "") + frameLine(1e9, ""));
        QVERIFY(peer.problemCount == 2 && peer.problems.at(0).line == 3);
        QVERIFY(peer.frames("")->size() == 4 && peer.frames("")->lastTime() == 101);
        QCOMPARE(peer.frames("")->pauses(2).at(0).to, 100);
    }

    void aClockThatStaysBehindIsANewRun() {
        std::string lines = frameLine(1e9, "");
        for (int i = 0; i < 20; ++i) {
            lines += frameLine(i, "");
        }
        QCOMPARE(client(lines).problemCount, 8);
        QCOMPARE(peerCalled(*trace_, "p1 (2)").frames("")->size(), 12U);
    }

    void whatHoldsKeepsToTheBudgetToo() {
        trace_ = std::make_unique<Trace>(20'000);
        std::string lines;
        for (int i = 0; i < 100; ++i) {
            lines += messageLine("world", i, fmt::format(",'space':{},'recipe':'{:9000}'", i, ""));
        }
        const auto hasWorld = [](const auto& each) {
            return each.second.world() && !each.second.world()->recipe.empty();
        };
        QVERIFY(std::ranges::count_if(client(lines).tracks, hasWorld) <= 2);
    }

    void twoPeersOfOneNameAreToldApart() {
        feed(*trace_, helloLine("client", "p1"));
        feed(*trace_, helloLine("client", "p1"));
        QCOMPARE(peerCalled(*trace_, "p1 (2)").seat, 1);
    }

    void aDrawingStandsUntilItsChannelDrawsAgain() {
        const Track& track =
            *client(messageLine("draw", 1, ",'channel':'a','lines':[[[0,0],[1,1]]]") +
                    messageLine("draw", 2, ",'channel':'b'") +
                    messageLine("draw", 3, ",'channel':'a'"))
                 .track("");
        QVERIFY(!track.drawing("a", 0.5));
        QCOMPARE(track.drawing("a", 2.5)->lines.size(), 1U);
        QVERIFY(track.drawing("a", 9)->lines.empty());
    }

    void jitterFollowsChangesInTheRoundTrip() {
        std::string lines;
        for (int i = 0; i < 20; ++i) {
            lines += messageLine("net", i, i % 2 == 0 ? ",'rtt':0.10" : ",'rtt':0.13");
        }
        QCOMPARE(client(lines).track("")->net().back().jitter.value(), 0.03);
    }

    void theOldestChunksOfTheLargestTrackGoFirst() {
        constexpr std::size_t budget = 200'000;
        trace_ = std::make_unique<Trace>(budget);
        feed(*trace_, MadeUpGame{.seconds = 1}.server());
        feed(*trace_, MadeUpGame{.seconds = 60}.client());
        QVERIFY(trace_->bytes() <= budget && trace_->bytes() > budget / 2);
        QCOMPARE(peerCalled(*trace_, "server").frames("")->firstTime(), 0);
        const FrameStore& frames = *peerCalled(*trace_, "p1").frames("");
        QVERIFY(frames.firstTime() > MadeUpGame::clientClockAhead + 30);
        QCOMPARE(frames.lastTime(), MadeUpGame::clientClockAhead + 60);
        QCOMPARE(frames.frame(0).traits(0)->kind, "rat");
    }

    void otherMessagesKeepToTheBudgetToo() {
        trace_ = std::make_unique<Trace>(20'000);
        std::string lines = messageLine("world", 0, ",'seed':1");
        for (int i = 0; i < 1000; ++i) {
            lines += messageLine("mark", i, ",'text':'x'") + messageLine("net", i, ",'rtt':0.1");
        }
        const Peer& peer = client(lines);
        QVERIFY(peer.track("")->bytes() <= 20'000);
        QCOMPARE(peer.track("")->events(0, 1000).back()->t, 999);
        QCOMPARE(peer.track("")->world()->seed, "1");
        trace_->forget(peer.id);
        QCOMPARE(trace_->bytes(), 0U);
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(trace_test, seedscope::test::TraceTest)
#include "trace_test.moc"
