#include "genlib/core/text.h"
#include "tests/editor/editor.h"
#include "tests/tiled/maps.h"

#include <set>

using namespace seedscope;
using namespace seedscope::test;

/// The walk of `docs/first-area.md`.
class FirstAreaTest : public QObject {
    Q_OBJECT

    struct Drag {
        QString ink; ///< Empty for a walled room.
        Cell from;
        Cell to;
    };

    static void draw(Editor& editor, const QString& name, const std::vector<Drag>& drags) {
        QCOMPARE(editor.name("rooms.new", name), "");
        for (const Drag& drag : drags) {
            if (!drag.ink.isEmpty()) {
                editor.click("ink." + drag.ink);
            }
            Editor::drag(editor.sheet(), drag.from, drag.to);
        }
    }

    static void drawFiveRooms(Editor& editor) {
        draw(editor, "hall",
             {{"", {1, 1}, {13, 13}},
              {"connector", {6, 1}, {8, 1}},
              {"connector", {6, 13}, {8, 13}},
              {"connector", {1, 6}, {1, 8}},
              {"connector", {13, 6}, {13, 8}},
              {"monster", {4, 4}, {4, 4}}});
        draw(editor, "corridor",
             {{"", {1, 5}, {13, 9}},
              {"connector", {1, 6}, {1, 8}},
              {"connector", {13, 6}, {13, 8}}});
        draw(editor, "bend",
             {{"", {1, 1}, {11, 5}},
              {"", {7, 1}, {11, 11}},
              {"connector", {1, 2}, {1, 4}},
              {"connector", {8, 11}, {10, 11}}});
        draw(editor, "fork",
             {{"", {1, 7}, {13, 11}},
              {"", {5, 1}, {9, 11}},
              {"connector", {6, 1}, {8, 1}},
              {"connector", {1, 8}, {1, 10}},
              {"connector", {13, 8}, {13, 10}}});
        draw(editor, "vault",
             {{"", {3, 3}, {11, 9}}, {"connector", {6, 9}, {8, 9}}, {"chest", {7, 4}, {7, 4}}});
    }

    Folder folder_;

private slots:
    void initTestCase() { keepSettingsIn(folder_.filePath("settings")); }

    void aNewSetInheritsNoDemands() {
        const Recipe recipe = withoutDemandsOnRooms(recipeOf(
            "jigsaw", {"base=ring", "spawn.chest=5", "spawn.trap=1", "locks=2", "sprawl=0.5"}));
        QCOMPARE(toText(recipe.values.at("base")), "free");
        QCOMPARE(toText(recipe.values.at("spawn.chest")), "100%");
        QCOMPARE(toText(recipe.values.at("locks")), "0");
        QCOMPARE(toText(recipe.values.at("sprawl")), "0.5");
        QVERIFY(!recipe.values.contains("spawn.trap"));
    }

    void fiveRoomsBecomeAnAreaThatTiledDraws() {
        REQUIRE_RASTERIZER();
        Editor editor;
        editor.toggle();
        editor.answer("rooms.newSet", folder_.filePath("my-rooms"));
        editor.settleAll();
        VERIFY_CONTAINS(editor.banner("verdict"), "once a room has floor and a doorway");
        drawFiveRooms(editor);
        folder_.write("my-rooms/rooms.txt", "[room *]\nrotate = yes\nmirror = yes\n");
        editor.press(Qt::Key_N);
        QCOMPARE(editor.findings(), "");
        VERIFY_CONTAINS(editor.find<QLabel>("rooms.summary")->text(), "50 of 50 seeds work");
        QCOMPARE(editor.banner("verdict"), "");

        const PicturePointer picture = editor.view()->picture();
        const Artifact& dungeon = picture->artifact();
        const auto used = namesOf(dungeon.find<RoomsLayer>("rooms")->items, &PlacedRoom::source);
        QCOMPARE(std::set(used.begin(), used.end()).size(), 5);
        QCOMPARE(tilesCutOff(dungeon), 0);

        editor.answer("file.save", folder_.filePath("crypt.recipe"));
        QCOMPARE(digestOf(must(generate(recipeOf(folder_.at("crypt.recipe"))))), editor.shown());

        const GridLayer& grid = *dungeon.find<GridLayer>("tiles");
        const QString map = folder_.filePath("crypt.tmx");
        editor.answer("export.tmx", map);
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(map), 60000);
        const QImage tiled = rasterized(map, {"nodes"});
        const int side = tiled.width() / grid.cells.width();
        QCOMPARE(tiled.size(), QSize(grid.cells.width(), grid.cells.height()) * side);
        for (const Cell cell : cellsOf(grid.cells)) {
            QCOMPARE(tiled.pixel(cell.x * side + side / 2, cell.y * side + side / 2),
                     grid.legend[grid.cells[cell]].colour);
        }
    }
};

SEEDSCOPE_TEST(first_area_test, FirstAreaTest)
#include "first_area_test.moc"
