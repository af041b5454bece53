#include "netdebug/sandbox/game/movement.h"
#include "tests/sandbox/match.h"

#include <rapidcheck.h>

namespace seedscope::sandbox {
namespace {

GridLayer gridOf(const std::vector<std::string>& rows) {
    GridLayer grid{{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())},
                   {{'#', "wall"}, {'.', "floor", true}}};
    for (int y = 0; const std::string& row : rows) {
        std::ranges::transform(row, grid.cells.row(y++), [](char tile) { return tile == '.'; });
    }
    return grid;
}

const GridLayer bend = gridOf({
    "#######",
    "#..#..#",
    "#..#..#",
    "#.....#",
    "#######",
});

} // namespace

class GameTest : public QObject {
    Q_OBJECT

private slots:
    void slidesAlongAWall() {
        QCOMPARE(slide(bend, {2.5, 1.5}, {0.25, 0.25}), (Point{2.625, 1.75}));
        QCOMPARE(slide(bend, {1.5, 1.5}, {-0.25, -0.25}), (Point{1.375, 1.375}));
    }

    void letsNoCommandPassAWallOrTheSpeedLimit() {
        QVERIFY(rc::check([](const std::vector<std::pair<std::int8_t, std::int8_t>>& tilts) {
            EntityState player{.position = {1.5, 1.5}};
            for (const auto& [x, y] : tilts) {
                for (int tick = 0; tick < 5; ++tick) {
                    const Point from = player.position;
                    movePlayer(bend, player, {x, y}, leastTickRate);
                    RC_ASSERT(clearBetween(bend, player.position, player.position));
                    RC_ASSERT(distance(from, player.position) <=
                              playerSpeed / leastTickRate + positionStep);
                }
            }
        }));
    }

    void routesRoundAWall() {
        const Route route(bend, {4, 1}, 10);
        QCOMPARE(route.stepsFrom({2, 1}), 6);
        QVERIFY(!Route(bend, {4, 1}, 5).stepsFrom({2, 1}));
        Point at{2.625, 1.375};
        for (int step = 0; step < 70; ++step) {
            at = slide(bend, at, towards(at, route.waypoint(at), 0.1));
        }
        QCOMPARE(at, (Point{4.5, 1.5}));
    }

    void givesEachSpaceItsOwnDungeon() {
        const Match match(7, {.spaces = 3});
        QCOMPARE(match.space(2).name(), "dungeon-3");
        QVERIFY(match.space(0).level().digest != match.space(1).level().digest);
        QCOMPARE(match.space(2).level().digest, Match(9).space(0).level().digest);
    }

    void sendsMonstersHomeAfterAChase() {
        Match match(1, {.spaces = 1});
        const auto strays = [&] {
            return std::ranges::count_if(match.space().monsters(), [](const Monster& monster) {
                return distance(monster.state.position, monster.home.centre()) > aggroRange;
            });
        };
        match.join();
        match.run(10);
        QVERIFY(strays() >= 3);
        match.bots.clear();
        match.run(60);
        QCOMPARE(strays(), 0);
    }

    void staysLively_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 8; ++seed) {
            QTest::addRow("seed %d", seed) << seed;
        }
    }

    void staysLively() {
        QFETCH(const int, seed);
        Match match(seed, {.spaces = 1});
        match.join();
        match.join();
        const Space& space = match.space();
        const auto chasers = [&] {
            return std::ranges::count_if(space.monsters(),
                                         [](auto& one) { return bool(one.prey); });
        };
        match.run(2);
        QVERIFY(chasers() >= 3);

        std::map<EntityId, Point> last;
        std::map<EntityId, double> travelled;
        match.run(20, [&] {
            for (const EntityState& entity : space.entities()) {
                const Point at = entity.position;
                QVERIFY(clearBetween(space.level().tiles, at, at));
                travelled[entity.id] += distance(last.emplace(entity.id, at).first->second, at);
                last[entity.id] = at;
            }
            for (const Monster& monster : space.monsters()) {
                for (const Monster* other = space.monsters().data(); other != &monster; ++other) {
                    QVERIFY(distance(monster.state.position, other->state.position) >=
                            monsterSpacing);
                }
            }
        });
        for (const auto& [id, tiles] : travelled) {
            QVERIFY2(tiles > (space.players().contains(id) ? 10 * playerSpeed : 1),
                     qPrintable(QString("%1 went %2 tiles").arg(id).arg(tiles)));
        }
    }
};

} // namespace seedscope::sandbox

SEEDSCOPE_TEST(game_test, seedscope::sandbox::GameTest)
#include "game_test.moc"
