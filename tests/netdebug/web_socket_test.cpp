#include "tests/netdebug/fake_peer.h"
#include "tests/netdebug/live_trace.h"

#include <QNetworkProxy>
#include <QWebSocket>

namespace seedscope::test {
namespace {

/// A game in a browser.
class Page {
public:
    explicit Page(LiveTrace& live, const QString& origin = {}) : socket(origin) {
        if (!live.hub.listening()) {
            live.listen();
        }
        QObject::connect(&socket, &QWebSocket::textMessageReceived,
                         [this](const QString& message) { received += message; });
        socket.setProxy(QNetworkProxy::NoProxy);
        socket.open(QUrl(QString::fromStdString("ws://" + live.hub.webListening()->text())));
        std::ignore = QTest::qWaitFor([&] { return open() || closed(); });
    }

    void send(const std::string& message) {
        socket.sendTextMessage(QString::fromStdString(message));
    }
    [[nodiscard]] bool open() const { return socket.state() == QAbstractSocket::ConnectedState; }
    [[nodiscard]] bool closed() const {
        return socket.state() == QAbstractSocket::UnconnectedState;
    }

    QString received;
    QWebSocket socket;
};

std::string withoutBreak(std::string line) {
    line.pop_back();
    return line;
}

} // namespace

class WebSocketTest : public QObject {
    Q_OBJECT

private slots:
    void listensOnTheNextPortOrSaysWhyNot() {
        LiveTrace live;
        PeerAddress address = live.listen();
        while (live.hub.webListening()->port != address.port + 1) {
            address = live.listen();
        }
        live.hub.stopListening();
        must(live.hub.listen(address));
        QCOMPARE(live.hub.webListening()->port, address.port + 1);

        live.hub.stopListening();
        FakePeer squatter;
        const PeerAddress taken = squatter.listen("", address.port + 1);
        must(live.hub.listen(address));
        QVERIFY(live.hub.listening() == address && !live.hub.webListening());
        VERIFY_CONTAINS(live.hub.webTrouble().c_str(),
                        QString::fromStdString(taken.text() + ": the port is in use"));
    }

    void aMessageHoldsOneOrMoreLines() {
        LiveTrace live;
        Page page(live);
        page.send(withoutBreak(helloLine("client", "p1")));
        page.send(frameLine(1, "") + withoutBreak(frameLine(2, "")));
        page.socket.sendBinaryMessage(QByteArray::fromStdString(frameLine(3, "")));
        page.send("oops");
        page.socket.close();
        QTRY_VERIFY(live.has("p1", false));
        const Peer& peer = peerCalled(live.trace, "p1");
        QCOMPARE(peer.problemCount, 1);
        QCOMPARE(peer.problems.at(0).line, 5);
        QCOMPARE(live.hub.lastRefusal(), "");
    }

    void judgesThePagesOrigin_data() {
        QTest::addColumn<bool>("admitted");
        for (const char* origin : {"", "http://localhost:5173", "https://127.0.0.1",
                                   "http://[::1]:8080", "https://game.example"}) {
            QTest::newRow(origin) << true;
        }
        for (const char* origin : {"null", "http://game.example", "https://game.example:8443",
                                   "http://localhost.example", "http://127.0.0.1.example"}) {
            QTest::newRow(origin) << false;
        }
    }

    void judgesThePagesOrigin() {
        QFETCH(const bool, admitted);
        const QString origin = QTest::currentDataTag();
        LiveTrace live;
        must(live.hub.setAccess(must(Access::fromOptions("", {"HTTPS://Game.Example:443/play"}))));
        QCOMPARE(Page(live, origin).open(), admitted);
        if (!admitted) {
            QTRY_VERIFY(live.hub.lastRefusal().ends_with("--allow-origin " + origin.toStdString()));
            must(live.hub.setAccess({.origins = {origin.toStdString()}}));
            QVERIFY(Page(live, origin).open());
        }
    }

    void needsTheTokenAndIsThenPinged() {
        LiveTrace live;
        must(live.hub.setAccess({.token = "open-sesame"}));
        const std::string hello = helloLine("client", "p1", ",\"pong\":true");
        Page stranger(live);
        stranger.send(hello);
        QTRY_VERIFY(stranger.closed() && !live.hub.lastRefusal().empty());
        QVERIFY(stranger.received.isEmpty() && live.trace.peers().empty());

        Page page(live);
        page.send(authLine("open-sesame") + hello);
        QTRY_VERIFY(page.received.startsWith("{\"type\":\"ping\",\"n\":1}\n"));
        page.send("{\"type\":\"pong\",\"n\":1,\"t\":5}");
        QTRY_VERIFY(live.has("p1", true) && peerCalled(live.trace, "p1").clock.size() == 1);
    }

    void limitsAStrangersMessage() {
        LiveTrace live;
        must(live.hub.setAccess({.token = "open-sesame"}));
        Page stranger(live);
        stranger.send(std::string(300'000, 'x'));
        QTRY_VERIFY(!live.hub.lastRefusal().empty());
        VERIFY_CONTAINS(live.hub.lastRefusal().c_str(), "limit of 256 KiB before 'auth'");
    }

    void skipsALinePastTheLimit() {
        LiveTrace live;
        Page page(live);
        page.socket.setOutgoingFrameSize(QWebSocket::maxOutgoingFrameSize());
        page.send(helloLine("client", "p1"));
        page.send(std::string(protocol::longestLine + 1, 'x'));
        page.send("oops");
        QTRY_VERIFY_WITH_TIMEOUT(
            live.has("p1", true) && peerCalled(live.trace, "p1").problemCount == 2, 30'000);
        VERIFY_CONTAINS(peerCalled(live.trace, "p1").problems.at(0).cause.c_str(), "16 MiB");
    }

    void namesTheRightPortForPlainLines() {
        LiveTrace live;
        live.listen();
        FakePeer peer(*live.hub.webListening());
        peer.send(helloLine("client", "p1"));
        QTRY_VERIFY(!peer.connected() && !live.hub.lastRefusal().empty());
        VERIFY_CONTAINS(live.hub.lastRefusal().c_str(), "Dial the TCP port");
    }

    void aMessageMayComeSlowlyAndTheEndAbruptly() {
        LiveTrace live;
        live.listen();
        FakePeer peer(*live.hub.webListening());
        peer.send("GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
                  "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                  "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
        QTRY_VERIFY(peer.received().startsWith("HTTP/1.1 101"));
        const std::string hello = helloLine("client", "p1");
        const std::string maskOfZeros(4, '\0');
        peer.send(std::string{'\x81', static_cast<char>(0x80 + hello.size())} + maskOfZeros);
        QTest::qWait(6000); // Longer than Qt waits for the rest of a message.
        peer.send(hello);
        peer.leave();
        QTRY_VERIFY(live.has("p1", false));
    }

    void aFloodWaitsAndLosesNothing() {
        constexpr int messages = 800; // Several times what the inbox and the kernel hold.
        LiveTrace live;
        Page page(live);
        live.timer.stop();
        page.send(helloLine("client", "p1"));
        const std::string padding = ",\"padding\":\"" + std::string(100'000, 'x') + '"';
        for (int i = 0; i < messages; ++i) {
            page.send(frameLine(i, "", padding));
        }
        QTest::qWait(2000);
        QVERIFY(page.socket.bytesToWrite() > 0);
        live.timer.start();
        QTRY_VERIFY_WITH_TIMEOUT(page.socket.bytesToWrite() == 0, 60'000);
        page.socket.close();
        QTRY_VERIFY_WITH_TIMEOUT(live.has("p1", false), 60'000);
        QCOMPARE(peerCalled(live.trace, "p1").lines, messages + 1);
        QCOMPARE(peerCalled(live.trace, "p1").problemCount, 0);
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(web_socket_test, seedscope::test::WebSocketTest)
#include "web_socket_test.moc"
