#include "genlib/core/curves.h"
#include "genlib/generators/registry.h"
#include "genlib/navigation/tile_runs.h"
#include "genlib/navigation/walking.h"
#include "tests/support/worlds.h"

#include <rapidcheck.h>

#include <numeric>

using namespace seedscope;
using namespace seedscope::test;

namespace {

/// The shape of the tiles that are 1, found tile by tile.
struct PlainShape {
    int area = 0;
    int regions = 0;
    int largest = 0;
    int holes = 0;
    int outline = 0;

    explicit PlainShape(const Raster<char>& tiles) {
        Raster<char> left = tiles;
        Raster<char> seen = tiles;
        for (const Cell cell : cellsOf(tiles)) {
            const auto size = static_cast<int>(flood(left, cell).size());
            area += size;
            regions += size > 0 ? 1 : 0;
            largest = std::max(largest, size);
            holes += seen[cell] == 0 && !spreadsToTheEdge(seen, cell) ? 1 : 0;
            for (const Cell step : {Cell{1, 0}, Cell{0, 1}}) {
                outline += tiles.valueOr(cell + step, tiles[cell]) != tiles[cell] ? 1 : 0;
            }
        }
    }

    static bool spreadsToTheEdge(Raster<char>& seen, Cell start) {
        bool atEdge = false;
        for (std::vector<Cell> open = {start}; !open.empty();) {
            const Cell cell = open.back();
            open.pop_back();
            for (const Cell offset : CellRange{{3, 3}}) {
                const Cell next = cell + offset - Cell{1, 1};
                atEdge = atEdge || !seen.contains(next);
                if (seen.valueOr(next, 1) == 0) {
                    seen[open.emplace_back(next)] = 1;
                }
            }
        }
        return atEdge;
    }
};

int plainSteps(const Raster<char>& open, Cell start, Cell goal) {
    GridLayer grid{{open.width(), open.height()}, {{}, {.walkable = true}}};
    std::ranges::copy(open.values(), grid.cells.row(0));
    return walkingDistances(grid, start)[goal];
}

double plainLength(const Curve& curve) {
    constexpr int pieces = 200;
    double length = 0;
    Point last = curve.points.front();
    for (std::size_t i = 0; i < segmentCount(curve); ++i) {
        const auto [from, control, to] = segmentOf(curve, i);
        for (int piece = 1; piece <= pieces; ++piece) {
            const double t = static_cast<double>(piece) / pieces;
            const Point next =
                from * ((1 - t) * (1 - t)) + control * (2 * t * (1 - t)) + to * (t * t);
            length += std::hypot(next.x - last.x, next.y - last.y);
            last = next;
        }
    }
    return length;
}

double meanOf(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

} // namespace

/// Each metric beside a slow and plain computation on the layers.
class MetricsTest : public QObject {
    Q_OBJECT

    using Metrics = std::function<double(std::string_view)>;

    static void forEachPreset(std::string_view name, Seed seeds, const Assignments& changes,
                              const std::function<void(const Artifact&, const Metrics&)>& check) {
        const Generator& generator = *recipeOf(name).generator;
        for (const Preset& preset : generator.presets) {
            Recipe recipe(generator, preset);
            for (const std::string& change : changes) {
                must(recipe.assign(change));
            }
            const Plan plan = must(tryPlan(recipe));
            for (Seed seed = 1; seed <= seeds && !QTest::currentTestFailed(); ++seed) {
                const Artifact made = must(plan.run(seed));
                QCOMPARE(made.metrics.size(), generator.metrics.size());
                for (std::size_t i = 0; i < made.metrics.size(); ++i) {
                    QVERIFY(!generator.metrics[i].whole ||
                            made.metrics[i] == std::floor(made.metrics[i]));
                }
                check(made, [&](std::string_view key) { return metricOf(plan, made, key); });
            }
        }
    }

    static void checkDungeon(const Artifact& dungeon, const Metrics& metric) {
        const Raster<char> open = walkableTiles(dungeon);
        const std::vector<Marker>& nodes = dungeon.find<MarkersLayer>("nodes")->items;
        QCOMPARE(metric("main_path_length"),
                 plainSteps(open, cellAt(nodes[0].position), cellAt(nodes[1].position)));
        const auto area = static_cast<double>(std::ranges::count(open.values(), 1));
        QCOMPARE(metric("walkable_area"), area);
        QCOMPARE(metric("monster_count"), countNodes(dungeon, "monster"));
        QCOMPARE(metric("monster_density"), countNodes(dungeon, "monster") / area * 100);
        QCOMPARE(metric("chest_count"), countNodes(dungeon, "chest"));
        QCOMPARE(metric("map_width"), open.width());
        QCOMPARE(metric("map_height"), open.height());

        const GraphLayer& graph = *dungeon.find<GraphLayer>("graph");
        std::vector<int> doors(graph.nodes.size());
        for (const Edge edge : graph.edges) {
            ++doors[edge.from];
            ++doors[edge.to];
        }
        QCOMPARE(metric("junctions"),
                 std::ranges::count_if(doors, [](int count) { return count > 2; }));
        QCOMPARE(metric("linearity"), (metric("exit_distance") + 1) / std::ssize(doors));
    }

    static void checkStreams(const Artifact& valley, const Metrics& metric) {
        const std::vector<Marker>& villages = valley.find<MarkersLayer>("villages")->items;
        std::vector<double> gaps;
        for (const Marker& village : villages) {
            double nearest = villages.size() > 1 ? HUGE_VAL : 0;
            for (const Marker& other : villages) {
                const Point apart = other.position - village.position;
                nearest =
                    &other == &village ? nearest : std::min(nearest, std::hypot(apart.x, apart.y));
            }
            gaps.push_back(nearest);
        }
        gaps.resize(std::max<std::size_t>(gaps.size(), 1));
        QCOMPARE(metric("closest_villages"), std::ranges::min(gaps));
        QCOMPARE(metric("village_spacing"), meanOf(gaps));

        std::vector<double> lengths;
        std::ranges::transform(valley.find<CurvesLayer>("streams")->items,
                               std::back_inserter(lengths), plainLength);
        const auto errorOf = [&](const char* key, double plain) {
            return std::abs(metric(key) / plain - 1);
        };
        QCOMPARE_LT(errorOf("stream_length", meanOf(lengths)), 0.005);
        QCOMPARE_LT(errorOf("shortest_stream", std::ranges::min(lengths)), 0.005);
        QCOMPARE_LT(errorOf("longest_stream", std::ranges::max(lengths)), 0.005);
    }

private slots:
    void runsAgreeWithTilesOnAnyMap() {
        QVERIFY(rc::check([] {
            Random random(*rc::gen::arbitrary<Seed>(), "rock");
            const double rock = *rc::gen::element(0.0, 0.05, 0.25, 0.35, 0.5, 0.9, 1.0);
            Raster<std::uint8_t> tiles(*rc::gen::element(1, 2, 9, 30, 63, 64, 65, 128, 131),
                                       random.between(1, 40));
            Raster<char> open(tiles.width(), tiles.height());
            for (const Cell cell : cellsOf(tiles)) {
                open[cell] = random.chance(rock) ? 0 : 1;
                tiles[cell] = open[cell] != 0 ? random.between(3, 255) : random.between(0, 2);
            }
            const TileRuns runs(tiles, 3);
            const PlainShape plain(open);
            RC_ASSERT(runs.area() == plain.area);
            RC_ASSERT(runs.regions() == plain.regions);
            RC_ASSERT(runs.largestRegion() == plain.largest);
            RC_ASSERT(runs.holes() == plain.holes);
            RC_ASSERT(runs.outline() == plain.outline);
            const auto anywhere = [&] {
                return Cell{random.between(0, tiles.width() - 1),
                            random.between(0, tiles.height() - 1)};
            };
            for (int walk = 0; walk < 20; ++walk) {
                const Cell start = anywhere();
                const Cell goal = anywhere();
                RC_ASSERT(runs.stepsBetween(start, goal).value_or(notReached) ==
                          plainSteps(open, start, goal));
            }
        }));
    }

    void dungeons() {
        for (const char* name : {"jigsaw", "rooms", "digger"}) {
            forEachPreset(name, 20, {}, checkDungeon);
        }
        forEachPreset("rooms", 2, {"min_rooms=1", "max_rooms=1"}, checkDungeon);
    }

    void aSolidPropIsDugOutButNotWalkable() {
        forEachPreset("digger", 3, {"props.detail=solid pillar"},
                      [](const Artifact& dungeon, const Metrics& metric) {
                          checkDungeon(dungeon, metric);
                          const GridLayer& grid = *dungeon.find<GridLayer>("tiles");
                          double dug = 0;
                          for (const Cell cell : cellsOf(grid.cells)) {
                              dug += grid.walkable(cell) ? 1 : 0;
                          }
                          QCOMPARE_GT(dug, metric("walkable_area"));
                          QCOMPARE(metric("floor_share"),
                                   dug / static_cast<double>(grid.cells.size()));
                      });
    }

    void islands() {
        const auto check = [](const Artifact& island, const Metrics& metric) {
            const GridLayer& grid = *island.find<GridLayer>("tiles");
            Raster<char> land(grid.cells.width(), grid.cells.height());
            for (const Cell cell : cellsOf(land)) {
                const std::string& name = grid.legend[grid.cells[cell]].name;
                land[cell] = name == "deep sea" || name == "shallows" ? 0 : 1;
            }
            const PlainShape plain(land);
            QCOMPARE(metric("islands"), plain.regions);
            QCOMPARE(metric("largest_island"),
                     plain.area == 0 ? 0 : 1.0 * plain.largest / plain.area);
            QCOMPARE(metric("lakes"), plain.holes);
            QCOMPARE(metric("coast_length"), plain.outline);
        };
        forEachPreset("island", 4, {"width=150", "height=90"}, check);
        forEachPreset("island", 1, {"width=20", "height=20", "water=0"}, check);
        forEachPreset("island", 1, {"width=20", "height=20", "water=1"}, check);
    }

    void streams() {
        forEachPreset("streams", 6, {}, checkStreams);
        forEachPreset("streams", 3, {"fill=1", "stream_count=4", "first_stream=-999999999"},
                      checkStreams);
        forEachPreset("streams", 10, {"fill=0.03", "stream_count=5"}, checkStreams);
        forEachPreset("streams", 20, {"length=2", "spacing=8"}, checkStreams);
    }
};

SEEDSCOPE_TEST(metrics_test, MetricsTest)
#include "metrics_test.moc"
