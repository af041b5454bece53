#include "genlib/formats/link.h"
#include "genlib/formats/recipe_json.h"
#include "genlib/generators/dungeon/reachability.h"
#include "tests/support/worlds.h"

#include <rapidcheck.h>

using namespace seedscope;
using namespace seedscope::test;

/// Spawning and walkability, which all dungeons share.
class SpawningTest : public QObject {
    Q_OBJECT

private slots:
    void ratesAreExactAndMoveNoWall() {
        for (const char* generator : {"jigsaw", "rooms", "digger"}) {
            const auto with = [&](const std::string& rate) {
                return must(planOf(generator, {"spawn.monster=" + rate}).run(3));
            };
            const Artifact all = with("100%");
            QVERIFY(countNodes(all, "monster") > 8);
            QCOMPARE(countNodes(with("3"), "monster"), 3);
            QCOMPARE(countNodes(with("0"), "monster"), 0);
            QCOMPARE(countNodes(with("80 %"), "monster"),
                     std::lround(0.8 * countNodes(all, "monster")));
            QCOMPARE(digestOf(*with("3").find<GridLayer>("tiles")),
                     digestOf(*all.find<GridLayer>("tiles")));
        }
    }

    void aSpawnListSaysWhatANodeBecomes() {
        const Recipe recipe =
            recipeOf("jigsaw", {"room_count=400", "props.light= 3  torch;Solid gold lamp, "});
        QCOMPARE(toText(recipe.values.at("props.light")), "3 torch, solid gold lamp");
        const Artifact dungeon = must(generate(recipe));
        const MarkersLayer& nodes = *dungeon.find<MarkersLayer>("nodes");
        std::map<std::string, double> counts;
        for (const Marker& node : nodes.items) {
            const MarkerType& type = nodes.types[node.type];
            QCOMPARE(type.blocks, type.prop == "gold lamp");
            ++counts[type.prop];
        }
        QVERIFY(std::abs(counts["torch"] / counts["gold lamp"] - 3) < 1);
        VERIFY_CONTAINS(messageOf(recipeOf("jigsaw").set("props.light", "3 solid")),
                        "as in '3 solid bed, rug'");
        VERIFY_CONTAINS(messageOf(recipeOf("jigsaw").set("spawn.light", "0.8")), "such as 80%");
    }

    void aSolidPropNeverBlocksAWay() {
        Folder folder;
        folder.draw("a.png", {"#######", "#ccccc#", "+cc.cc+", "#ccccc#", "#######"});
        const Assignments solid = {"room_set=" + folder.at(), "room_count=5",
                                   "props.chest=solid chest"};
        for (Seed seed = 0; seed < 30; ++seed) {
            const Artifact dungeon = must(planOf("jigsaw", solid).run(seed));
            QVERIFY(countNodes(dungeon, "chest") >= 20);
            QCOMPARE(tilesCutOff(dungeon), 0);
        }
        Assignments tooMany = solid;
        tooMany.emplace_back("spawn.chest=70");
        VERIFY_CONTAINS(messageOf(planOf("jigsaw", tooMany).run(1)),
                        "where one leaves every way open");
    }

    void aTypeOfTheUsersPaletteHasARateToo() {
        Folder folder;
        folder.draw("a.png", {"##+##", "#?..#", "+...+", "#..?#", "##+##"});
        folder.write("palette.json", "{\"Spike trap\": \"#10f010\"}");
        const Recipe recipe = recipeOf("jigsaw", {"room_set=" + folder.at(), "spawn.spike trap=7"});
        QCOMPARE(countNodes(must(generate(recipe)), "spike trap"), 7);
        QCOMPARE(must(parseLink(toLink(recipe))), recipe);
        QCOMPARE(must(parseRecipeJson(toRecipeJson(recipe, "/"), "/")), recipe);
        VERIFY_CONTAINS(messageOf(tryPlan(recipeOf("jigsaw", {"spawn.chests=5"}))),
                        "Did you mean 'chest'?");
    }

    void overlaysChangeNoDigest() {
        const Plan plan = planOf("jigsaw", {"spawn.monster=2"});
        const Artifact explained = must(plan.run(1, {.overlays = true}));
        QCOMPARE(digestOf(explained), digestOf(must(plan.run(1))));
        QCOMPARE(explained.find<MarkersLayer>("unused")->items.size() + 2,
                 countNodes(must(planOf("jigsaw").run(1)), "monster"));
        const Cell entrance = cellAt(explained.find<MarkersLayer>("nodes")->items[0].position);
        QCOMPARE(explained.find<FieldLayer>("distance")->values[entrance], 0);
        QCOMPARE(explained.find<GraphLayer>("main_path")->edges.size(),
                 metricOf(plan, explained, "exit_distance"));
    }

    void whatIsCutOffIsCounted() {
        QVERIFY(rc::check([] {
            Random random(*rc::gen::arbitrary<Seed>(), "rock");
            const double rock = *rc::gen::element(0.02, 0.2, 0.4);
            Tiles tiles(*rc::gen::element(1, 7, 63, 64, 65, 128, 131), *rc::gen::inRange(1, 9));
            Raster<char> open(tiles.width(), tiles.height());
            for (const Cell cell : cellsOf(tiles)) {
                open[cell] = cell == Cell{} || !random.chance(rock) ? 1 : 0;
                tiles[cell] = open[cell] != 0 ? tile::floor + random.below(4) : random.below(2);
            }
            flood(open, {});
            RC_ASSERT(countUnreachable(tiles, {tiles, tile::floor}, {{{}}, {{0, {0.5, 0.5}}}}) ==
                      std::ranges::count(open.values(), 1));
        }));
    }

    void aDugDungeonIsConnectedInBothStyles() {
        QVERIFY(rc::check([] {
            const int least = *rc::gen::inRange(3, 12);
            const Plan plan = planOf(
                "digger", {fmt::format("width={}", *rc::gen::inRange(5, 120)),
                           fmt::format("height={}", *rc::gen::inRange(5, 90)),
                           fmt::format("min_room={}", least),
                           fmt::format("max_room={}", least + *rc::gen::inRange(0, 9)),
                           fmt::format("max_corridor={}", *rc::gen::inRange(1, 20)),
                           fmt::format("dig_share={}%", *rc::gen::inRange(0, 101)), "loop_chance=1",
                           std::string("style=") + *rc::gen::element("rooms", "cave"),
                           "props.detail=solid rock"});
            const Artifact dungeon = must(plan.run(*rc::gen::arbitrary<Seed>()));
            RC_ASSERT(tilesCutOff(dungeon) == 0);
            RC_ASSERT(metricOf(plan, dungeon, "unreachable") == 0);
            RC_ASSERT(!leaks(dungeon));
            const std::vector<Marker>& nodes = dungeon.find<MarkersLayer>("nodes")->items;
            RC_ASSERT(countNodes(dungeon, "exit") == 1 && nodes[0].position != nodes[1].position);
        }));
    }
};

SEEDSCOPE_TEST(spawning_test, SpawningTest)
#include "spawning_test.moc"
