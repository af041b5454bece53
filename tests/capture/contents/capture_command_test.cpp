#include "tests/capture/contents/captures.h"
#include "tests/support/command_line.h"

namespace seedscope::test {

class CaptureCommandTest : public QObject {
    Q_OBJECT

    static QString digestOf(const QString& source, const Folder& folder) {
        const Finished run = runCli({"generate", source, "--json"}, folder.path());
        return run.json()["digest"].toString(run.err);
    }

    /// Captures rooms that are then gone, and gives the digest.
    static QString captureInto(const Folder& folder, const QStringList& more = {}) {
        Folder source;
        const QString rooms = QString::fromStdString(saveRoomsBesideTilesets(source));
        const Finished run = runCli(QStringList{"capture", "jigsaw", "--seed", "5", "--set",
                                                "room_set=" + rooms, "-o", "a.seedcap", "--json"} +
                                        more,
                                    folder.path());
        return run.json()["digest"].toString("nothing was captured");
    }

private slots:
    void itSaysWhatItHolds() {
        const Folder folder;
        const Finished run =
            runCli({"capture", "digger", "--seed", "9", "--note", "odd", "--expect",
                    "unreachable > 0", "--pin", "3.5, 4", "-o", "a.seedcap"},
                   folder.path());
        QCOMPARE(run.status, 0);
        for (const char* part :
             {"seed 9 of digger", "'odd'", "does not hold", "seedscope:digger/"}) {
            VERIFY_CONTAINS(run.out, part);
        }
        QCOMPARE(must(readCapture(folder.at("a.seedcap"))).view.pin, (Point{3.5, 4}));
        const Finished diagnosis = runCli({"diagnose", "a.seedcap"}, folder.path());
        QCOMPARE(diagnosis.status, 2);
        VERIFY_CONTAINS(diagnosis.err, "a.seedcap holds no streams");
    }

    void badInputWritesNothing() {
        const Folder folder;
        for (const auto& [arguments, message] : std::vector<std::pair<QStringList, QString>>{
                 {{"digger", "--expect", "unrechable == 0", "-o", "a.seedcap"}, "'unreachable'?"},
                 {{"digger", "--pin", "3", "-o", "a.seedcap"}, "--pin cannot be '3'"},
                 {{"digger", "--pin", "9000,1", "-o", "a.seedcap"}, "off the map"},
                 {{"digger", "-o", "a.png"}, "ends in .seedcap"},
                 {{sampleRecording.c_str(), "-o", "a.seedcap"}, "holds no seed"}}) {
            const Finished run = runCli(QStringList{"capture"} + arguments, folder.path());
            QCOMPARE(run.status, 2);
            VERIFY_CONTAINS(run.err, message);
        }
        QVERIFY(QDir(folder.path()).isEmpty(QDir::Files | QDir::Hidden));
    }

    void aCaptureIsASourceForEveryCommand() {
        const Folder folder;
        const QString digest = captureInto(folder);
        QCOMPARE(digestOf("a.seedcap", folder), digest);
        for (const QString command : {"sweep a.seedcap --seeds 1..5", "check a.seedcap --count 5",
                                      "capture a.seedcap -o b.seedcap",
                                      "generate a.seedcap -o x.recipe -o x.tmx -o x.world"}) {
            const Finished run = runCli(command.split(' '), folder.path());
            QVERIFY2(run.status == 0, qPrintable(command + ": " + run.out + run.err));
        }
        QCOMPARE(digestOf("b.seedcap", folder), digest);
        QCOMPARE(digestOf("x.recipe", folder), digest);
        QVERIFY(!QImage(folder.filePath("x-tmx/sheet.png")).isNull());
    }

    void assetsThatWereLeftOutAreLookedForNearby() {
        Folder folder;
        const QString digest = captureInto(folder, {"--no-assets"});
        VERIFY_CONTAINS(digestOf("a.seedcap", folder), "game/rooms: cannot read the folder");
        saveRoomsBesideTilesets(folder);
        QCOMPARE(digestOf(folder.filePath("a.seedcap"), Folder()), digest);
    }

    void anExportWorksWhereverItIsMoved() {
        const Folder folder;
        const QString digest = captureInto(folder);
        const Finished run = runCli({"export", "a.seedcap", "-o", "out", "--json"}, folder.path());
        QCOMPARE(run.err, "");
        QCOMPARE(run.json()["files"].toArray().size(), 6);
        QVERIFY(QDir(folder.path()).rename("out", "moved"));
        QCOMPARE(digestOf("moved/seed.recipe", folder), digest);
        QCOMPARE(QJsonDocument::fromJson(bytesOf(folder.filePath("moved/result.json")))["digest"],
                 digest);
        VERIFY_CONTAINS(bytesOf(folder.filePath("moved/report.md")), digest);
        QVERIFY(QImage(folder.filePath("moved/report.png")).height() >
                QImage(folder.filePath("moved/result.png")).height());
    }

    void thePicturesShowThePinAndTheBuilds() {
        const Folder folder;
        const auto exported = [&](Capture capture, const QString& name) {
            capture.created = "2027-01-04T16:20:00Z";
            must(writeCapture(capture, folder.at("a.seedcap"), sampleRecording));
            runCli({"export", "a.seedcap", "-o", "out"}, folder.path());
            return QImage(folder.filePath("out/" + name));
        };
        Capture capture = captureOf("digger");
        const QImage bare = exported(capture, "result.png");
        capture.view.pin = Point{9, 9};
        QVERIFY(exported(capture, "result.png") != bare);
        QVERIFY(QFile::exists(folder.filePath("out/p1.jsonl")));

        capture.incident = Incident{.peers = {{"p1", "client", "one"}}};
        const QImage first = exported(capture, "report.png");
        QCOMPARE(exported(capture, "report.png"), first);
        capture.incident->peers[0].build = "two";
        QVERIFY(exported(capture, "report.png") != first);
    }

    void anExportWritesThroughNoLink() {
        Folder folder;
        must(writeCapture(captureOf("digger"), folder.at("a.seedcap"), sampleRecording));
        const QString precious = folder.write("precious", "mine");
        for (const QString name : {"p1.jsonl", "seed.recipe", "report.html"}) {
            const Folder out;
            QVERIFY(QFile::link(precious, out.filePath(name)));
            const Finished run = runCli({"export", "a.seedcap", "-o", out.path()}, folder.path());
            QCOMPARE(run.status, 2);
            VERIFY_CONTAINS(run.err, name + ": it is a symbolic link");
        }
        QCOMPARE(bytesOf(precious), "mine");
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(capture_command_test, seedscope::test::CaptureCommandTest)
#include "capture_command_test.moc"
