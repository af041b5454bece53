#include "genlib/formats/png.h"
#include "genlib/generators/dungeon/room_set.h"
#include "tests/support/worlds.h"

using namespace seedscope;
using namespace seedscope::test;

class RoomSetTest : public QObject {
    Q_OBJECT

    Result<AssetPointer> tryLoad(const Folder& folder) {
        return cache_.load(roomSetAsset, folder.at());
    }

    std::shared_ptr<const RoomSet> load(const Folder& folder) {
        return std::static_pointer_cast<const RoomSet>(must(tryLoad(folder)));
    }

    AssetCache cache_;

private slots:
    void roomsLoadInNameOrderAndStrayFilesAreIgnored() {
        Folder folder;
        for (const char* name : {"c.png", "B.PNG", "a.png"}) {
            folder.draw(name, crossroads);
        }
        folder.write("._a.png", "Mac OS X");
        folder.write("notes.md", "to do");
        const auto set = load(folder);
        QCOMPARE(set->rooms.size(), 3);
        QCOMPARE(set->rooms[0].name + set->rooms[1].name + set->rooms[2].name, "B.PNGa.pngc.png");
        QCOMPARE(load(folder), set);
    }

    void theDigestFollowsThePixelsNotTheEncoding() {
        Folder folder;
        folder.draw("a.png", lair);
        const std::string digest = load(folder)->digest;
        const QString file = folder.filePath("a.png");
        QVERIFY(QImage(file).convertToFormat(QImage::Format_Indexed8).save(file));
        QCOMPARE(load(folder)->digest, digest);
        folder.draw("a.png", crossroads);
        QVERIFY(load(folder)->digest != digest);
    }

    void doorwaysAreRunsOnTheOuterEdge() {
        Folder folder;
        folder.draw("a.png", {"#+++#  ", "#...#  ", "#.+.#+#", "#.....#", "#######"});
        const std::vector<Door> doorways = load(folder)->sprites.at(0).doorways;
        QCOMPARE(doorways.size(), 2);
        QVERIFY((doorways[0].start == Cell{1, 0} && doorways[0].width == 3 &&
                 doorways[0].side == Side::North));
        QVERIFY((doorways[1].start == Cell{5, 2} && doorways[1].width == 1 &&
                 doorways[1].side == Side::North));
    }

    void aColourOutsideThePaletteIsPlaced() {
        Folder folder;
        folder.draw("crypt.png", {"#+#", "#.?", "###"});
        const QString message = messageOf(tryLoad(folder));
        VERIFY_CONTAINS(message, "crypt.png: pixel (2, 1) is #10f010");
        VERIFY_CONTAINS(message, "'connector', #00ff00");
    }

    void aPaletteExtendsTheDefaults_data() {
        QTest::addColumn<QByteArray>("palette");
        QTest::newRow("clean") << QByteArray("{\"trap\": \"#10f010\"}");
        QTest::newRow("typed") << QByteArray("\xef\xbb\xbf{\r\n\"Trap\": [\" 10F010\"]\r\n}");
        QTest::newRow("reversed") << QByteArray("{\"#10F010\": \"trap\"}");
    }

    void aPaletteExtendsTheDefaults() {
        QFETCH(QByteArray, palette);
        Folder folder;
        folder.draw("a.png", {"#+##", "#.?#", "####"});
        folder.write("Palette.json", palette);
        const auto set = load(folder);
        QCOMPARE(set->nodeTypes.at(set->sprites.at(0).nodes.at(0).type).name, "trap");
    }

    void badFilesAreNamed() {
        Folder folder;
        VERIFY_CONTAINS(messageOf(tryPlan(recipeOf("rooms", {"room_set=" + folder.at()}))),
                        "no usable room");
        folder.write("a.png", "GIF89a");
        VERIFY_CONTAINS(messageOf(tryLoad(folder)), "a.png: not a readable PNG");
        folder.draw("a.png", {QString(300, '#')});
        VERIFY_CONTAINS(messageOf(tryLoad(folder)), "300×1 pixels, and the limit is 256");
        folder.write("palette.json", "{\"wall\": \"black\"}");
        VERIFY_CONTAINS(messageOf(tryLoad(folder)), "palette.json: 'wall' cannot be 'black'");
    }

    void everyKindOfPngDecodes() {
        const QDir suite = outsideData("pngsuite");
        if (!suite.exists()) {
            QSKIP("../shared/data/pngsuite is absent");
        }
        const QFileInfoList files = suite.entryInfoList({"*.png"});
        QVERIFY(files.size() >= 50);
        for (const QFileInfo& file : files) {
            const Raster<Colour> image =
                must(decodePng(bytesOf(file.filePath()).toStdString(), 256));
            QByteArray expected = bytesOf(suite.filePath("expected/" + file.baseName() + ".rgba"));
            if (expected.isEmpty()) { // the suite has none for 16 bits with alpha
                const QImage byQt =
                    QImage(file.filePath()).convertToFormat(QImage::Format_RGBA8888);
                expected =
                    QByteArray(reinterpret_cast<const char*>(byQt.constBits()), byQt.sizeInBytes());
            }
            QCOMPARE(expected.size(), 4 * image.size());
            int worst = 0;
            for (qsizetype i = 0; i < expected.size(); ++i) {
                const QRgb pixel = image.values()[i / 4];
                const std::array channels = {qRed(pixel), qGreen(pixel), qBlue(pixel),
                                             qAlpha(pixel)};
                const bool matters = i % 4 == 3 || qAlpha(pixel) != 0;
                worst = std::max(
                    worst,
                    matters ? std::abs(channels[i % 4] - static_cast<uchar>(expected[i])) : 0);
            }
            QVERIFY2(worst <= (file.baseName().endsWith("16") ? 1 : 0),
                     qPrintable(file.fileName()));
        }
    }

    void rulesAsPeopleTypeThemAreTheCleanOnes() {
        Folder folder;
        folder.draw("Big Hall.png", crossroads);
        folder.write("rooms.txt",
                     "[room big hall]\nweight = 2\ntags = a b\n[tag a]\nplace = main path\n");
        const std::string digest = load(folder)->digest;
        folder.write("rooms.txt",
                     "\xef\xbb\xbf# Rules\r\n\r\n[ Room  BIG*.PNG ]\r\n\tWeight: 2.0 # often\r\n"
                     "Tags=A, B\r\n[TAG a]\r\nplace = Main-Path");
        QCOMPARE(load(folder)->digest, digest);
        folder.write("rooms.txt",
                     "[room big hall]\nweight = 3\ntags = a b\n[tag a]\nplace = main path\n");
        QVERIFY(load(folder)->digest != digest);
    }

    void badRulesNameTheLine_data() {
        QTest::addColumn<QByteArray>("rules");
        QTest::addColumn<QString>("expected");
        const auto add = [](const char* rules, const char* expected) {
            QTest::newRow(expected) << QByteArray(rules) << expected;
        };
        add("\nweight = 2", "rooms.txt: line 2:");
        add("[a]", "[room NAME], [tag NAME] or [base NAME]");
        add("[room a]\nwieght = 2", "line 2: unknown key 'wieght'. Did you mean 'weight'?");
        add("[room a]\nweight = 0,5", "with a point for decimals");
        add("[room a]\nleast = 3\nmost = 2", "a.png: least (3) is above most (2)");
        add("[tag a]\nplace = first", "anywhere, start, base");
        add("[room a]\ntags = x y\n[tag x]\nplace = last\n[tag y]\nplace = secret",
            "both 'last' and 'secret'");
        add("[base b]\narm = 3", "write a direction");
        add("[base b]\njoin = north", "put an 'arm' before it");
    }

    void badRulesNameTheLine() {
        QFETCH(QByteArray, rules);
        QFETCH(QString, expected);
        Folder folder;
        folder.draw("a.png", crossroads);
        folder.write("rooms.txt", rules);
        VERIFY_CONTAINS(messageOf(tryLoad(folder)), expected);
    }

    void likelyMistakesAreWarnedOf() {
        Folder folder;
        folder.draw("gap.png", {"#+###", "#....", "#####"});
        folder.draw("inner.png", {"#+###", "#...#", "#..+#", "#####"});
        folder.write("rooms.txt", "[base b]\narm = north 2 coridor\n");
        const std::vector<std::string> warnings = load(folder)->warnings;
        QCOMPARE(warnings.size(), 3);
        VERIFY_CONTAINS(warnings[0].c_str(), "gap.png: its floor at (4, 1) has no wall");
        VERIFY_CONTAINS(warnings[1].c_str(), "inner.png: its connector at (3, 2) is no doorway");
        VERIFY_CONTAINS(warnings[2].c_str(), "line 2: no room has the tag 'coridor'");
    }

    void aRoomThatCannotBeCrossedIsLeftOutWithAWarning() {
        Folder folder;
        folder.draw("a.png", crossroads);
        folder.draw("split.png", {"#####", "+.#.+", "#####"});
        const auto set = load(folder);
        QCOMPARE(set->sprites.size(), 1);
        VERIFY_CONTAINS(QString::fromStdString(set->warnings.at(0)), "split.png is left out");
    }
};

SEEDSCOPE_TEST(room_set_test, RoomSetTest)
#include "room_set_test.moc"
