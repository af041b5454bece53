#include "tests/sandbox/fake_studio.h"

#include <QProcess>

namespace seedscope::test {
namespace {

/// About 40 KB on the wire, since the padding differs each time.
void addLargeFrame(const probe::Probe& probe, int tick) {
    const std::string padding(40'000, static_cast<char>('a' + tick % 2));
    probe.now("a").frame(tick).entity(1, {tick, 0}).kind("monster").prop("padding", padding);
}

} // namespace

/// How a probe finds a studio, keeps up with it and leaves it.
class ProbeLinkTest : public QObject {
    Q_OBJECT

private slots:
    void wantsNothingWhileNobodyListens() {
        probe::Probe probe;
        QVERIFY(!probe.now());
        probe.now().frame().entity(1, {0, 0}).kind("harmless");
        const probe::Started started = probe.listen({.name = "p1"}, {.port = 0});
        QVERIFY(started);
        QVERIFY(!probe.now().frame());
        {
            FakeStudio studio(started.port);
            studio.next("hello");
            QVERIFY(probe.now().frame());
        }
        await([&] { return !probe.now(); });
    }

    void dialsUntilAStudioListensAndAgainAfterIt() {
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        server.pauseAccepting();
        probe::Probe probe;
        QVERIFY(probe.dial({.name = "p1"}, {.port = server.serverPort()}));
        probe.now().world({.level = "keep"});
        server.resumeAccepting();
        QJsonValue run;
        for (int visit = 0; visit < 2; ++visit) {
            FakeStudio studio(server);
            const QJsonValue said = studio.next("hello").value("run");
            run = visit == 0 ? said : run;
            QVERIFY(said.isString() && said == run);
            QCOMPARE(studio.next()["level"], "keep");
        }
    }

    void answersPingsOnTheGamesClock() {
        AttachedProbe link({.name = "p1", .clock = [] { return 12.5; }});
        link.studio.send("\r\n{\"type\":\"future\"}\n{\"n\": 41, \"type\": \"ping\"}\r");
        QCOMPARE(link.studio.next(), object(R"({"type":"pong","n":41,"t":12.5})"));
    }

    void accountsForEveryFrameThatItDrops() {
        constexpr int frames = 600;
        AttachedProbe link({.name = "p1", .queueBytes = 100'000});
        link.probe.now("a").world({.level = "keep"});
        for (int tick = 0; tick < frames; ++tick) {
            addLargeFrame(link.probe, tick);
            // Some come faster than the probe's thread, and all come faster than the studio.
            std::this_thread::sleep_for(std::chrono::milliseconds(tick < 50 ? 0 : 2));
        }
        int gaps = 0;
        QString previous;
        for (int tick = 0; tick < frames;) {
            const QJsonObject line = link.studio.next();
            if (line["type"] == "gap") {
                tick += line["frames"].toInt();
                ++gaps;
            } else if (line["type"] == "frame") {
                QCOMPARE(line["tick"], tick++);
                QVERIFY(previous != "gap");
                QCOMPARE(line["e"][0].toObject().contains("kind"), previous == "world");
            }
            previous = line["type"].toString();
        }
        QVERIFY(gaps > 0);
        addLargeFrame(link.probe, frames);
        QCOMPARE(link.studio.next("frame")["tick"], frames);
    }

    void stopsThoughTheStudioReadsNothing() {
        AttachedProbe link;
        for (int tick = 0; tick < 400; ++tick) {
            addLargeFrame(link.probe, tick);
        }
        link.probe.stop();
        QVERIFY(!link.probe.now());
    }

    void speaksOnlyAfterTheRightToken() {
        probe::Probe probe;
        const auto port = probe.listen({.name = "p1", .token = "open"}, {.port = 0}).port;
        for (const char* line : {R"({"type":"auth","token":"openopen"})", R"({"type":"auth"})",
                                 R"({"type":"ping","n":1})"}) {
            FakeStudio stranger(port);
            stranger.send(line);
            QCOMPARE(stranger.rest(), "");
        }
        FakeStudio studio(port);
        studio.send(R"({"type":"auth","token":"open"})");
        QCOMPARE(studio.next()["type"], "hello");
    }

    void presentsItsTokenFirst() {
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        probe::Probe probe;
        probe.dial({.name = "p1", .token = "open"}, {.port = server.serverPort()});
        FakeStudio studio(server);
        QCOMPARE(studio.next(), object(R"({"type":"auth","token":"open"})"));
        QCOMPARE(studio.next()["type"], "hello");
    }

    void hangsUpOnWhatIsNoStudio() {
        AttachedProbe link;
        for (const QByteArray& line : {QByteArray("GET / HTTP/1.1\r"), QByteArray(100'000, '{')}) {
            FakeStudio stranger(link.port);
            stranger.next("hello");
            stranger.send(line);
            QCOMPARE(stranger.rest(), "");
        }
        link.studio.send(R"({"type":"watch","spaces":[)"
                         "\"\\u12");
        QVERIFY(link.studio.sync().isEmpty());
    }

    void saysWhyItCannotStart() {
        const AttachedProbe first;
        probe::Probe probe;
        const probe::Started taken = probe.listen({}, {.port = first.port});
        QVERIFY(!taken);
        VERIFY_CONTAINS(taken.error.c_str(), QString("127.0.0.1:%1").arg(first.port));
        VERIFY_CONTAINS(taken.error.c_str(), "another port");
        VERIFY_CONTAINS(probe.dial({}, {"no address", first.port}).error.c_str(), "no address");
        QVERIFY(!probe.dial({}, {.port = 0}));
        VERIFY_CONTAINS(probe.listen({}, {"0.0.0.0", 0}).error.c_str(), "without a token");
    }

    void servesAGameThatExitsAtOnce() {
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        QProcess game;
        game.start(PROBE_EXAMPLE, {QString::number(server.serverPort())});
        FakeStudio studio(server);
        QCOMPARE(studio.next()["name"], "example");
        for (int tick = 0; tick < 3; ++tick) {
            const QJsonArray entities = studio.next("frame").value("e").toArray();
            QCOMPARE(entities.size(), 1);
            QCOMPARE(entities[0]["p"], (QJsonArray{tick + 1e8 + 0.25, 2.5}));
        }
        await([&] { return game.state() == QProcess::NotRunning; });
        QCOMPARE(game.exitCode(), 0);
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(probe_link_test, seedscope::test::ProbeLinkTest)
#include "probe_link_test.moc"
