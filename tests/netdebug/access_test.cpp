#include "netdebug/link/gate.h"
#include "tests/netdebug/fake_peer.h"
#include "tests/netdebug/live_trace.h"

#include <QJsonDocument>
#include <rapidcheck.h>

namespace seedscope::test {
namespace {

constexpr const char* secret = "open-sesame";

struct GuardedTrace : LiveTrace {
    GuardedTrace() { must(hub.setAccess({.token = secret})); }
};

} // namespace

class AccessTest : public QObject {
    Q_OBJECT

private slots:
    void takesTheTokenFromTheOptionOrTheEnvironment() {
        qputenv(Access::tokenVariable, "from-outside");
        QCOMPARE(must(Access::fromOptions("")).token, "from-outside");
        QCOMPARE(must(Access::fromOptions("typed")).token, "typed");
        qputenv(Access::tokenVariable, "two\nlines");
        const QString refusal = messageOf(Access::fromOptions(""));
        qunsetenv(Access::tokenVariable);
        VERIFY_CONTAINS(refusal, "SEEDSCOPE_TOKEN: a token is at most 256");
        QVERIFY(!refusal.contains("lines"));
        QCOMPARE(must(Access::fromOptions("")).token, "");
        for (const char* origin : {"*", "example.com", "example.com:80", ""}) {
            VERIFY_CONTAINS(messageOf(Access::fromOptions("", {origin})), "is not an origin");
        }
    }

    void onlyLoopbackGoesWithoutAToken() {
        for (const char* host : {"127.0.0.1", "127.0.0.2", "localhost", "::1"}) {
            must(Access{}.permitsAddress({host, 1}));
        }
        for (const char* host : {"0.0.0.0", "::", "192.0.2.1", "localhost.example"}) {
            VERIFY_CONTAINS(messageOf(Access{}.permitsAddress({host, 1})), "--token");
            must(Access{.token = secret}.permitsAddress({host, 1}));
        }
        PeerHub hub;
        VERIFY_CONTAINS(messageOf(hub.listen({"0.0.0.0", 0})), "0.0.0.0:0 is not loopback");
        QVERIFY(!hub.listening() && !hub.webListening());
    }

    void admitsTheRightToken() {
        GuardedTrace live;
        FakePeer peer(live.listen());
        peer.send("\xef\xbb\xbf\r\n" + authLine(secret) + helloLine("client", "p1") + "oops\n");
        QTRY_VERIFY(live.has("p1", true) && peerCalled(live.trace, "p1").problemCount == 1);
        QCOMPARE(peerCalled(live.trace, "p1").problems.at(0).line, 4);
    }

    void refusesAllElse_data() {
        QTest::addColumn<QByteArray>("opening");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* name, const std::string& opening, const char* reason) {
            QTest::newRow(name) << QByteArray::fromStdString(opening) << reason;
        };
        row("none", "", "did not open with");
        row("empty", authLine(""), "token is wrong");
        row("shorter", authLine("open-sesam"), "token is wrong");
        row("twice", authLine("open-sesameopen-sesame"), "token is wrong");
        row("a second try", authLine("x") + authLine(secret), "token is wrong");
        row("malformed", "{type:auth,token:open-sesame}\n", "well-formed");
        row("too long", std::string(5000, ' ') + "\n" + std::string(5000, 'x'), "'auth' line");
        row("HTTP", "GET /?open-sesame HTTP/1.1\r\n", "speaks HTTP");
    }

    void refusesAllElse() {
        QFETCH(const QByteArray, opening);
        QFETCH(const QString, reason);
        GuardedTrace live;
        FakePeer peer(live.listen());
        peer.send(opening.toStdString() + helloLine("client", "p1", ",\"pong\":true"));
        QTRY_VERIFY(!peer.connected() && !live.hub.lastRefusal().empty());
        VERIFY_CONTAINS(live.hub.lastRefusal().c_str(), reason);
        QVERIFY(!QString::fromStdString(live.hub.lastRefusal()).contains("sesam"));
        QVERIFY(live.trace.peers().empty() && peer.received().isEmpty());
    }

    void noTokenGetsPastTheGateHoweverTheBytesAreDivided() {
        const std::string game = frameLine(1, "{\"id\":1,\"p\":[0,0],\"kind\":\"token\"}") +
                                 messageLine("loot", 1, ",'item':'token'");
        const std::string stream = authLine(secret) + authLine(secret) + helloLine("client", "p1") +
                                   authLine("another") +
                                   "{\"type\":\"auth\",\"token\":\"open-ses\n" + "open-sesame\n" +
                                   "{\"type\":\"Auth\",\"key\":\"open-sesame\"}\n" +
                                   messageLine("mark", 0, ",'text':'say open-sesame'") + game;
        const std::string withheld = "(left out, as it may hold a token)\n";
        const std::string expected = "\n\n" + helloLine("client", "p1") + "\n" + withheld +
                                     withheld + withheld +
                                     messageLine("mark", 0, ",'text':'say ***'") + game;
        QVERIFY(rc::check([&] {
            Gate gate(secret, true);
            std::string passed;
            for (std::size_t at = 0; at < stream.size();) {
                const auto length = *rc::gen::inRange<std::size_t>(1, 200);
                passed += must(gate.pass(std::string_view(stream).substr(at, length)));
                at += length;
            }
            RC_ASSERT(passed == expected);
        }));
    }

    void aPeersTokenIsNotQuotedByAHubThatHasNone() {
        LiveTrace live;
        FakePeer peer(live.listen());
        peer.send("{\"type\":\"auth\",\"token\":open-sesame}\n");
        QTRY_VERIFY(!live.hub.lastRefusal().empty());
        QVERIFY(!QString::fromStdString(live.hub.lastRefusal()).contains("sesame"));
    }

    void anEndlessOpeningIsRefused() {
        Gate gate(secret, true);
        must(gate.pass(std::string(4000, '\n')));
        VERIFY_CONTAINS(messageOf(gate.pass(std::string(100, ' '))), "over 4096 bytes");
    }

    void idleStrangersKeepNoPeerOutAndAreSentAway() {
        GuardedTrace live;
        const PeerAddress address = live.listen();
        std::vector<FakePeer> strangers(Trace::mostPeers + 10);
        for (FakePeer& stranger : strangers) {
            stranger.dial(address);
        }
        FakePeer peer(address);
        peer.send(authLine(secret) + helloLine("client", "p1"));
        QTRY_VERIFY(live.has("p1", true));
        QTRY_VERIFY_WITH_TIMEOUT(std::ranges::none_of(strangers, &FakePeer::connected), 30'000);
        QTRY_VERIFY(live.hub.lastRefusal().ends_with("it sent no token in 5 s"));
        QVERIFY(peer.connected());
    }

    void presentsTheTokenToAPeerThatWaitsForIt() {
        GuardedTrace live;
        FakePeer peer;
        const PeerAddress address = peer.listen("");
        must(live.hub.attach(address));
        QTRY_COMPARE(QJsonDocument::fromJson(peer.received()),
                     QJsonDocument::fromJson(authLine(secret).c_str()));
        peer.hangUp();
        QTRY_VERIFY(live.hub.attachments().at(address).trouble.find("--token") !=
                    std::string::npos);
    }

    void sendsNothingToAPeerThatSpeaksFirst() {
        GuardedTrace live;
        FakePeer peer;
        must(live.hub.attach(peer.listen(helloLine("server", "s"))));
        QTRY_VERIFY(live.has("s", true));
        QTest::qWait(600);
        QCOMPARE(peer.received(), "");
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(access_test, seedscope::test::AccessTest)
#include "access_test.moc"
