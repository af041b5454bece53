#include "tests/netdebug/fake_peer.h"
#include "tests/netdebug/live_trace.h"

namespace seedscope::test {

class PeerHubTest : public QObject {
    Q_OBJECT

private slots:
    void readsAddresses() {
        QCOMPARE(must(PeerAddress::parse("7471")).text(), "127.0.0.1:7471");
        QCOMPARE(must(PeerAddress::parse(" :7471 ")).text(), "127.0.0.1:7471");
        QCOMPARE(must(PeerAddress::parse("localhost:80")).host, "localhost");
        QCOMPARE(must(PeerAddress::parse("[::1]:80")).host, "::1");
        for (const char* text : {"", "localhost", "localhost:70000", "localhost:-1"}) {
            VERIFY_CONTAINS(messageOf(PeerAddress::parse(text)), "a port from 0 to 65535");
        }
        VERIFY_CONTAINS(messageOf(PeerAddress::parse("a b:80")), "'a b' is not a host");
    }

    void listensOnLoopbackAndNamesAPortInUse() {
        LiveTrace first;
        const PeerAddress taken = first.listen();
        QCOMPARE(taken.host, "127.0.0.1");
        LiveTrace second;
        const PeerAddress own = second.listen();
        VERIFY_CONTAINS(messageOf(second.hub.listen(taken)),
                        QString::fromStdString(taken.text() + ": the port is in use"));
        QVERIFY(second.hub.listening() == own);
        first.hub.stopListening();
        must(second.hub.listen(taken));
    }

    void dialsAgainUntilThePeerIsBack() {
        LiveTrace live;
        FakePeer first;
        const PeerAddress address = first.listen(helloLine("server", "s") + frameLine(9, ""));
        must(live.hub.attach(address));
        QTRY_VERIFY(live.has("s", true));
        first.leave();
        QTRY_COMPARE(live.hub.attachments().at(address).trouble, "nothing listens there");
        QVERIFY(live.has("s", false));

        FakePeer second;
        second.listen(helloLine("server", "s") + frameLine(0, ""), address.port);
        QTRY_VERIFY(live.has("s (2)", true));
        live.hub.detach(address);
        QTRY_VERIFY(!second.connected() && live.has("s", false));
    }

    void pingsOnlyPeersThatOfferIt() {
        LiveTrace live;
        const PeerAddress address = live.listen();
        FakePeer server;
        FakePeer client;
        FakePeer mute;
        server.answerPings(0);
        client.answerPings(300);
        for (FakePeer* peer : {&mute, &server, &client}) {
            peer->dial(address);
        }
        mute.send(helloLine("client", "mute"));
        server.send(helloLine("server", "s", ",\"pong\":true"));
        client.send(helloLine("client", "c", ",\"pong\":true"));
        QTRY_VERIFY(live.trace.peers().size() == 3);
        const Peer& pingedServer = peerCalled(live.trace, "s");
        const Peer& pingedClient = peerCalled(live.trace, "c");
        QTRY_VERIFY(pingedServer.clock.size() > 2 && pingedClient.clock.size() > 2);
        QTRY_VERIFY(std::abs(offsetBetween(pingedServer, pingedClient)->seconds + 300) < 0.05);
        QVERIFY(mute.received().isEmpty());
    }

    void asksOnlyPeersThatReadForSpaces() {
        LiveTrace live;
        const PeerAddress address = live.listen();
        FakePeer early(address);
        FakePeer late(address);
        FakePeer mute(address);
        early.send(helloLine("server", "early", ",\"pong\":true"));
        mute.send(helloLine("server", "mute"));
        QTRY_VERIFY(live.trace.peers().size() == 2);
        live.hub.watch({"a", "b\""});
        const QByteArray request = "{\"spaces\":[\"a\",\"b\\\"\"],\"type\":\"watch\"}\n";
        QTRY_VERIFY(early.received().contains(request));
        late.send(helloLine("server", "late", ",\"pong\":true"));
        QTRY_VERIFY(late.received().startsWith(request));
        QVERIFY(mute.received().isEmpty());
    }

    void slowAndSilentPeersHoldNobodyUp() {
        LiveTrace live;
        const PeerAddress address = live.listen();
        FakePeer silent(address);
        FakePeer slow(address);
        FakePeer brisk(address);
        const std::string stream = helloLine("client", "slow") + frameLine(1, "");
        slow.send(stream.substr(0, 10));
        brisk.send(helloLine("client", "brisk"));
        QTRY_VERIFY(live.has("brisk", true));
        for (const char byte : stream.substr(10)) {
            slow.send({&byte, 1});
            QTest::qWait(1);
        }
        QTRY_VERIFY(live.has("slow", true) && peerCalled(live.trace, "slow").lines == 2);
        QCOMPARE(peerCalled(live.trace, "slow").problemCount, 0);
        QVERIFY(silent.connected());
    }

    void skipsALinePastTheLimit() {
        LiveTrace live;
        FakePeer peer(live.listen());
        peer.send(helloLine("client", "p1") + std::string(2 * protocol::longestLine, 'x') +
                  "\noops\n");
        peer.leave();
        QTRY_VERIFY_WITH_TIMEOUT(live.has("p1", false), 30'000);
        const auto& problems = peerCalled(live.trace, "p1").problems;
        VERIFY_CONTAINS(problems.at(0).cause.c_str(), "16 MiB");
        QCOMPARE(problems.at(1).line, 3);
    }

    void closesAStreamThatIsNotAProbe() {
        LiveTrace live;
        FakePeer page(live.listen());
        page.send("POST / HTTP/1.1\r\n\r\n" + helloLine("client", "p1"));
        QTRY_VERIFY(!page.connected() && !live.hub.lastRefusal().empty());
        VERIFY_CONTAINS(live.hub.lastRefusal().c_str(), "dials the WebSocket port");
        QVERIFY(live.trace.peers().empty());
    }

    void aCutLastLineIsReported() {
        LiveTrace live;
        FakePeer peer(live.listen());
        peer.send(helloLine("client", "p1") + frameLine(1, "").substr(0, 20));
        peer.leave();
        QTRY_VERIFY(live.has("p1", false));
        QCOMPARE(peerCalled(live.trace, "p1").problems.at(0).line, 2);
    }

    void aFloodIsDeliveredInPortionsAndLosesNothing() {
        constexpr int frames = 300'000; // Several times what the inbox holds.
        LiveTrace live;
        live.timer.stop();
        std::string flood = helloLine("client", "p1");
        for (int i = 0; i < frames; ++i) {
            flood += frameLine(i, "");
        }
        FakePeer peer(live.listen());
        peer.send(flood);
        peer.leave();
        QTest::qWait(500);
        live.hub.deliver(live.trace, {});
        live.hub.deliver(live.trace, {});
        QVERIFY(live.trace.revision() < frames / 10);
        live.timer.start();
        QTRY_VERIFY_WITH_TIMEOUT(live.has("p1", false), 60'000);
        QCOMPARE(peerCalled(live.trace, "p1").lines, frames + 1);
        QCOMPARE(peerCalled(live.trace, "p1").problemCount, 0);
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(peer_hub_test, seedscope::test::PeerHubTest)
#include "peer_hub_test.moc"
