#include "genlib/generators/island/terrain.h"
#include "tests/support/worlds.h"

#include <rapidcheck.h>

#include <numeric>

using namespace seedscope;
using namespace seedscope::test;

class IslandTest : public QObject {
    Q_OBJECT

private slots:
    void theWaterLineIsAPercentile() {
        QVERIFY(rc::check([] {
            const int water = *rc::gen::inRange(0, 101);
            const Plan plan = planOf(
                "island", {fmt::format("width={}", *rc::gen::inRange(2, 200)),
                           fmt::format("height={}", *rc::gen::inRange(2, 200)),
                           fmt::format("water={}%", water), "particles=300",
                           std::string("mask=") + *rc::gen::element("radial", "rolling", "none")});
            const Artifact island = must(plan.run(*rc::gen::arbitrary<Seed>()));
            const auto heights = island.find<FieldLayer>("height")->values.values();
            const auto tiles = island.find<GridLayer>("tiles")->cells.values();
            const auto count = static_cast<double>(tiles.size());
            const double land =
                std::ranges::count_if(tiles, [](int band) { return band >= firstLandBand; }) /
                count;
            RC_ASSERT(std::ranges::min(heights) == 0);
            RC_ASSERT(std::ranges::max(heights) == 1);
            RC_ASSERT(std::abs(land - (1 - water / 100.0)) <= 2 / count);
            RC_ASSERT(metricOf(plan, island, "land_share") == land);
            RC_ASSERT(std::abs(metricOf(plan, island, "mean_height") -
                               std::accumulate(heights.begin(), heights.end(), 0.0) / count) <
                      1e-5);
        }));
    }

    void selectionEqualsSorting() {
        for (const int distinct : {1, 3, 1 << 30}) {
            Random random(1, "values", distinct);
            std::vector<float> values(70001);
            std::ranges::generate(values,
                                  [&] { return static_cast<float>(random.below(distinct)); });
            std::vector<float> sorted = values;
            std::ranges::sort(sorted);
            for (const std::size_t index : {0, 1, 23333, 42000, 69999, 70000}) {
                QCOMPARE(nthSmallest(values, index), sorted[index]);
            }
        }
    }

    void masksKeepTheLandFromTheEdge() {
        const auto edgeLand = [](const std::string& mask) {
            const Plan plan = planOf("island", {"width=100", "height=100", "mask=" + mask});
            double sum = 0;
            for (Seed seed = 0; seed < 20; ++seed) {
                sum += metricOf(plan, must(plan.run(seed)), "edge_land");
            }
            return sum / 20;
        };
        QVERIFY(edgeLand("none") > 100);
        QVERIFY(edgeLand("radial") < 2);
        QVERIFY(edgeLand("rolling") < 2);
    }

    void higherTilesAreInHigherBands() {
        const Artifact island = must(planOf("island", {"width=90", "height=90"}).run(3));
        const Raster<float>& heights = island.find<FieldLayer>("height")->values;
        std::map<float, int> bandByHeight;
        for (const Cell cell : cellsOf(heights)) {
            bandByHeight[heights[cell]] = island.find<GridLayer>("tiles")->cells[cell];
        }
        QVERIFY(
            std::ranges::is_sorted(bandByHeight, {}, [](const auto& both) { return both.second; }));
        QCOMPARE(bandByHeight.begin()->second, 0);
        QCOMPARE(bandByHeight.rbegin()->second, bandCount - 1);
    }

    void slopesThatFaceNorthWestAreLit() {
        Raster<float> ridge(41, 3);
        for (const Cell cell : cellsOf(ridge)) {
            ridge[cell] = 1 - static_cast<float>(std::abs(cell.x - 20)) / 20;
        }
        const Raster<std::uint8_t> shades = shadesOf(ridge, 0.2F, 3);
        QVERIFY((shades[{10, 1}] > landShades / 2 && shades[{10, 1}] < landShades));
        QVERIFY((shades[{30, 1}] < landShades / 2));
        QVERIFY((shades[{0, 1}] > shades[{3, 1}] && shades[{3, 1}] >= landShades));
    }

    void aStopIsHeeded() {
        std::stop_source stop;
        stop.request_stop();
        QCOMPARE(planOf("island").run(1, {.stop = stop.get_token()}).error().kind,
                 Failure::Cancelled);
    }
};

SEEDSCOPE_TEST(island_test, IslandTest)
#include "island_test.moc"
