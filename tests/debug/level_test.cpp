#include "genlib/core/plan.h"
#include "genlib/formats/link.h"
#include "genlib/formats/recipe_json.h"
#include "genlib/generators/registry.h"
#include "tests/support/test.h"
#include "widgets/world/level.h"

#include <QPainter>
#include <QTemporaryDir>

namespace seedscope::test {

using protocol::Up;

class LevelTest : public QObject {
    Q_OBJECT

    static Recipe dungeon() {
        Recipe recipe(*must(findGenerator("rooms")));
        recipe.seed = 42;
        return recipe;
    }

    static Level levelOf(const std::string& recipe, const std::string& seed = "") {
        return buildLevel({recipe, seed}, theme());
    }

private slots:
    void aRecipeInAnyFormGivesTheGeneratorsTiles() {
        const Artifact expected = must(generate(dungeon()));
        for (const Level& level : {levelOf(toLink(dungeon())),
                                   levelOf(toRecipeJson(dungeon(), "/")), levelOf("rooms", "42")}) {
            QCOMPARE(level.warning, "");
            QVERIFY(level.picture->artifact().find<GridLayer>("tiles")->cells ==
                    expected.find<GridLayer>("tiles")->cells);
        }
    }

    void aPeerCannotNameAFolderOrAFile() {
        Recipe onDisk = dungeon();
        must(onDisk.set("room_set", SEEDSCOPE_SOURCE_DIR "/resources/rooms/keep"));
        must(generate(onDisk)); // The folder would work, if it were read.
        for (const Level& level : {levelOf(toLink(onDisk)), levelOf(toRecipeJson(onDisk, "/"))}) {
            QVERIFY(!level.picture);
            VERIFY_CONTAINS(level.warning.c_str(), "bundled assets only");
        }
        const QTemporaryDir folder;
        const std::string file = folder.filePath("a.recipe").toStdString();
        must(saveRecipe(dungeon(), file));
        QVERIFY(!levelOf(file, "42").picture);
    }

    void theLoaderEndsOnTheNewestWorld() {
        LevelLoader loader;
        const auto first = std::make_shared<const protocol::World>(protocol::World{"island", "1"});
        const auto second = std::make_shared<const protocol::World>(
            protocol::World{.recipe = "rooms", .seed = "1", .tileSize = 16});
        QVERIFY(!loader.poll(first));
        std::optional<Level> level;
        QVERIFY(QTest::qWaitFor([&] { return level || (level = loader.poll(second)); }));
        QCOMPARE(level->tileSize, 16);
        QVERIFY(!loader.poll(second));
    }

    void aTileLiesUnderItsEntitiesWhicheverWayIsUp() {
        GridLayer grid{{2, 3, 0}, {{' ', "outside"}, {'#', "wall"}}};
        grid.cells[{1, 2}] = 1;
        const Level level =
            buildLevel({.grid = grid, .tileSize = 10, .origin = {100, 50, 50}}, theme());
        for (const Projection project :
             {Projection{Up::MinusY}, {Up::Y}, {Up::Y, true}, {Up::Z, true}}) {
            QImage image(30, 30, QImage::Format_ARGB32);
            image.fill(Qt::transparent);
            const Viewport view = Viewport::fitting(level.area(project), image.size());
            QPainter painter(&image);
            level.paint(painter, view, project);
            const auto opacityAt = [&](double x, double row) {
                return qAlpha(image.pixel(view.toScreen(project({x, row, row})).toPoint()));
            };
            QCOMPARE(opacityAt(115, 75), 255);
            QCOMPARE(opacityAt(115, 55) + opacityAt(105, 75), 0);
        }
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(level_test, seedscope::test::LevelTest)
#include "level_test.moc"
