#include "tests/netdebug/fake_peer.h"
#include "tests/netdebug/live_trace.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace seedscope::test {

/// Streams of a game that is not ours, with the lag that each was made with.
class ReplayTest : public QObject {
    Q_OBJECT

    struct Replay {
        QString name;
        QJsonValue lag;
        LiveTrace live;
        FakePeer server;
        FakePeer client;
    };

    std::deque<Replay> replays_;

    void compareLags() {
        for (Replay& replay : replays_) {
            replay.server.leave();
            replay.client.leave();
            const LiveTrace& live = replay.live;
            QTRY_VERIFY_WITH_TIMEOUT(live.has("server", false) && live.has("p1", false), 60'000);
            QTRY_VERIFY(!replay.live.monitor.update(live.trace));

            const Peer& client = peerCalled(live.trace, "p1");
            QCOMPARE(client.problemCount + peerCalled(live.trace, "server").problemCount, 0);
            const Alignment alignment = live.monitor.comparison(client.id)->alignment.value();
            QCOMPARE(alignment.clock.basis, ClockBasis::Epoch);
            const double lag = alignment.lag(protocol::Mode::Interpolated).value();
            qInfo("%s: fitted %.4f s, made with %.4f s", qPrintable(replay.name), lag,
                  replay.lag.toDouble(qQNaN()));
            QVERIFY(replay.lag.isNull() || std::abs(lag - replay.lag.toDouble()) < 0.003);
        }
    }

private slots:
    void init() {
        if (!outsideData("traces").exists()) {
            QSKIP("the outside traces are absent");
        }
        const QJsonObject expected =
            QJsonDocument::fromJson(QByteArray::fromStdString(traceFile("expected.json"))).object();
        QVERIFY(!expected.isEmpty());
        replays_.clear();
        for (const QString& name : expected.keys()) {
            Replay& replay = replays_.emplace_back();
            replay.name = name;
            replay.lag = expected[name]["lag"];
        }
    }

    void fitsTheLagWhenPeersDialAndPlayAtTheirOwnPace() {
        for (Replay& replay : replays_) {
            const PeerAddress address = replay.live.listen();
            const std::string server = traceFile(replay.name + "/server.jsonl");
            Trace opening;
            feed(opening, server.substr(0, server.find('\n') + 1));
            const double start = peerCalled(opening, "server").hello.epoch.value();
            replay.server.dial(address);
            replay.client.dial(address);
            replay.server.play(server, start);
            replay.client.play(traceFile(replay.name + "/p1.jsonl"), start);
        }
        const auto playing = [](const Replay& r) {
            return r.server.playing() || r.client.playing();
        };
        QTRY_VERIFY_WITH_TIMEOUT(std::ranges::none_of(replays_, playing), 120'000);
        compareLags();
    }

    void fitsTheLagWhenAttachedPeersSendEverythingAtOnce() {
        for (Replay& replay : replays_) {
            must(
                replay.live.hub.attach(replay.client.listen(traceFile(replay.name + "/p1.jsonl"))));
            QTRY_VERIFY(replay.live.has("p1", true));
            must(replay.live.hub.attach(
                replay.server.listen(traceFile(replay.name + "/server.jsonl"))));
            QTRY_VERIFY(replay.live.has("server", true));
        }
        compareLags();
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(replay_test, seedscope::test::ReplayTest)
#include "replay_test.moc"
