#include "app/studio/rooms/room_editor.h"
#include "tests/studio/tester.h"

#include <QCheckBox>

using namespace seedscope;
using namespace seedscope::test;

/// The capture key and the review sheet.
class CaptureTest : public QObject {
    Q_OBJECT

    static QImage screenshotIn(const QString& file) {
        return QImage::fromData(QByteArray::fromStdString(readBack(file).screenshot));
    }

    static QRect areaOf(const QWidget* widget) {
        return {widget->mapTo(widget->window(), QPoint()), widget->size()};
    }

    /// They are all that is green in the room editor.
    static bool showsDoorways(const QImage& image) {
        const QImage plain = image.convertToFormat(QImage::Format_ARGB32);
        const auto* pixels = reinterpret_cast<const QRgb*>(plain.constBits());
        return std::any_of(pixels, pixels + plain.sizeInBytes() / sizeof(QRgb), [](QRgb pixel) {
            return qGreen(pixel) > std::max(qRed(pixel), qBlue(pixel)) + 60;
        });
    }

    std::optional<UserHome> home_;

private slots:
    void init() { home_.emplace(); }

    void theKeyWritesTheFileAndTheReportAtOnce() {
        Tester tester("seedscope:streams/1/42,fill=0.8");
        const QImage canvas = tester.canvas();
        const QString file = tester.shoot();
        QCOMPARE(QFileInfo(file).dir(), home_->captures());
        QVERIFY(QFileInfo(file).fileName().startsWith("streams-42_"));
        QCOMPARE(readBack(file).seed->digest, tester.shown());
        QCOMPARE(screenshotIn(file).copy(areaOf(tester.view())),
                 canvas.convertToFormat(QImage::Format_RGB32));
        VERIFY_CONTAINS(clipboard(), "seedscope:streams/1/42,fill=0.8");

        Tester::typeOn("<b>Villages</b> in the river");
        tester.finish();
        QCOMPARE(readBack(file).note, "<b>Villages</b> in the river");
        VERIFY_CONTAINS(clipboard(), "in the river");
        QCOMPARE(home_->files().size(), 1);
    }

    void noCaptureReplacesAnother() {
        Tester tester("streams");
        // Whichever second the key is pressed in, its name is taken.
        for (int second = 0; second < 120; ++second) {
            const QString time =
                QDateTime::currentDateTime().addSecs(second).toString("yyyy-MM-dd_HHmmss");
            home_->write("Documents/Seedscope Captures/streams-1_" + time + ".seedcap", "theirs");
        }
        const QString file = tester.shoot();
        QVERIFY(file.endsWith("-2.seedcap"));
        QCOMPARE(bytesOf(QString(file).replace("-2.seedcap", ".seedcap")), "theirs");
    }

    void anExpectationIsCheckedAsItIsTyped() {
        Tester tester(home_->drawRooms());
        const QString file = tester.shoot();
        Tester::typeOn("Too few\troom_cuont > 20");
        VERIFY_CONTAINS(tester.text("capture.state"), "'room_count'");
        tester.click("capture.save");
        QCOMPARE(readBack(tester.written()).note, "");

        tester.find<QLineEdit>("capture.expectation")->selectAll();
        Tester::typeOn("room_count > 2");
        QCOMPARE(tester.text("capture.state"), "Holds: room_count is 12");
        Tester::typeOn("0");
        QCOMPARE(tester.text("capture.state"), "Does not hold: room_count is 12");
        tester.finish();
        QCOMPARE(readBack(file).seed->expectation, "room_count > 20");
    }

    void escapeKeepsTheNoteAndDiscardKeepsNothing() {
        Tester tester("streams");
        const QString kept = tester.shoot();
        Tester::typeOn("Half a thought");
        tester.finish(Qt::Key_Escape);
        QCOMPARE(readBack(kept).note, "Half a thought");

        tester.shoot();
        QCOMPARE(home_->files().size(), 2);
        tester.click("capture.discard");
        tester.awaitClosing();
        QCOMPARE(home_->files(), QStringList{QDir(home_->path()).relativeFilePath(kept)});
        QCOMPARE(clipboard(), "");
    }

    void itIsExportedAndSavedElsewhere() {
        Tester tester("streams");
        tester.shoot();
        Tester::typeOn("Dry <script>");
        tester.answerOnSheet("capture.png", home_->filePath("bug"));
        tester.answerOnSheet("capture.html", home_->filePath("bug"));
        tester.answerOnSheet("capture.saveAs", home_->filePath("bug"));
        tester.awaitClosing();
        QCOMPARE(home_->files(), (QStringList{"bug.html", "bug.png", "bug.seedcap"}));
        QVERIFY(QImage(home_->filePath("bug.png")).width() > 500);
        VERIFY_CONTAINS(bytesOf(home_->filePath("bug.html")), "Dry &lt;script&gt;");
        QCOMPARE(readBack(home_->filePath("bug.seedcap")).note, "Dry <script>");
    }

    void theFolderIsChosenAndRemembered() {
        QDir(home_->path()).mkdir("bugs");
        Tester().answer("window.capturesFolder", home_->filePath("bugs"));
        QCOMPARE(QFileInfo(Tester().shoot()).path(), home_->filePath("bugs"));
    }

    void aFolderThatCannotBeWrittenLosesNothing() {
        home_->write("Documents", "a file in the way");
        Tester tester("streams");
        QCOMPARE(tester.shoot(), "");
        Tester::typeOn("Keep me");
        tester.click("capture.save");
        QCOMPARE(tester.written(), "");
        VERIFY_CONTAINS(tester.banner("capture.mishap"), "cannot write into");
        tester.answerOnSheet("capture.saveAs", home_->filePath("bug"));
        tester.awaitClosing();
        QCOMPARE(readBack(home_->filePath("bug.seedcap")).note, "Keep me");
    }

    void whatIsLeftOutLeavesTheFileAndTheScreenshot() {
        Tester tester(home_->drawRooms());
        tester.press(Qt::Key_E);
        QTRY_VERIFY(showsDoorways(tester.window.grab(areaOf(tester.find("rooms.list"))).toImage()));
        const QString file = tester.shoot();
        QCOMPARE(readBack(file).seed->recipe.held("room_set")->names.size(), 2);
        QCOMPARE(readBack(file).view.settings["room"], "cross.png");
        const QRect rooms(0, 0, areaOf(tester.view()).left(), tester.window.height());
        QVERIFY(showsDoorways(screenshotIn(file).copy(rooms)));

        tester.click("capture.assets");
        QVERIFY(readBack(tester.written()).seed->recipe.heldAssets.empty());
        QVERIFY(!showsDoorways(screenshotIn(file).copy(rooms)));
        tester.click("capture.screenshot");
        QCOMPARE(readBack(tester.written()).screenshot, "");
        tester.click("capture.assets");
        QVERIFY(readBack(tester.written()).seed->recipe.held("room_set"));
    }

    void theScreenshotIsTheSameWhoeverTakesIt_data() {
        QTest::addColumn<QString>("folder");
        QTest::newRow("rooms that do not load") << "game/rooms";
        QTest::newRow("a missing folder") << "game/gone";
        QTest::newRow("the home folder") << "";
    }

    void theScreenshotIsTheSameWhoeverTakesIt() {
        QFETCH(QString, folder);
        QList<QImage> onScreen;
        QList<QImage> captured;
        for (const QString user : {"anna", "nana"}) {
            home_->draw(user + "/game/rooms/bad.png", {"#?#"});
            qputenv("HOME", home_->filePath(user).toUtf8());
            QSettings().clear();
            Tester tester("seedscope:jigsaw/1/7,room_set=" + home_->filePath(user + '/' + folder));
            tester.press(Qt::Key_E);
            tester.press(Qt::Key_C);
            QTRY_VERIFY(tester.find<RoomEditor>()->isSettled());
            onScreen << tester.window.grab().toImage();
            const QString file = tester.shoot();
            captured << screenshotIn(file);
            QVERIFY(!QString::fromStdString(readBack(file).seed->failure).contains(user));
            QVERIFY(!clipboard().contains(user));
        }
        QVERIFY(onScreen[0] != onScreen[1]);
        QCOMPARE(captured[0], captured[1]);
    }

    void aPlaceIsPinnedWithoutOpeningItsRoom() {
        Tester tester(home_->drawRooms());
        const QPoint middle = tester.view()->rect().center();
        tester.press(Qt::Key_M);
        QTest::mouseClick(tester.view(), Qt::LeftButton, {}, middle);
        QVERIFY(!tester.find<RoomEditor>()->isVisible());
        QCOMPARE(readBack(tester.shoot()).view.pin, tester.view()->view().toWorld(middle));
        tester.finish();

        tester.press(Qt::Key_N); // the place was in another dungeon
        QVERIFY(!readBack(tester.shoot()).view.pin);
    }
};

SEEDSCOPE_TEST(capture_test, CaptureTest)
#include "capture_test.moc"
