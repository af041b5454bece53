#include "netdebug/incident/clipper.h"
#include "tests/incident/games.h"
#include "tests/netdebug/fake_peer.h"

#include <QImage>

#include <csignal>

namespace seedscope::test {
namespace {

/// The real program, and a server and a client that have dialled it.
struct Playtest {
    Playtest(const Scratch& scratch, const QString& options) {
        process.setWorkingDirectory(scratch.folder());
        process.start(program("seedscope"),
                      QProcess::splitCommand("record --listen 0 --json --token sesame " + options));
        if (says("WebSocket")) {
            const QString address = news.section("listening on ", 1).section('\n', 0, 0);
            for (FakePeer* peer : {&server, &client}) {
                peer->dial(must(PeerAddress::parse(address.toStdString())));
                peer->send(authLine("sesame"));
            }
        }
    }

    bool says(const QString& words) {
        return QTest::qWaitFor(
            [&] { return (news += process.readAllStandardError()).contains(words); }, 60'000);
    }

    QJsonDocument interrupt() {
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        process.waitForFinished(60'000);
        return QJsonDocument::fromJson(process.exitCode() == 0 ? process.readAll() : "");
    }

    QProcess process;
    QString news;
    FakePeer server;
    FakePeer client;
};

QStringList filesIn(const Scratch& scratch, const QString& folder) {
    return QDir(scratch.folder() + '/' + folder).entryList(QDir::Files | QDir::Hidden);
}

} // namespace

class UnattendedTest : public QObject {
    Q_OBJECT

private slots:
    void aMarkIsCapturedWhileTheGameGoesOn() {
        const Scratch scratch;
        const MadeUpGame game{.seconds = 40};
        Playtest test(scratch, "--capture-on mark,finding --before 8 --after 2 -o bugs");
        test.server.send(game.server());
        test.client.send(game.client() + markLine(20, "../../stuck, sesame", ",'p':[3,1]"));
        QVERIFY2(test.says("captured bugs/capture-001-mark.seedcap"), qPrintable(test.news));

        const auto file = scratch.path("bugs/capture-001-mark.seedcap");
        const Capture capture = must(readCapture(file));
        QCOMPARE(capture.note, "../../stuck, …");
        QCOMPARE(capture.incident->trigger, "mark: ../../stuck, …");
        QCOMPARE(capture.incident->from, 12);
        QCOMPARE(capture.incident->to, 22);
        QCOMPARE(*capture.view.time, 20);
        QCOMPARE(capture.view.pin->x, 3);
        QCOMPARE(opened(file)->peers().size(), 2);
        QVERIFY(!streamsIn(scratch, file.string()).contains("sesame"));
        const QImage picture = QImage::fromData(QByteArray::fromStdString(capture.screenshot));
        QSet<QRgb> colours;
        for (int i = 0; i < picture.width() * picture.height(); ++i) {
            colours << picture.pixel(i % picture.width(), i / picture.width());
        }
        QVERIFY2(colours.contains(0xffe8368f) && colours.contains(0xff56b4e9), "the pin and p1");

        QCOMPARE(test.interrupt()["captures"].toArray().size(), 1);
        QCOMPARE(filesIn(scratch, "bugs"), {"capture-001-mark.seedcap"});
    }

    void whatIsPendingIsWrittenAtTheEnd() {
        for (const bool leaves : {false, true}) {
            const Scratch scratch;
            const MadeUpGame game{.seconds = 10};
            Playtest test(scratch, "--capture-on mark --after 3000 -o run.seedcap");
            test.server.send(game.server());
            test.client.send(game.client() + markLine(9, "late"));
            QTRY_VERIFY_WITH_TIMEOUT(streamsIn(scratch, "run.seedcap").contains("late"), 30'000);
            if (leaves) {
                test.server.leave();
                test.client.leave();
                QVERIFY(test.says("captured"));
            }
            QCOMPARE(test.interrupt()["captures"][0]["file"], "run-001-mark.seedcap");
            QCOMPARE(filesIn(scratch, ""), (QStringList{"run-001-mark.seedcap", "run.seedcap"}));
        }
    }

    void aLiveFindingIsCapturedOnceAndDiagnosedAlike() {
        const Scratch scratch;
        const MadeUpGame game = gameWithLostUpdate(90, 30);
        Playtest test(scratch, "--capture-on finding --no-peer-names -o bugs");
        test.server.send(game.server());
        test.client.send(game.client("marjorie") + markLine(5, "not asked for"));
        QVERIFY2(test.says("captured"), qPrintable(test.news));
        const QJsonArray captures = test.interrupt()["captures"].toArray();
        QCOMPARE(captures.size(), 1);
        QCOMPARE(captures[0]["trigger"], "finding: lost-update");
        const Finished judged =
            runCli({"diagnose", captures[0]["file"].toString(), "--json"}, scratch.folder());
        QCOMPARE(judged.json()["findings"][0]["cause"], "lost-update");
        QCOMPARE(judged.json()["findings"][0]["peer"], "client-1");
    }

    void filesAreCapturedTooAndNothingIsOverwritten() {
        const Scratch scratch;
        const MadeUpGame game{.seconds = 60};
        const std::string client =
            game.client() + markLine(10, "a") + markLine(12, "b") + markLine(50, "c");
        std::ignore = scratch.write("run-001-mark.seedcap", "mine");
        const Finished done =
            runOn(scratch, game.server(), client, "record --capture-on mark --json -o run.seedcap");
        QCOMPARE(done.status, 0);
        QCOMPARE(scratch.read("run-001-mark.seedcap"), "mine");
        QCOMPARE(done.json()["captures"][0]["file"], "run-002-mark.seedcap");
        QCOMPARE(done.json()["captures"][0]["note"], "a\nb");
        QCOMPARE(done.json()["captures"][1]["time"], 50);
    }

    void aFloodStopsAtTheBudget() {
        const Scratch scratch;
        const MadeUpGame game{.seconds = 60};
        std::string client = game.client();
        for (int i = 0; i < 30; ++i) {
            client += markLine(2 * i, "again");
        }
        const Finished done =
            runOn(scratch, game.server(), client,
                  "record --capture-on mark --after 1 --capture-budget 300KB --json -o bugs");
        const qsizetype count = filesIn(scratch, "bugs").size();
        QVERIFY(count > 0 && count < 10);
        QCOMPARE(done.json()["not_captured"].toInt(), 30 - count);
        VERIFY_CONTAINS(done.err, "--capture-budget");
    }

    void badOptionsAreRefusedAtOnce() {
        const Scratch scratch;
        const std::pair<const char*, const char*> cases[] = {
            {"--capture-on marks -o bugs", "Did you mean 'mark'"},
            {"--capture-on mark --before -1 -o bugs", "from 0 to 3600"},
            {"--after 1 -o run.seedcap", "requires --capture-on"},
            {"--capture-on mark -o server.jsonl", "cannot write to this folder"}};
        for (const auto& [options, words] : cases) {
            const Finished done = runOn(scratch, "", "", QString("record ") + options);
            QCOMPARE(done.status, 2);
            VERIFY_CONTAINS(done.err, words);
        }
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(unattended_test, seedscope::test::UnattendedTest)
#include "unattended_test.moc"
