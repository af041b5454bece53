#include "genlib/generators/jigsaw/room_check.h"
#include "genlib/generators/registry.h"
#include "genlib/navigation/room_graph.h"
#include "tests/support/worlds.h"

#include <rapidcheck.h>

#include <set>

using namespace seedscope;
using namespace seedscope::test;

class JigsawTest : public QObject {
    Q_OBJECT

    static const std::vector<PlacedRoom>& roomsOf(const Artifact& dungeon) {
        return dungeon.find<RoomsLayer>("rooms")->items;
    }

    static RoomGraph graphOf(const Artifact& dungeon) {
        return {static_cast<int>(roomsOf(dungeon).size()),
                dungeon.find<GraphLayer>("graph")->edges};
    }

    static std::vector<int> tagged(const Artifact& dungeon, std::string_view tag) {
        std::vector<int> rooms;
        for (int room = 0; room < std::ssize(roomsOf(dungeon)); ++room) {
            if (std::ranges::count(roomsOf(dungeon)[room].tags, tag) > 0) {
                rooms.push_back(room);
            }
        }
        return rooms;
    }

    static bool roomsOverlap(const Artifact& dungeon) {
        const Raster<std::uint8_t>& tiles = dungeon.find<GridLayer>("tiles")->cells;
        std::ptrdiff_t drawn = 0;
        for (const PlacedRoom& room : roomsOf(dungeon)) {
            drawn += std::ranges::count_if(room.tiles->values(), std::identity());
        }
        return drawn != std::ranges::count_if(tiles.values(), std::identity());
    }

    /// Plays the dungeon without secret doors: each key, and then the exit, must come within reach
    /// only when the locks before it are open.
    static bool keysComeInOrder(const Artifact& dungeon, int locks) {
        const std::vector<Marker>& nodes = dungeon.find<MarkersLayer>("nodes")->items;
        const GridLayer& grid = *dungeon.find<GridLayer>("tiles");
        const auto symbolAt = [&](Cell cell) { return grid.legend[grid.cells[cell]].symbol; };
        Raster<char> open = walkableTiles(dungeon);
        Raster<char> lockTiles(open.width(), open.height(), 0);
        for (const Cell cell : cellsOf(open)) {
            lockTiles[cell] = symbolAt(cell) == 'L' ? 1 : 0;
            open[cell] = symbolAt(cell) == 'L' || symbolAt(cell) == 'S' ? 0 : open[cell];
        }
        for (int opened = 0; opened <= locks; ++opened) {
            Raster<char> left = open;
            flood(left, cellAt(nodes[0].position));
            for (int goal = 0; goal <= locks; ++goal) {
                const Cell at = cellAt(nodes[goal == locks ? 1 : 3 + 2 * goal].position);
                if ((left[at] == 0) != (goal <= opened)) {
                    return false;
                }
            }
            for (const Cell cell : opened < locks
                                       ? flood(lockTiles, cellAt(nodes[2 + 2 * opened].position))
                                       : std::vector<Cell>()) {
                open[cell] = 1;
            }
        }
        return true;
    }

    static Plan planIn(const Folder& folder, Assignments assignments = {}) {
        assignments.push_back("room_set=" + folder.at());
        return planOf("jigsaw", assignments);
    }

    AssetCache cache_;

private slots:
    void everyPromiseHoldsInAnyArea() {
        QVERIFY(rc::check([this] {
            const int rooms = *rc::gen::inRange(34, 70);
            const int locks = *rc::gen::inRange(0, 4);
            const int secrets = *rc::gen::inRange(0, 4);
            const int distance = *rc::gen::element(0, 9, 13);
            const Plan plan = must(Plan::prepare(
                recipeOf("jigsaw",
                         {std::string("room_set=bundled:") +
                              *rc::gen::element("halls", "tunnels", "barracks"),
                          std::string("base=") + *rc::gen::element("free", "hub", "tunnel", "ring"),
                          fmt::format("room_count={}", rooms), fmt::format("locks={}", locks),
                          fmt::format("secret_rooms={}", secrets),
                          fmt::format("exit_distance={}", distance), "loop_chance=1",
                          "spawn.chest=5", "props.chest=solid chest", "props.detail=solid bed",
                          "props.monster=solid statue, rat"}),
                cache_));
            const Artifact dungeon = must(plan.run(*rc::gen::arbitrary<Seed>()));
            RC_ASSERT(std::ssize(roomsOf(dungeon)) == rooms);
            RC_ASSERT(!roomsOverlap(dungeon));
            RC_ASSERT(!leaks(dungeon));
            RC_ASSERT(tilesCutOff(dungeon) == 0);
            RC_ASSERT(metricOf(plan, dungeon, "unreachable") == 0);
            RC_ASSERT(countNodes(dungeon, "chest") == 5);
            RC_ASSERT(countNodes(dungeon, "key") == locks && countNodes(dungeon, "lock") == locks);
            RC_ASSERT(countNodes(dungeon, "secret_door") == secrets);
            RC_ASSERT(keysComeInOrder(dungeon, locks));

            const RoomGraph graph = graphOf(dungeon);
            RC_ASSERT(tagged(dungeon, "boss") == tagged(dungeon, "exit"));
            const std::vector<int> path = graph.path(0, tagged(dungeon, "exit").at(0));
            RC_ASSERT(distance == 0 || std::ssize(path) == distance + 1);
            RC_ASSERT(graph.neighbours(path.back()).size() == 1U);
            for (const int shop : tagged(dungeon, "shop")) {
                RC_ASSERT(std::ranges::count(path, shop) == 1);
            }
            RC_ASSERT(std::ssize(tagged(dungeon, "secret")) == secrets);
            for (const int secret : tagged(dungeon, "secret")) {
                RC_ASSERT(graph.neighbours(secret).size() == 1U);
            }
        }));
    }

    void noPresetFails() {
        const Generator& jigsaw = *must(findGenerator("jigsaw"));
        for (const Preset& preset : jigsaw.presets) {
            const RoomSetReport report = must(checkRoomSet(Recipe(jigsaw, preset), cache_, 500));
            QVERIFY2(report.isClean(), (preset.name + report.firstFailure).c_str());
            QVERIFY(report.rooms.size() >= 15);
        }
    }

    void aBareFolderWorksWithEveryBase() {
        Folder folder;
        folder.draw("a.png", crossroads);
        folder.draw("b.png",
                    {"##+####+##", "#........#", "+........+", "#........#", "##+####+##"});
        for (const std::string base : {"free", "hub", "tunnel", "ring"}) {
            const Plan plan = planIn(folder, {"base=" + base, "loop_chance=0"});
            for (Seed seed = 0; seed < 20; ++seed) {
                const Artifact dungeon = must(plan.run(seed));
                QCOMPARE(tilesCutOff(dungeon), 0);
                QCOMPARE(metricOf(plan, dungeon, "loops"), base == "ring" ? 1 : 0);
                QVERIFY(base != "hub" || (roomsOf(dungeon)[0].source == "b.png" &&
                                          roomsOf(dungeon)[0].doors.size() >= 4));
                QVERIFY(base != "tunnel" || dungeon.bounds.width >= 13 * 5);
            }
        }
        const Plan looped = planIn(folder, {"loop_chance=1"});
        QVERIFY(metricOf(looped, must(looped.run(1)), "loops") > 3);
    }

    void aDesignerWritesABase() {
        Folder folder;
        folder.draw("a.png", crossroads);
        folder.write("rooms.txt", "[base Hook]\narm = north 3\nthen = 2 west\n");
        const Artifact dungeon = must(planIn(folder, {"base=hook", "room_count=6"}).run(1));
        QCOMPARE(roomsOf(dungeon)[5].position - roomsOf(dungeon)[0].position, (Cell{-10, -15}));
        VERIFY_CONTAINS(messageOf(tryPlan(recipeOf("jigsaw", {"base=hook"}))),
                        "free, hub, tunnel or ring");
    }

    void weightsCountsAndNeighboursAreHeeded() {
        Folder folder;
        for (const char* name : {"common.png", "rare.png", "twice.png", "loud.png", "never.png"}) {
            folder.draw(name, crossroads);
        }
        folder.write(
            "rooms.txt",
            "[room common]\nweight=4\n[room twice.png]\nweight=0\nleast=2\nmost=2\n"
            "[room never]\nweight=0\n[room loud]\ntags=loud\n[tag loud]\napart_from=loud\n");
        const Plan plan = planIn(folder, {"loop_chance=1"});
        std::map<std::string, double> uses;
        for (Seed seed = 0; seed < 200; ++seed) {
            const Artifact dungeon = must(plan.run(seed));
            for (const PlacedRoom& room : roomsOf(dungeon)) {
                ++uses[room.source];
            }
            QCOMPARE(uses["twice.png"], 2.0 * (seed + 1));
            for (const Edge door : dungeon.find<GraphLayer>("graph")->edges) {
                QVERIFY(roomsOf(dungeon)[door.from].source != "loud.png" ||
                        roomsOf(dungeon)[door.to].source != "loud.png");
            }
        }
        QCOMPARE(uses["never.png"], 0);
        QVERIFY(uses["loud.png"] > 200);
        QVERIFY(std::abs(uses["common.png"] / uses["rare.png"] - 4) < 0.5);
    }

    void tightRulesAreMetOnEveryBase() {
        Folder folder;
        for (const char* name : {"hall.png", "shop.png", "boss.png"}) {
            folder.draw(name, crossroads);
        }
        folder.draw("cell.png", {"##+##", "#...#", "#...#", "#...#", "#####"});
        folder.write(
            "rooms.txt",
            "[room shop]\ntags=shop\n[tag shop]\nplace=main path\nleast=2\napart_from=shop boss\n"
            "[room boss]\ntags=boss\n[tag boss]\nplace=last\n[room cell]\nrotate=yes\nleast=10\n");
        for (const std::string base : {"free", "hub", "tunnel", "ring"}) {
            const Recipe recipe =
                recipeOf("jigsaw", {"room_set=" + folder.at(), "room_count=36", "base=" + base});
            const RoomSetReport report = must(checkRoomSet(recipe, cache_, 100));
            QVERIFY2(report.isClean(), (base + report.firstFailure).c_str());
        }
    }

    void aStartRoomIsNeverSilentlyDropped() {
        Folder folder;
        folder.draw("hall.png", crossroads);
        folder.draw("gate.png", {"#####", "#...#", "##+##"});
        folder.write("rooms.txt", "[room gate]\ntags=gate\n[tag gate]\nplace=start\n");
        QCOMPARE(roomsOf(must(planIn(folder).run(1)))[0].source, "gate.png");
        VERIFY_CONTAINS(messageOf(planIn(folder, {"base=tunnel"}).run(1)),
                        "1 to the east, and no room whose place is 'start'");
    }

    void anEngineCanPlaceItsPrefabsFromTheRoomsLayer() {
        Folder folder;
        const QStringList drawn = {"       ", "##+### ", "#....+ ", "+..### ", "####   "};
        folder.draw("a.png", drawn);
        folder.write("rooms.txt", "[room *]\nrotate = yes\nmirror = yes");
        const Artifact dungeon = must(planIn(folder, {"room_count=80"}).run(1));
        std::set<std::pair<int, bool>> orientations;
        for (const PlacedRoom& room : roomsOf(dungeon)) {
            orientations.emplace(room.orientation.quarterTurns, room.orientation.mirrored);
            const QImage prefab =
                QImage(folder.filePath("a.png"))
                    .mirrored(room.orientation.mirrored, false)
                    .transformed(QTransform().rotate(90 * room.orientation.quarterTurns));
            for (const Cell pixel : CellRange{room.size}) {
                const QRgb colour = prefab.pixel(pixel.x, pixel.y);
                if (colour == 0xffffffff || colour == 0xff000000) {
                    QCOMPARE(dungeon.find<GridLayer>("tiles")->walkable(room.position + pixel),
                             colour == 0xffffffff);
                }
            }
        }
        QCOMPARE(orientations.size(), 8);
    }

    void failuresNameTheCauseAndShowHowFarTheyGot_data() {
        QTest::addColumn<QByteArray>("rules");
        QTest::addColumn<QString>("setting");
        QTest::addColumn<QString>("expected");
        const auto add = [](const QByteArray& rules, const char* setting, const char* expected) {
            QTest::newRow(expected) << rules << setting << expected;
        };
        add("[room hall]\nweight=0", "base=free", "the 3-wide doorway of crypt.png has no partner");
        add("[room hall]\nmost=4\n[room crypt]\nmost=0", "base=free", "4 of 30 rooms placed");
        add("[room hall]\nmost=4\n[room crypt]\nmost=0", "base=free", "has reached its 'most'");
        add("[room hall]\ntags=a\n[tag a]\nleast=31", "base=free",
            "a room tagged 'a' a least of 31, but 30 found");
        add("[room crypt]\ntags=boss\n[tag boss]\nplace=last", "base=free",
            "the last room cannot be placed: the 3-wide doorway of crypt.png has no partner");
        add("[room hall]\ntags=s\n[tag s]\nplace=secret\nleast=1", "base=free",
            "and secret_rooms is 0");
        add("", "spawn.chest=31",
            "31 chest spawns asked for (spawn.chest), but at most 30 nodes placed");
    }

    void failuresNameTheCauseAndShowHowFarTheyGot() {
        QFETCH(QByteArray, rules);
        QFETCH(QString, setting);
        QFETCH(QString, expected);
        Folder folder;
        folder.draw("hall.png", lair);
        folder.draw("crypt.png", {"#+++#", "#...#", "#####"});
        folder.write("rooms.txt", rules);
        const Result<Artifact> failed = planIn(folder, {setting.toStdString()}).run(1);
        VERIFY_CONTAINS(messageOf(failed), expected);
        QCOMPARE(failed.error().kind, Failure::Unmet);
        QVERIFY(!roomsOf(*failed.error().partial).empty());
    }

    void theCheckListsWhatIsWrong() {
        Folder folder;
        folder.draw("a.png", crossroads);
        folder.draw("crypt.png", {"#+++#", "#...#", "#####"});
        folder.draw("half.png", {"#++##", "#...+", "#####"});
        folder.draw("tomb.png", {"##+##", "#.#c#", "#####"});
        folder.draw("vault.png", {"#+###", "#.#c#", "#####"});
        const RoomSetReport report =
            must(checkRoomSet(recipeOf("jigsaw", {"room_set=" + folder.at()}), cache_, 50));
        const auto problemOf = [&](int room) {
            return QString::fromStdString(report.rooms.at(room).problems.at(0));
        };
        QVERIFY(!report.isClean() && report.rooms[0].problems.empty());
        VERIFY_CONTAINS(problemOf(1), "3-wide doorway at (1, 0) has no partner");
        VERIFY_CONTAINS(problemOf(2), "2-wide doorway at (1, 0) has no partner");
        VERIFY_CONTAINS(problemOf(3), "no doorway");
        VERIFY_CONTAINS(problemOf(4), "chest node at (3, 1) is walled in");
        QVERIFY(!report.rooms[1].placeable && report.rooms[2].placeable &&
                !report.rooms[4].placeable);
        QCOMPARE(report.rooms[0].uses + report.rooms[2].uses, 50 * 30);
    }

    void tenThousandRoomsAreWalkable() {
        const Artifact dungeon =
            must(planOf("jigsaw", {"room_count=10000", "base=ring", "locks=2"}).run(1));
        QCOMPARE(roomsOf(dungeon).size(), 10000);
        QCOMPARE(tilesCutOff(dungeon), 0);
    }
};

SEEDSCOPE_TEST(jigsaw_test, JigsawTest)
#include "jigsaw_test.moc"
