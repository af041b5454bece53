#include "genlib/explore/difference.h"
#include "genlib/generators/registry.h"
#include "tests/support/worlds.h"

namespace seedscope::test {

class DifferenceTest : public QObject {
    Q_OBJECT

    template <class Content>
    static QString changeOf(const Content& before, const Content& after, Point afterAnchor = {}) {
        const std::vector<LayerDifference> differences =
            layerDifferences({.layers = {{"it", "", before}}},
                             {.anchor = afterAnchor, .layers = {{"it", "", after}}});
        std::string text;
        for (const LayerDifference& layer : differences) {
            text += fmt::format("{} {}", layer.count, layer.unit);
            for (const auto& [place, was, is] : layer.first) {
                text += fmt::format("; {} {} > {}", place, was, is);
            }
        }
        return QString::fromStdString(text);
    }

    static GridLayer floorOf(int width, int height) {
        return {{width, height, 0}, {{'.', "floor", true, 1}, {'#', "wall", false, 2}}};
    }

private slots:
    void countsTilesAndKeepsTheFirstFew() {
        GridLayer after = floorOf(20, 10);
        for (const Cell cell : CellRange{{4, 3}}) {
            after.cells[cell + Cell{7, 2}] = 1;
        }
        const LayerDifference tiles = layerDifferences({.layers = {{"it", "", floorOf(20, 10)}}},
                                                       {.layers = {{"it", "", after}}})
                                          .at(0);
        QCOMPARE(tiles.count, 12);
        QCOMPARE(tiles.box.least, (Cell{7, 2}));
        QCOMPARE(tiles.box.most, (Cell{10, 4}));
        QCOMPARE(tiles.first.size(), LayerDifference::examplesKept);
        QCOMPARE(tiles.first.back().place, "(7, 3)");
    }

    void aMapThatGrowsToTheLeftHasNotMoved() {
        GridLayer before = floorOf(2, 1);
        GridLayer after = floorOf(3, 1);
        before.cells[{1, 0}] = after.cells[{2, 0}] = 1;
        QCOMPARE(changeOf(before, after, {1, 0}), "1 tile; (-1, 0) nothing > floor");
    }

    void putsEveryKindOfLayerIntoWords() {
        QCOMPARE(changeOf(FieldLayer{{1, 1, 0.5F}}, FieldLayer{{1, 1, 0.25F}}),
                 "1 tile; (0, 0) 0.5 > 0.25");
        QCOMPARE(changeOf(ImageLayer{{1, 1, 3}}, ImageLayer{{1, 1, 4}}),
                 "1 pixel; (0, 0) colour 3 > colour 4");
        const std::vector<MarkerType> types = {{"chest"}, {"monster"}};
        QCOMPARE(changeOf(MarkersLayer{types, {{0, {1.5, 2.5}}, {1, {4, 4}}}},
                          MarkersLayer{types, {{1, {1.5, 2.5}}, {1, {4, 4}}}}),
                 "1 marker; (1.5, 2.5) chest > monster");
        QCOMPARE(changeOf(MarkersLayer{types, {{0, {}}, {1, {4, 4}}}},
                          MarkersLayer{types, {{1, {4, 4}}, {0, {}}}}),
                 "0 marker");
        QCOMPARE(changeOf(GraphLayer{{{0, 0}, {2, 0}}, {{0, 1}}}, GraphLayer{{{0, 0}, {2, 0}}}),
                 "1 part; (0, 0) edge to (2, 0) > nothing");
        QCOMPARE(changeOf(CurvesLayer{}, CurvesLayer{{{7, {{1, 2}}}}}),
                 "1 point; (1, 2) nothing > point 0 of curve 7");
        QCOMPARE(changeOf(RoomsLayer{{{"a.png", {1, 1}, {3, 4}}}},
                          RoomsLayer{{{"a.png", {1, 1}, {3, 4}, {2, true}}}}),
                 "1 room; (1, 1) a.png 3×4 > a.png 3×4, mirrored, turned 180°");
        QCOMPARE(changeOf(ArtLayer{{}, "ab"}, ArtLayer{{}, "cd"}),
                 "1 digest; the rooms' art ab > cd");
        QCOMPARE(changeOf(TextLayer{{"Ada", "Bo"}}, TextLayer{{"Ada"}}),
                 "1 line; line 2 Bo > nothing");
        QCOMPARE(changeOf(BytesLayer{{1, 2}}, BytesLayer{{1, 9}}), "1 byte; offset 1 2 > 9");
    }

    void namesLayersThatCameOrWentButNoOverlay() {
        const std::vector<LayerDifference> differences = layerDifferences(
            {.layers = {{"old", "", TextLayer{}}, {"hint", "", TextLayer{}, true, true}}},
            {.layers = {{"new", "", BytesLayer{}}}});
        QCOMPARE(differences.size(), 2);
        QCOMPARE(differences[0].name, "old");
        QCOMPARE(differences[0].fate, LayerDifference::Fate::Gone);
        QCOMPARE(differences[1].fate, LayerDifference::Fate::Added);
    }

    void agreesWithTheDigestForEveryGenerator() {
        for (const Generator& generator : generators()) {
            const Plan plan = planOf(generator.name);
            const Artifact first = must(plan.run(1));
            QVERIFY(layerDifferences(first, must(plan.run(1, {.overlays = true}))).empty());
            QVERIFY(layerDifferences(first, must(plan.run(2))).at(0).count > 0);
        }
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(difference_test, seedscope::test::DifferenceTest)
#include "difference_test.moc"
