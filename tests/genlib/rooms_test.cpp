#include "genlib/generators/rooms/rooms.h"
#include "tests/support/worlds.h"

#include <rapidcheck.h>

#include <set>

using namespace seedscope;
using namespace seedscope::test;

class RoomsTest : public QObject {
    Q_OBJECT

    static const std::vector<std::uint8_t>& packed(const Artifact& dungeon) {
        return dungeon.find<BytesLayer>("message")->bytes;
    }

    static double meanOf(const char* metric, const Assignments& assignments) {
        const Plan plan = planOf("rooms", assignments);
        double sum = 0;
        for (Seed seed = 0; seed < 100; ++seed) {
            sum += metricOf(plan, must(plan.run(seed)), metric);
        }
        return sum / 100;
    }

    AssetCache cache_;

private slots:
    void anyPossibleRecipeGivesAWalkableDungeonThatAClientRebuilds() {
        QVERIFY(rc::check([this] {
            const int width = *rc::gen::inRange(1, 9);
            const int height = *rc::gen::inRange(1, 9);
            const int least = *rc::gen::inRange(1, width * height + 1);
            const int most = least + *rc::gen::inRange(0, 20);
            const std::string set = *rc::gen::element("bundled:keep", "bundled:caverns");
            const Plan plan = must(Plan::prepare(
                recipeOf("rooms",
                         {fmt::format("max_width={}", width), fmt::format("max_height={}", height),
                          fmt::format("min_rooms={}", least), fmt::format("max_rooms={}", most),
                          fmt::format("merge_chance={}%", *rc::gen::inRange(0, 101)),
                          fmt::format("loop_chance={}%", *rc::gen::inRange(0, 101)),
                          std::string("order=") + *rc::gen::element("breadth", "depth"),
                          "room_set=" + set}),
                cache_));
            const Artifact dungeon = must(plan.run(*rc::gen::arbitrary<Seed>()));
            const auto rooms = std::ssize(dungeon.find<RoomsLayer>("rooms")->items);
            RC_ASSERT(rooms >= least && rooms <= most);
            RC_ASSERT(metricOf(plan, dungeon, "room_count") == rooms);
            RC_ASSERT(dungeon.bounds.width <= 11 * width && dungeon.bounds.height <= 11 * height);
            RC_ASSERT(tilesCutOff(dungeon) == 0);
            RC_ASSERT(metricOf(plan, dungeon, "unreachable") == 0);
            RC_ASSERT(!leaks(dungeon));
            RC_ASSERT(countNodes(dungeon, "entrance") == 1 && countNodes(dungeon, "exit") == 1);
            RC_ASSERT(std::ssize(packed(dungeon)) <= 4 * rooms);
            RC_ASSERT(
                digestOf(
                    *must(rebuildRooms(packed(dungeon), set, cache_)).find<GridLayer>("tiles")) ==
                digestOf(*dungeon.find<GridLayer>("tiles")));
        }));
    }

    void theParametersDoWhatTheySay() {
        QCOMPARE(meanOf("merged_rooms", {"merge_chance=0"}), 0);
        QVERIFY(meanOf("merged_rooms", {"merge_chance=0.8"}) >
                2 * meanOf("merged_rooms", {"merge_chance=0.2"}));
        QCOMPARE(meanOf("loops", {"loop_chance=0"}), 0);
        QVERIFY(meanOf("loops", {"loop_chance=1"}) > 5);
        QVERIFY(meanOf("exit_distance", {"order=depth", "loop_chance=0"}) >
                2 * meanOf("exit_distance", {"order=breadth", "loop_chance=0"}));
    }

    void mergedRoomsComeInSeveralShapes() {
        const Artifact dungeon = must(
            planOf("rooms", {"max_width=30", "max_height=30", "min_rooms=100", "max_rooms=100"})
                .run(1));
        std::set<std::pair<int, int>> sizes;
        for (const PlacedRoom& room : dungeon.find<RoomsLayer>("rooms")->items) {
            sizes.emplace(room.size.x, room.size.y);
        }
        QVERIFY(sizes.size() >= 6);
    }

    void theTemplatePrintsInBoxes() {
        Folder folder;
        folder.draw("west.png", {"###", "#.+", "###"});
        folder.draw("east.png", {"######", "+....#", "######"});
        const Artifact dungeon = must(
            planOf("rooms", {"min_rooms=2", "merge_chance=0", "room_set=" + folder.at()}).run(1));
        const std::vector<std::string> expected = {"┌───┐ ┌─────────┐", "│ S ├─┤ E       │",
                                                   "└───┘ └─────────┘"};
        QCOMPARE(dungeon.find<TextLayer>("template")->items, expected);
        QCOMPARE(dungeon.find<GridLayer>("tiles")->symbolsOfRow(1), "#.++....#");
    }

    void spritesOfAnySizeAreJoinedByCorridors() {
        Folder folder;
        folder.draw("a.png", crossroads);
        folder.draw("b.png", {"#++####", "#.....+", "+.....#", "####+##"});
        folder.draw("c.png", {"              ", " ##+###       ", " #....###+### ",
                              " +..........# ", " +..........+ ", " #######+++## "});
        const Plan plan = planOf("rooms", {"loop_chance=0.5", "room_set=" + folder.at()});
        for (Seed seed = 0; seed < 50; ++seed) {
            const Artifact dungeon = must(plan.run(seed));
            QCOMPARE(tilesCutOff(dungeon), 0);
            QVERIFY(!leaks(dungeon));
            QCOMPARE(digestOf(*must(rebuildRooms(packed(dungeon), folder.at(), cache_))
                                   .find<GridLayer>("tiles")),
                     digestOf(*dungeon.find<GridLayer>("tiles")));
        }
    }

    void aSetOfMostlyDeadEndsStillGrows() {
        Folder folder;
        folder.draw("a.png", crossroads);
        for (int length = 3; length < 15; ++length) {
            const QString wall(length, '#');
            folder.draw(QString("end%1.png").arg(length),
                        {wall, '+' + QString(length - 2, '.') + '#', wall});
        }
        const Plan plan = planOf("rooms", {"room_set=" + folder.at()});
        for (Seed seed = 0; seed < 100; ++seed) {
            QCOMPARE(tilesCutOff(must(plan.run(seed))), 0);
        }
    }

    void impossibleCountsAreNamed() {
        VERIFY_CONTAINS(messageOf(tryPlan(recipeOf("rooms", {"min_rooms=30"}))),
                        "min_rooms (30) is above max_rooms (24)");
        VERIFY_CONTAINS(messageOf(tryPlan(recipeOf("rooms", {"max_width=3", "max_height=4"}))),
                        "3×4 cells holds at most 12 rooms");
        Folder folder;
        folder.draw("north.png", {"#+#", "#.#", "###"});
        folder.draw("south.png", {"###", "#.#", "#+#"});
        const Result<Artifact> failed = planOf("rooms", {"room_set=" + folder.at()}).run(1);
        VERIFY_CONTAINS(messageOf(failed), "at most 2 could be placed");
        QCOMPARE(failed.error().kind, Failure::Unmet);
    }

    void aMessageForOtherRoomsIsRefused() {
        const Artifact dungeon = must(planOf("rooms").run(1));
        VERIFY_CONTAINS(messageOf(rebuildRooms(packed(dungeon), "bundled:caverns", cache_)),
                        "another room set");
    }

    void aDamagedMessageIsRefusedOrGivesASoundDungeon() {
        const std::vector<std::uint8_t> whole = packed(must(planOf("rooms").run(2)));
        for (std::size_t bit = 0; bit < whole.size() * 8; ++bit) {
            std::vector<std::uint8_t> damaged = whole;
            damaged[bit / 8] ^= 1U << (bit % 8);
            const Result<Artifact> dungeon = rebuildRooms(damaged, "bundled:keep", cache_);
            QVERIFY(!dungeon || (tilesCutOff(*dungeon) == 0 && !leaks(*dungeon)));
            QVERIFY(!rebuildRooms(std::span(whole).first(bit / 8), "bundled:keep", cache_));
        }
    }
};

SEEDSCOPE_TEST(rooms_test, RoomsTest)
#include "rooms_test.moc"
