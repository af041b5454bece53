#include "app/studio/rooms/room_editor.h"
#include "genlib/formats/recipe_json.h"
#include "tests/studio/tester.h"
#include "tests/support/command_line.h"

#include <QComboBox>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>

using namespace seedscope;
using namespace seedscope::test;

/// Captures in the Design workspace, far from where they were made.
class OpeningTest : public QObject {
    Q_OBJECT

    /// Saves it in the home folder.
    QString saved(const Capture& capture) {
        must(writeCapture(capture, home_->at("bug.seedcap")));
        return home_->filePath("bug.seedcap");
    }

    /// Of a dungeon whose rooms are then deleted.
    Capture ofLostRooms() {
        Capture capture =
            captureOf(recipeOf(home_->drawRooms().toStdString()), "Small", "room_count > 20");
        QDir(home_->filePath("game")).removeRecursively();
        return capture;
    }

    std::optional<UserHome> home_;

private slots:
    void init() { home_.emplace(); }

    void aBadSeedReachesAColleagueWhoHasNoneOfItsFiles() {
        Folder mail;
        const QString bug = mail.filePath("bug.seedcap");
        QImage seen;
        {
            Tester tester(home_->drawRooms());
            const QPoint place = tester.view()->rect().center() + QPoint(31, -17);
            tester.view()->zoomBy(1.7, place);
            tester.click("layer.nodes");
            tester.click("layer.grid");
            tester.press(Qt::Key_Comma);
            QTest::mouseClick(tester.view(), Qt::RightButton, {}, place);
            seen = tester.canvas();
            const QString file = tester.shoot();
            Tester::typeOn("<i>Far</i> too small\troom_count > 20");
            tester.finish();
            QVERIFY(QFile::copy(file, bug));
            QVERIFY(!bytesOf(bug).contains(home_->path().toUtf8()));
        }
        home_.emplace();

        Tester colleague;
        QVERIFY(colleague.canvas() != seen);
        colleague.open(bug);
        QCOMPARE(colleague.canvas(), seen);
        QCOMPARE(colleague.text("captured.note"), "<i>Far</i> too small");
        QCOMPARE(colleague.find<QLabel>("captured.note")->textFormat(), Qt::PlainText);
        QCOMPARE(colleague.text("captured.state"), "Does not hold: room_count is 12");
        QCOMPARE(colleague.window.windowTitle(), "bug.seedcap — Seedscope");
        QCOMPARE(home_->files(), QStringList());
        QCOMPARE(QDir(mail.path()).entryList(QDir::Files | QDir::Hidden),
                 QStringList{"bug.seedcap"});

        const Finished replay = runCli({"replay", bug});
        QCOMPARE(replay.status, 0);
        VERIFY_CONTAINS(replay.out, "same");
    }

    void tuningGoesOnWithTheCapturesRooms() {
        const Capture capture = ofLostRooms();
        Tester tester;
        tester.open(saved(capture));
        QTRY_VERIFY(tester.inRow<QLabel>("room_set", "origin")->isVisible());
        QCOMPARE(tester.inRow<QComboBox>("room_set")->currentText(), "rooms");
        tester.set("room_count", "25");
        tester.settle();
        QCOMPARE(tester.text("captured.state"), "Holds: room_count is 25");

        const std::string tuned = tester.shown();
        tester.press(Qt::Key_C);
        VERIFY_CONTAINS(clipboard(), "room_set=game/rooms,");
        tester.click("captured.back");
        QCOMPARE(tester.shown(), capture.seed->digest);
        tester.press(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(tester.shown(), tuned);

        tester.answer("export.json", home_->filePath("tuned"));
        QTRY_VERIFY(bytesOf(home_->filePath("tuned.json")).contains(tuned.c_str()));
        const QByteArray before = bytesOf(home_->filePath("bug.seedcap"));
        tester.answer("file.save", home_->filePath("fix"));
        QCOMPARE(bytesOf(home_->filePath("bug.seedcap")), before);
        QCOMPARE(digestOf(must(generate(must(loadRecipe(home_->at("fix.recipe")))))), tuned);
        QCOMPARE(tester.shown(), tuned);
        QVERIFY(!tester.inRow<QLabel>("room_set", "origin")->isVisible());
    }

    void aRecipeIsNeverSavedAsACapture() {
        Tester tester("streams");
        tester.answer("file.save", home_->filePath("new.seedcap"));
        VERIFY_CONTAINS(tester.banner("mishap"), "new.seedcap is the name of a capture");
        QCOMPARE(home_->files(), QStringList());
    }

    void theRoomsAreReadOnlyUntilTheyAreCopied() {
        const Capture capture = ofLostRooms();
        Tester tester;
        tester.open(saved(capture));
        tester.press(Qt::Key_E);
        QTRY_VERIFY(tester.find<RoomEditor>()->isSettled());
        QCOMPARE(tester.find<QListWidget>("rooms.list")->count(), 2);
        QCOMPARE(tester.text("rooms.readOnly"), "From the capture");
        VERIFY_CONTAINS(tester.text("rooms.summary"), "50 of 50");
        QVERIFY(!tester.find<QAction>("rooms.new")->isEnabled());

        tester.answer("rooms.copy", home_->filePath("mine"));
        QCOMPARE(home_->files(), (QStringList{"bug.seedcap", "mine/cross.png", "mine/lair.png"}));
        QCOMPARE(tester.shown(), capture.seed->digest);
        QVERIFY(tester.find<QAction>("rooms.new")->isEnabled());
    }

    void theWorkComesBackWithTheCapturesRooms() {
        const QString file = saved(ofLostRooms());
        std::string tuned;
        {
            Tester tester;
            tester.open(file);
            tester.set("room_count", "25");
            tuned = tester.shown();
        }
        QCOMPARE(Tester().shown(), tuned);
        QFile::remove(file);
        VERIFY_CONTAINS(Tester().banner("mishap"), "bug.seedcap, which can no longer be read");
    }

    void theStoredResultIsShownWhereTodaysDiffers() {
        // As if another revision had made something else of this seed.
        const Recipe recipe = recipeOf("digger");
        Capture capture = captureOf(recipe.withSeed(2));
        capture.seed->recipe.seed = 1;
        capture.seed->recipe.revision = 99;
        Tester tester;
        tester.open(saved(capture));
        QCOMPARE(tester.shown(), capture.seed->digest);
        VERIFY_CONTAINS(tester.banner("stored"), "made with revision 99 of digger");
        QCOMPARE(readBack(tester.shoot()).seed->digest, capture.seed->digest);
        tester.finish();

        runCli({"generate", "digger", "--seed", "2", "-o", "cli.png"}, home_->path());
        tester.answer("export.png", home_->filePath("stored"));
        QTRY_VERIFY(QFile::exists(home_->filePath("stored.png")));
        QCOMPARE(QImage(home_->filePath("stored.png")), QImage(home_->filePath("cli.png")));

        tester.remedy("stored");
        QCOMPARE(tester.shown(), digestOf(must(generate(recipe))));
        tester.remedy("stored");
        QCOMPARE(tester.shown(), capture.seed->digest);
        tester.press(Qt::Key_N);
        tester.settle();
        QCOMPARE(tester.banner("stored"), "");
    }

    void withoutItsAssetsItShowsTheStoredResultOrFindsThem() {
        Capture capture = ofLostRooms();
        capture.seed = withoutAssets(*capture.seed);
        Tester tester;
        tester.open(saved(capture));
        QCOMPARE(tester.shown(), capture.seed->digest);
        VERIFY_CONTAINS(tester.banner("stored"), "assets were left out");
        QCOMPARE(tester.banner("verdict"), "");
        QCOMPARE(tester.text("metric.room_count"), "12");

        home_->drawRooms();
        tester.open(saved(capture));
        QCOMPARE(tester.shown(), capture.seed->digest);
        QCOMPARE(tester.banner("stored"), "");
    }

    void aSeedThatFailsOpensWithItsFailure_data() {
        QTest::addColumn<QStringList>("room");
        QTest::addColumn<QString>("failure");
        QTest::newRow("no way to grow") << QStringList{"##+##", "#...#", "#####"} << "room";
        QTest::newRow("a stray colour") << QStringList{"##+##", "#.?.#", "##+##"} << "#10f010";
    }

    void aSeedThatFailsOpensWithItsFailure() {
        QFETCH(QStringList, room);
        QFETCH(QString, failure);
        home_->draw("game/rooms/only.png", room);
        const QString file =
            Tester("seedscope:jigsaw/1/7,room_set=" + home_->filePath("game/rooms")).shoot();
        QDir(home_->filePath("game")).removeRecursively();
        QCOMPARE(readBack(file).seed->digest, "");

        Tester tester("island");
        tester.open(file);
        VERIFY_CONTAINS(tester.banner("verdict"), failure);
        QCOMPARE(tester.banner("stored"), "");
        QCOMPARE(tester.view()->picture() != nullptr, readBack(file).seed->result != nullptr);
    }

    void itOpensFromADropAndFromTheRecentOnes() {
        const Capture capture = captureOf(recipeOf("streams"));
        Tester tester("island");
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(saved(capture))});
        QDragEnterEvent enter({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(tester.design, &enter);
        QCoreApplication::sendEvent(tester.design, &drop);
        QCOMPARE(tester.shown(), capture.seed->digest);

        tester.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(tester.recipe(), recipeOf("island"));
        QVERIFY(!tester.find("captured")->isVisible());
        QMenu* recent = tester.design->menus()[0]->actions()[2]->menu();
        emit recent->aboutToShow();
        recent->actions().at(0)->trigger();
        QCOMPARE(tester.shown(), capture.seed->digest);
    }

    void aBadFileIsRefusedByName_data() {
        const QByteArray good = bytesOf(saved(captureOf(recipeOf("streams"))));
        constexpr int sqliteUserVersion = 63;
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<int>("status");
        QTest::newRow("good") << good << 0;
        QTest::newRow("cut short") << good.left(good.size() / 2) << 2;
        QTest::newRow("foreign") << QByteArray("a shopping list") << 2;
        QTest::newRow("newer") << QByteArray(good).replace(sqliteUserVersion, 1, "\x63") << 2;
    }

    void aBadFileIsRefusedByName() {
        QFETCH(QByteArray, bytes);
        QFETCH(int, status);
        const QString file = home_->write("theirs.seedcap", bytes);
        QProcess studio;
        studio.start(program("seedscope-studio"), {file, "--screenshot", home_->filePath("a.png")});
        QVERIFY(studio.waitForFinished(60000));
        QCOMPARE(studio.exitCode(), status);
        QCOMPARE(studio.readAllStandardError().contains("theirs.seedcap"), status != 0);

        Tester tester("island");
        tester.open(file);
        QCOMPARE(tester.banner("refusal").contains("theirs.seedcap"), status != 0);
        QCOMPARE(tester.recipe().generator->name, status != 0 ? "island" : "streams");
    }

    void goalsOutliveAPresetALinkAndAReset() {
        Tester tester("island");
        Recipe recipe = tester.recipe();
        recipe.goals["dry"] = {{"land_share", {0.5, 1}}};
        tester.design->document().edit(recipe, "Add Goal");
        tester.click("preset." + QString::fromStdString(recipe.generator->presets.back().name));
        QVERIFY(tester.recipe().values != recipe.values);
        Studio::type(tester.find<QLineEdit>("seed"), "seedscope:island/1/9,octaves=2");
        QCOMPARE(tester.recipe().seed, 9);
        tester.find<QAction>("edit.reset")->trigger();
        QVERIFY(tester.recipe().goals == recipe.goals);
        tester.click("generator.streams");
        QVERIFY(tester.recipe().goals.empty());
    }
};

SEEDSCOPE_TEST(opening_test, OpeningTest)
#include "opening_test.moc"
