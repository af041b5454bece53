#include "tests/replay/project.h"
#include "tests/tiled/maps.h"

#include <csignal>

namespace seedscope::test {

class ShrinkCommandTest : public QObject {
    Q_OBJECT

private slots:
    void followsABugFromItsSeedToItsFix() {
        Project project;
        project.captureBug("bugs/crowd.seedcap");
        project.removeRooms();
        const Finished same = project.run({"replay", "bugs"});
        QCOMPARE(same.status, 0);
        VERIFY_CONTAINS(same.out, "same: expected spawn_count < 25, but spawn_count is");

        const Finished shrunk =
            project.run({"shrink", "bugs/crowd.seedcap", "-o", "small.seedcap"});
        QCOMPARE(shrunk.status, 0);
        VERIFY_CONTAINS(shrunk.out, "value tileset: marble → stone");
        VERIFY_CONTAINS(shrunk.out, "files left: pantry.png\n");
        const Capture small = must(readCapture(project.at("small.seedcap")));
        QCOMPARE(small.note, "far too many monsters");
        QCOMPARE(small.seed->expectation, Project::expectation);
        QVERIFY(std::get<std::int64_t>(small.seed->recipe.values.at("room_count")) <= 2);
        QCOMPARE(project.run({"replay", "small.seedcap"}).status, 0);

        project.drawRooms();
        const Finished broken = project.run({"replay", "bugs", "--against", "area.recipe"});
        QCOMPARE(broken.status, 1);
        VERIFY_CONTAINS(broken.out, "crowd.seedcap: still broken");
        project.mendPantry();
        const Finished fixed = project.run({"replay", "bugs", "--against", "area.recipe"});
        QCOMPARE(fixed.status, 0);
        VERIFY_CONTAINS(fixed.out, "crowd.seedcap: fixed");
        VERIFY_CONTAINS(fixed.out, "1 file of room_set changed: pantry.png");
        QCOMPARE(fixed.err, "");
    }

    void thinsOutABundledSetAndDropsTheOldView() {
        const Project project;
        project.succeed(
            {"capture", "jigsaw", "--preset", "halls", "--seed", "5", "-o", "a.seedcap"});
        project.edit("a.seedcap", [&](Capture& capture) {
            capture.screenshot = bytesOf(project.filePath("rooms/hall.png")).toStdString();
            capture.view.pin = Point{40, 40};
        });
        const QJsonDocument answer = project
                                         .run({"shrink", "a.seedcap", "--where", "room_count >= 7",
                                               "-o", "b.seedcap", "--json"})
                                         .json();
        QCOMPARE(answer["params"]["room_count"], 7);
        QCOMPARE(answer["seed"], "5");
        QCOMPARE(answer["smallest"], true);
        QVERIFY(answer["files"].toArray().size() <= 2);
        QVERIFY(answer["removed"].toArray().size() > 10);
        const Capture small = must(readCapture(project.at("b.seedcap")));
        QVERIFY(small.screenshot.empty() && !small.view.pin);
        QCOMPARE(std::ssize(small.seed->recipe.held("room_set")->names),
                 answer["files"].toArray().size());
        QCOMPARE(project.run({"replay", "a.seedcap"}).status, 0);
    }

    void aTiledRoomKeepsItsTileset() {
        const Project project;
        saveRoomSet(project.filePath("maps"));
        project.succeed({"generate", "jigsaw", "--set", "room_set=maps", "-o", "maps.recipe"});
        project.succeed({"capture", "maps.recipe", "--seed", "2", "-o", "bugs/a.seedcap"});
        VERIFY_CONTAINS(project.run({"replay", "bugs", "--against", "maps.recipe"}).out, ": same");
        QVERIFY(QDir(project.filePath("maps")).removeRecursively());
        project.succeed(
            {"shrink", "bugs/a.seedcap", "--where", "room_count >= 3", "-o", "bugs/b.seedcap"});
        const AssetFilesPointer files =
            must(readCapture(project.at("bugs/b.seedcap"))).seed->recipe.held("room_set");
        QCOMPARE(files->names.size(), 1);
        QVERIFY(files->bytes.contains("art/set.tsx"));
        QCOMPARE(project.run({"replay", "bugs", "-o", "pictures"}).status, 0);
        QCOMPARE(project.run({"replay", "bugs", "--against", "jigsaw", "-o", "pictures"}).status,
                 1);
        QVERIFY(!QImage(project.filePath("pictures/b.png")).isNull());
    }

    void keepsTheRoomThatAFailureNames() {
        Project project;
        project.draw("rooms/gate.png", {"#+++#", "#...#", "#####"});
        project.write("rooms/rooms.txt", "[room gate]\nleast = 1\n");
        std::ignore = project.run(
            {"capture", "jigsaw", "--set", "room_set=rooms", "--seed", "1", "-o", "a.seedcap"});
        project.succeed({"shrink", "a.seedcap", "-o", "b.seedcap"});
        const CapturedSeed small = *must(readCapture(project.at("b.seedcap"))).seed;
        VERIFY_CONTAINS(small.failure.c_str(), "gate.png has no partner");
        QVERIFY(small.recipe.held("room_set")->names.size() <= 3);
    }

    void refusesWhatItCannotShrink_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("message");
        QTest::newRow("untrue") << QStringList{"--where", "room_count > 40", "-o", "b.seedcap"}
                                << "nothing to shrink: room_count is 30.";
        QTest::newRow("no question") << QStringList{"-o", "b.seedcap"} << "--where";
        QTest::newRow("misspelt") << QStringList{"--where", "lops > 0", "-o", "b.seedcap"}
                                  << "Did you mean 'loops'";
        QTest::newRow("extension") << QStringList{"-o", "area.recipe"} << "ends in .seedcap";
        QTest::newRow("folder") << QStringList{"-o", "no/b.seedcap"} << "does not exist";
    }

    void refusesWhatItCannotShrink() {
        QFETCH(QStringList, arguments);
        QFETCH(QString, message);
        const Project project;
        project.succeed({"capture", "jigsaw", "--seed", "1", "-o", "a.seedcap"});
        const Finished done = project.run(QStringList{"shrink", "a.seedcap"} + arguments);
        QCOMPARE(done.status, 2);
        VERIFY_CONTAINS(done.err, message);
        QVERIFY(!QFile::exists(project.filePath("b.seedcap")));
    }

    void saysWhenTheStepsRanOut() {
        const Project project;
        project.captureBug("a.seedcap");
        const Finished done =
            project.run({"shrink", "a.seedcap", "--steps", "2", "-o", "b.seedcap"});
        QCOMPARE(done.status, 0);
        VERIFY_CONTAINS(done.err, "--steps ran out");
    }

    void ctrlCLeavesTheSmallestSoFar() {
        const Project project;
        project.succeed({"capture", "jigsaw", "--seed", "1", "-o", "a.seedcap"});
        QProcess process;
        process.setWorkingDirectory(project.path());
        process.start(program("seedscope"), {"shrink", "a.seedcap", "--where", "room_count >= 20",
                                             "--seeds", "1000000", "-o", "b.seedcap"});
        QVERIFY(process.waitForStarted());
        // A third of a second of its own time is well into a search that would take hours.
        const QString stat = QString("/proc/%1/stat").arg(process.processId());
        QTRY_VERIFY_WITH_TIMEOUT(bytesOf(stat).split(' ').value(13).toInt() > 30, 60000);
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 130);
        QCOMPARE(project.run({"replay", "b.seedcap"}).status, 0);
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(shrink_command_test, seedscope::test::ShrinkCommandTest)
#include "shrink_command_test.moc"
