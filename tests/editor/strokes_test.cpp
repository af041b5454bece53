#include "genlib/formats/png.h"
#include "tests/editor/editor.h"

using namespace seedscope;
using namespace seedscope::test;

class StrokesTest : public QObject {
    Q_OBJECT

    [[nodiscard]] Sprite drawn(Cell size, const std::vector<Stroke>& strokes) const {
        Sprite sprite(size.x, size.y, noInk);
        for (const Stroke& stroke : strokes) {
            sprite = withStroke(sprite, stroke, palette_);
        }
        return sprite;
    }

    Palette palette_ = Palette::standard();
    Colour wall_ = inkOf("wall", palette_);
    Colour chest_ = inkOf("chest", palette_);

private slots:
    void walledRoomsMergeAndKeepTheirNodes() {
        const Sprite sprite = drawn({7, 6}, {{Tool::WalledRoom, wall_, {{6, 3}, {-4, -4}}},
                                             {Tool::Pencil, chest_, {{1, 2}}},
                                             {Tool::WalledRoom, wall_, {{0, 1}, {3, 99}}}});
        QCOMPARE(rowsOf(imageOf(sprite)),
                 (QStringList{"#######", "#.....#", "#c....#", "#..####", "#..#   ", "####   "}));
    }

    void aQuickPencilLeavesNoGaps() {
        const Sprite sprite = drawn({4, 4}, {{Tool::Pencil, wall_, {{-3, 0}, {3, 0}, {0, 3}}}});
        QCOMPARE(rowsOf(imageOf(sprite)), (QStringList{"####", "  # ", " #  ", "#   "}));
    }

    void fillStopsAtADiagonal() {
        const Sprite sprite = drawn({3, 3}, {{Tool::Pencil, wall_, {{2, 0}, {0, 2}}},
                                             {Tool::Fill, chest_, {{0, 0}}},
                                             {Tool::Fill, chest_, {{0, 0}}}});
        QCOMPARE(rowsOf(imageOf(sprite)), (QStringList{"cc#", "c# ", "#  "}));
    }

    void strokesOffTheSpriteChangeNothing() {
        for (const Tool tool : {Tool::WalledRoom, Tool::Pencil, Tool::Rectangle, Tool::Fill}) {
            QCOMPARE(drawn({3, 3}, {{tool, wall_, {{5, -2}, {9, 7}}}}), drawn({3, 3}, {}));
        }
    }

    void aSavedSpriteKeepsEveryPixel() {
        Sprite sprite = drawn({4, 3}, {{Tool::WalledRoom, wall_, {{0, 0}, {2, 2}}}});
        sprite[{1, 1}] = 0x8010f010;
        QCOMPARE(must(decodePng(encodePng(sprite), 4)), sprite);
    }
};

SEEDSCOPE_TEST(strokes_test, StrokesTest)
#include "strokes_test.moc"
