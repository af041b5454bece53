// Takes the probe of each language through the same scenarios.
#include "tests/probes/recorder.h"
#include "tests/support/test.h"

#include <csignal>
#include <numeric>

namespace seedscope::test {
namespace {

/// Far above a probe's own delays, and still short of forever on a busy machine.
constexpr int promptly = 5000;

/// Frames of 64 KB soon fill the kernel's buffers, and then the probe's queue.
const Program::Settings heavyCrowd{
    {"PLAY", "crowd"}, {"PADDING", 1 << 16}, {"QUEUE_BYTES", 1 << 20}};

QList<int> ticksFrom(int first, int last) {
    QList<int> ticks(last - first + 1);
    std::iota(ticks.begin(), ticks.end(), first);
    return ticks;
}

class ConformanceTest : public QObject {
    Q_OBJECT

    QTemporaryDir built_;
    int port_ = 0;

    Game play(Program::Settings settings, const Program::Settings& more = {}) {
        QFETCH_GLOBAL(const QStringList, command);
        QFETCH_GLOBAL(const QString, link);
        settings.insert(more);
        settings["PORT"] = port_;
        if (!link.isEmpty()) {
            settings["LINK"] = link;
        }
        return {command, settings};
    }

    static bool overWebSocket() {
        QFETCH_GLOBAL(const QString, link);
        return !link.isEmpty();
    }

    static Stream expected(const QString& play) {
        return Stream::read(source("tests/probes/expected/" + play + ".jsonl"));
    }

private slots:
    void initTestCase_data() {
        const QString games = "tests/probes/games/";
        const QStringList node{"node", source(games + "game.js")};
        QTest::addColumn<QStringList>("command");
        QTest::addColumn<QString>("link");
        QTest::newRow("C++") << QStringList{PROBE_GAME} << "";
        QTest::newRow("Node") << node << "";
        QTest::newRow("Node-WebSocket") << node << "ws";
        QTest::newRow("page") << node << "page";
        QTest::newRow("GDScript") << QStringList{"godot3-server", "-s", source(games + "game.gd")}
                                  << "";
        QTest::newRow("Java") << compile(games + "Game.java", built_.path()) << "";
        QTest::newRow("C#") << compile(games + "Game.cs", built_.path()) << "";
    }

    void init() { port_ = freePorts(); }

    /// What the game reports before it dials is among what must not arrive.
    void isOffUntilStartedAndThenValuesArriveAsReported() {
        Recorder recorder(port_);
        Game game = play({{"PLAY", "values"}});
        QVERIFY(game.ends());
        VERIFY_CONTAINS(game.output(), "wanted 0");
        const Stream stream = recorder.finish();
        QCOMPARE(stream.meaning(), expected("values").meaning());

        const QJsonObject hello = stream.lines.value(0);
        const QJsonObject given{{"role", "server"},   {"name", "game"}, {"game", "conformance"},
                                {"build", "b1"},      {"up", "y"},      {"tick_rate", 64},
                                {"interp_delay", 0.1}};
        for (const QString& field : given.keys()) {
            QCOMPARE(hello[field], given[field]);
        }
        QVERIFY(std::abs(hello["epoch"].toDouble() - QDateTime::currentSecsSinceEpoch()) < 100);
    }

    void leavesOutBadValuesAndDeliversTheRestThoughNeverStopped() {
        Recorder recorder(port_);
        QVERIFY(play({{"PLAY", "badValues"}, {"FORGETS_STOP", 1}}).ends());
        QCOMPARE(recorder.finish().meaning(), expected("badValues").meaning());
    }

    void playsAndExitsWithNoListener() {
        Game game = play({{"PLAY", "crowd"}, {"TICKS", 20}, {"IMPATIENT", 1}, {"FORGETS_STOP", 1}});
        QVERIFY(game.reaches(20));
        QVERIFY(game.ends(promptly));
    }

    void findsALateListenerAndThenAnother() {
        Game game = play({{"PLAY", "crowd"}, {"IMPATIENT", 1}});
        QVERIFY(game.reaches(10));
        {
            const ScriptedStudio first(port_, "");
            QTRY_VERIFY_WITH_TIMEOUT(first.heard().ticks().size() > 1, Program::patience);
            QCOMPARE(first.heard().faultAsCrowd(), "");
        }
        Recorder second(port_);
        QVERIFY(second.says("is connected"));
        QVERIFY(game.reaches(game.tick() + 20));
        QVERIFY(game.finish());
        const Stream stream = second.finish();
        QCOMPARE(stream.faultAsCrowd(), "");
        QCOMPARE(stream.ticks(), ticksFrom(stream.ticks().first(), game.tick()));
    }

    void dropsWholeFramesForAStalledListenerAndCountsThem() {
        Recorder recorder(port_);
        Game game = play(heavyCrowd);
        QVERIFY(game.reaches(1));
        recorder.signal(SIGSTOP);
        QVERIFY(game.reaches(game.tick() + 250));
        recorder.signal(SIGCONT);
        QVERIFY(game.reaches(game.tick() + 100));
        QVERIFY(game.finish());
        const Stream stream = recorder.finish();
        QCOMPARE(stream.faultAsCrowd(), "");

        int next = 1;
        for (const QJsonObject& line : stream.lines) {
            if (line["type"] == "frame") {
                QCOMPARE(line["tick"], next++);
            }
            next += line["frames"].toInt();
        }
        QVERIFY2(stream.ticks().last() > stream.ticks().size(), "no frame follows a gap");
    }

    void exitsWhileTheListenerStalls() {
        Recorder recorder(port_);
        Game game = play(heavyCrowd, {{"TICKS", 200}, {"FORGETS_STOP", 1}});
        QVERIFY(game.reaches(1));
        recorder.signal(SIGSTOP);
        QVERIFY(game.reaches(200));
        QVERIFY(game.ends(promptly));
    }

    void isHeardOnlyWithTheRightToken() {
        const QString token = "s3cret";
        Recorder recorder(port_, {"--token", token});
        Game stranger = play({{"PLAY", "crowd"}, {"IMPATIENT", 1}, {"TOKEN", "wrong"}});
        QVERIFY(recorder.says("token"));
        QVERIFY(stranger.finish());
        QVERIFY(play({{"PLAY", "badValues"}, {"TOKEN", token}}).ends());
        QCOMPARE(recorder.finish().meaning(), expected("badValues").meaning());
    }

    void answersPingsAndSendsOnlyWhatIsWatched() {
        const ScriptedStudio studio(port_,
                                    "{\"type\":\"watch\",\"spaces\":[\"\\u0062\",\"c\"]}\n"
                                    "{\"type\":\"unknown\"}\n{\"n\": 41, \"type\": \"ping\"}\n");
        Game game = play({{"PLAY", "crowd"}, {"SPACES", 1}});
        QTRY_COMPARE_WITH_TIMEOUT(studio.heard().only("pong").lines.size(), 1, Program::patience);
        const qsizetype before = studio.heard().ticks().size();
        QTRY_VERIFY_WITH_TIMEOUT(studio.heard().ticks().size() > before + 10, Program::patience);
        QVERIFY(game.finish());

        const Stream stream = studio.heard();
        QCOMPARE(stream.lines[0]["pong"], true);
        QCOMPARE(stream.only("pong").lines[0]["n"], 41);
        QVERIFY(stream.only("pong").lines[0]["t"].toDouble() > 0);
        for (const QJsonObject& frame : stream.only("frame").lines.mid(before)) {
            QCOMPARE(frame["space"], "b");
        }
    }

    void sendsFewerFramesButEveryTeleport() {
        Recorder recorder(port_);
        QVERIFY(play({{"PLAY", "crowd"}, {"TICKS", 33}, {"FRAME_RATE", 8}}).ends());
        const Stream stream = recorder.finish();
        QCOMPARE(stream.faultAsCrowd(), "");
        QCOMPARE(stream.ticks(), (QList{1, 5, 8, 16, 24, 32}));
    }

    void keepsTheNewestPartInABoundedFile() {
        if (overWebSocket()) {
            QSKIP("a file has no link");
        }
        const QTemporaryDir folder;
        const QString path = folder.filePath("game.jsonl");
        constexpr int limit = 9000;
        QVERIFY(play({{"PLAY", "crowd"}, {"TICKS", 210}, {"TOKEN", "s3cret"}, {"FORGETS_STOP", 1}},
                     {{"FILE", path}, {"FILE_BYTES", limit}})
                    .ends());
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files), QStringList{"game.jsonl"});
        QVERIFY(QFileInfo(path).size() >= limit / 3 && QFileInfo(path).size() <= limit);
        const Stream stream = Stream::read(path);
        QCOMPARE(stream.faultAsCrowd(), "");
        QCOMPARE(stream.ticks(), ticksFrom(stream.ticks().first(), 210));
        QCOMPARE(Recorder(path).exported().meaning(), stream.meaning());
    }

    void writesNoTokenToAFile() {
        if (overWebSocket()) {
            QSKIP("a file has no link");
        }
        const QString path = built_.filePath(QString("%1.jsonl").arg(port_));
        QVERIFY(play({{"PLAY", "values"}, {"TOKEN", "s3cret"}, {"FILE", path}}).ends());
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadOnly));
        QVERIFY(!file.readAll().contains("s3cret"));
        QCOMPARE(Stream::read(path).meaning(), expected("values").meaning());
    }

    void playsOnAndSaysWhyWhenTheFileCannotBeWritten() {
        const QString path = built_.filePath("no such folder/game.jsonl");
        Game game = play({{"PLAY", "crowd"}, {"TICKS", 50}, {"IMPATIENT", 1}, {"FILE", path}});
        QVERIFY(game.ends());
        VERIFY_CONTAINS(game.output(), "cannot write " + path);
    }
};

} // namespace
} // namespace seedscope::test

SEEDSCOPE_TEST(conformance_test, seedscope::test::ConformanceTest)
#include "conformance_test.moc"
