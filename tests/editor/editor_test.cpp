#include "tests/editor/editor.h"

#include "genlib/generators/dungeon/room_rules.h"
#include "tests/tiled/maps.h"

#include <QDesktopServices>

#include <sys/resource.h>

#include <csignal>

using namespace seedscope;
using namespace seedscope::test;

class EditorTest : public QObject {
    Q_OBJECT

    [[nodiscard]] QString set() const { return folder_->filePath("set"); }

    [[nodiscard]] QStringList onDisk(const QString& room) const {
        return rowsOf(QImage(set() + '/' + room + ".png"));
    }

    /// While it lives no file can grow, as on a full disk, even for the superuser.
    static auto fillDisk() {
        rlimit before{};
        getrlimit(RLIMIT_FSIZE, &before);
        const rlimit none = {0, before.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &none);
        return qScopeGuard([before] { setrlimit(RLIMIT_FSIZE, &before); });
    }

    Folder settings_;
    std::optional<Folder> folder_;
    QUrl opened_;
    const QStringList withMonster_ = {"##+##", "#m..#", "+...+", "#...#", "##+##"};

public slots:
    void noteOpened(const QUrl& url) { opened_ = url; }

private slots:
    void initTestCase() { keepSettingsIn(settings_.path()); }

    void init() {
        QSettings().clear();
        folder_.emplace();
        folder_->draw("set/cross.png", crossroads);
    }

    void aStrokeIsSavedShownAndUndoneWithTheRecipe() {
        Editor editor(set());
        editor.toggle();
        const std::string before = editor.shown();
        editor.paint("monster", {1, 1}, {1, 1});
        QCOMPARE(onDisk("cross"), withMonster_);
        const std::string after = editor.shown();
        QVERIFY(after != before);

        editor.press(Qt::Key_N);
        editor.undo();
        QCOMPARE(editor.shown(), after);
        editor.undo();
        QCOMPARE(onDisk("cross"), crossroads);
        QCOMPARE(editor.shown(), before);
        editor.redo();
        QCOMPARE(editor.onSheet(), withMonster_);

        Editor::drag(editor.sheet(), {0, 0}, {1, 0}, Qt::RightButton);
        Studio::type(editor.find<QLineEdit>("rooms.size"), "6x2");
        QCOMPARE(onDisk("cross"), (QStringList{"  +## ", "#m..# "}));
        Studio::type(editor.find<QLineEdit>("rooms.size"), "999");
        VERIFY_CONTAINS(editor.banner("rooms.problem"), "from 1 to 256");
    }

    void paintingASavedAreaRaisesNoAlarm() {
        Editor editor(set());
        editor.answer("file.save", folder_->filePath("area.recipe"));
        editor.toggle();
        editor.paint("monster", {1, 1}, {1, 1});
        editor.settleAll();
        QVERIFY(!editor.banner("verdict").contains("differ"));
        QVERIFY(editor.design->document().isModified());
    }

    void anOutsideSaveIsShownAndNeverUndone() {
        Editor editor(set());
        editor.toggle();
        editor.paint("monster", {1, 1}, {1, 1});
        editor.settleAll();
        folder_->draw("set/cross.png", lair);
        QTRY_COMPARE_WITH_TIMEOUT(editor.onSheet(), lair, 60000);
        editor.undo();
        QCOMPARE(onDisk("cross"), lair);
        VERIFY_CONTAINS(editor.banner("rooms.mishap"), "Another program has changed cross.png");
    }

    void aFailedWriteLosesNothing() {
        Editor editor(set());
        editor.toggle();
        bool closed = true;
        {
            const auto full = fillDisk();
            editor.paint("monster", {1, 1}, {1, 1});
            editor.paint("chest", {3, 3}, {3, 3});
            QTimer::singleShot(0, &editor.window,
                               [] { QApplication::activeModalWidget()->close(); });
            closed = editor.window.close();
        }
        QVERIFY(!closed);
        editor.settleAll();
        VERIFY_CONTAINS(editor.banner("rooms.unsaved"), "cannot write");
        QCOMPARE(onDisk("cross"), crossroads);
        QCOMPARE(editor.onSheet(), lair);
        editor.takeRemedy("rooms.unsaved");
        QCOMPARE(onDisk("cross"), lair);
        QCOMPARE(editor.banner("rooms.unsaved"), "");
    }

    void anOutsideSaveAndUnsavedStrokesBothSurvive() {
        Editor editor(set());
        editor.toggle();
        {
            const auto full = fillDisk();
            editor.paint("monster", {1, 1}, {1, 1});
        }
        folder_->draw("set/cross.png", lair);
        editor.takeRemedy("rooms.unsaved");
        QCOMPARE(onDisk("cross"), lair);
        QCOMPARE(onDisk("cross_2"), withMonster_);
    }

    void aStrayColourIsShownAndRepainted() {
        folder_->draw("set/odd.png", {"##?##", "#...#", "+...+", "#...#", "##+##"});
        Editor editor(set());
        editor.toggle();
        VERIFY_CONTAINS(editor.findings(), "odd.png: pixel (2, 0) is #10f010");
        VERIFY_CONTAINS(editor.findings(), "nearest entry is 'connector'");
        editor.choose("odd");
        editor.takeRemedy("rooms.problem");
        QCOMPARE(onDisk("odd"), crossroads);
        QVERIFY(!editor.findings().contains("palette"));
        QCOMPARE(editor.banner("rooms.problem"), "");
    }

    void theCheckFollowsTheStrokes() {
        folder_->draw("set/lair.png", lair);
        Editor editor(set());
        editor.toggle();
        QCOMPARE(editor.findings(), "");
        VERIFY_CONTAINS(editor.list()->item(1)->toolTip(), "In 50 of 50 dungeons");
        editor.choose("lair");
        editor.paint("wall", {1, 2}, {2, 1});
        VERIFY_CONTAINS(editor.findings(), "lair.png: ");
        VERIFY_CONTAINS(editor.list()->item(1)->toolTip(), "In 0 of 50 dungeons");
    }

    void aNameIsSafeAndOverwritesNothing() {
        Editor editor(set());
        editor.toggle();
        for (const char* unsafe : {"../up", ".hidden", " ", "a:b", "NUL", "<b>x</b>"}) {
            VERIFY_CONTAINS(editor.name("rooms.new", unsafe), "cannot name a file");
        }
        VERIFY_CONTAINS(editor.name("rooms.new", "Cross.PNG"), "'Cross_2' is free");
        QCOMPARE(QDir(set()).entryList(QDir::Files | QDir::Hidden), QStringList{"cross.png"});

        QCOMPARE(editor.name("rooms.duplicate", "bed & %1 board"), "");
        QCOMPARE(onDisk("bed & %1 board"), crossroads);
        editor.undo();
        editor.settleAll();
        QCOMPARE(QDir(set()).entryList(QDir::Files), QStringList{"cross.png"});
        QCOMPARE(editor.onSheet(), crossroads);
    }

    void aClickOpensARoomAndADragDoesNot() {
        folder_->draw("set/lair.png", lair);
        Editor editor(set());
        const PicturePointer picture = editor.view()->picture();
        const auto& rooms = picture->artifact().find<RoomsLayer>("rooms")->items;
        const Cell inLair =
            std::ranges::find(rooms, "lair.png", &PlacedRoom::source)->position + Cell{2, 2};
        Editor::drag(editor.view(), inLair, inLair + Cell{9, 0});
        QVERIFY(!editor.pane()->isVisible());
        Editor::drag(editor.view(), inLair, inLair);
        editor.settleAll();
        QVERIFY(editor.pane()->isVisible());
        QCOMPARE(editor.onSheet(), lair);

        const QImage lairsMarked = editor.view()->grab().toImage();
        editor.choose("cross");
        QVERIFY(editor.view()->grab().toImage() != lairsMarked);
    }

    void aBundledSetIsCopiedBeforeItIsPainted() {
        Editor editor;
        editor.toggle();
        const std::string dungeon = editor.shown();
        const QStringList room = editor.onSheet();
        Editor::drag(editor.sheet(), {0, 0}, {3, 3}, Qt::RightButton);
        QCOMPARE(editor.onSheet(), room);

        editor.answer("rooms.copy", folder_->filePath("mine"));
        editor.settleAll();
        QCOMPARE(toText(editor.recipe().values.at("room_set")), folder_->at("mine"));
        QCOMPARE(editor.shown(), dungeon);
        Editor::drag(editor.sheet(), {0, 0}, {3, 3}, Qt::RightButton);
        QVERIFY(editor.onSheet() != room);
        VERIFY_CONTAINS(messageOf(copyRoomSet("bundled:keep", folder_->at("set"))), "not empty");
    }

    void aTiledRoomIsReadOnlyAndItsImagesAreNoRooms() {
        saveRoomSet(set());
        Editor editor(set());
        editor.toggle();
        const int rooms = editor.list()->count();
        editor.choose(QFileInfo(QDir(set()).entryList({"*.tmx"}).at(0)).baseName());
        VERIFY_CONTAINS(editor.find<QLabel>("rooms.readOnly")->text(), "in Tiled");
        const QStringList room = editor.onSheet();
        VERIFY_CONTAINS(room.join(""), "+");
        Editor::drag(editor.sheet(), {0, 0}, {3, 3}, Qt::RightButton);
        QCOMPARE(editor.onSheet(), room);

        folder_->write("set/rooms.txt", "nonsense");
        QTRY_VERIFY_WITH_TIMEOUT(editor.findings().contains("rooms.txt"), 60000);
        QCOMPARE(editor.list()->count(), rooms);
    }

    void theRulesOpenWithATemplateThatWorks() {
        QDesktopServices::setUrlHandler("file", this, "noteOpened");
        folder_->draw("set/hall.png", lair);
        Editor editor(set());
        editor.toggle();
        editor.find<QAction>("rooms.rules")->trigger();
        QCOMPARE(opened_.toLocalFile(), set() + "/rooms.txt");

        QString rules = bytesOf(opened_.toLocalFile());
        rules.replace(QRegularExpression("\n# (\\[|\\w+ =)"), "\n\\1");
        const std::vector<std::string> names = {"hall.png"};
        QCOMPARE(must(RoomRules::parse(rules.toStdString(), names)).rooms[0].place, Place::Last);
        folder_->write("set/rooms.txt", rules.toUtf8());
        editor.find<QAction>("rooms.rules")->trigger();
        QCOMPARE(bytesOf(opened_.toLocalFile()), rules.toUtf8());
        QDesktopServices::unsetUrlHandler("file");
    }
};

SEEDSCOPE_TEST(editor_test, EditorTest)
#include "editor_test.moc"
