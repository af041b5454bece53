#include "genlib/core/curves.h"
#include "tests/support/worlds.h"

#include <QLineF>

#include <set>

using namespace seedscope;
using namespace seedscope::test;

class StreamsTest : public QObject {
    Q_OBJECT

    using Places = std::set<std::pair<double, double>>;

    static Places placesOf(const Artifact& map, const char* layer) {
        Places places;
        for (const Marker& marker : map.find<MarkersLayer>(layer)->items) {
            places.emplace(marker.position.x, marker.position.y);
        }
        return places;
    }

    static std::vector<QPointF> sampled(const Curve& curve, int samples) {
        std::vector<QPointF> points;
        for (std::size_t i = 0; i < segmentCount(curve); ++i) {
            const auto [from, control, to] = segmentOf(curve, i);
            for (int k = 1; k <= samples; ++k) {
                const double t = static_cast<double>(k) / samples;
                const Point at =
                    from * ((1 - t) * (1 - t)) + control * (2 * t * (1 - t)) + to * (t * t);
                points.emplace_back(at.x, at.y);
            }
        }
        return points;
    }

    static bool cross(const Curve& first, const Curve& second) {
        const std::vector<QPointF> a = sampled(first, 5);
        const std::vector<QPointF> b = sampled(second, 5);
        for (std::size_t i = 1; i < a.size(); ++i) {
            for (std::size_t k = 1; k < b.size(); ++k) {
                if (QLineF(a[i - 1], a[i]).intersects({b[k - 1], b[k]}) ==
                    QLineF::BoundedIntersection) {
                    return true;
                }
            }
        }
        return false;
    }

private slots:
    void streamsCrossNeitherEachOtherNorTheRiver() {
        const Plan plan = planOf("streams", {"first_stream=-4", "stream_count=8"});
        for (Seed seed = 0; seed < 60; ++seed) {
            const Artifact map = must(plan.run(seed));
            const std::vector<Curve>& streams = map.find<CurvesLayer>("streams")->items;
            for (std::size_t i = 0; i < streams.size(); ++i) {
                QVERIFY(!cross(streams[i], map.find<CurvesLayer>("river")->items.at(0)));
                QVERIFY(i < 2 || !cross(streams[i], streams[i - 2]));
                QCOMPARE(streams[i].points.back().y < 0, i % 2 == 0);
            }
        }
    }

    void sitesAreTheSquaresOnTheDrawnCurves() {
        for (Seed seed = 0; seed < 10; ++seed) {
            const Artifact map = must(planOf("streams", {"first_stream=-3", "fill=1"}).run(seed));
            Places surely;
            Places perhaps;
            for (const Curve& stream : map.find<CurvesLayer>("streams")->items) {
                for (const QPointF at : sampled(stream, 200)) {
                    const Point centre = cellAt({at.x(), at.y()}).centre();
                    const Point off = centre - Point{at.x(), at.y()};
                    if (centre.y != 0.5 && dot(off, off) < 0.151) {
                        (dot(off, off) < 0.149 ? surely : perhaps).emplace(centre.x, centre.y);
                    }
                }
            }
            perhaps.insert(surely.begin(), surely.end());
            const Places villages = placesOf(map, "villages");
            QVERIFY(std::ranges::includes(villages, surely));
            QVERIFY(std::ranges::includes(perhaps, villages));
            QCOMPARE(villages.size(), map.find<MarkersLayer>("sites")->items.size());
        }
    }

    void fillOnlyAddsVillages() {
        Places before;
        for (int fill = 0; fill <= 100; fill += 10) {
            const Artifact map =
                must(planOf("streams", {"stream_count=200", fmt::format("fill={}%", fill)}).run(8));
            const Places villages = placesOf(map, "villages");
            QVERIFY(std::ranges::includes(villages, before));
            QVERIFY(std::abs(100.0 * villages.size() / placesOf(map, "sites").size() - fill) < 1);
            before = villages;
        }
    }

    void aStreamIsTheSameInAnyWindow() {
        for (const int number : {-999999990, -7, 0, 12}) {
            const auto window = [](int first, int count) {
                return must(planOf("streams", {fmt::format("first_stream={}", first),
                                               fmt::format("stream_count={}", count)})
                                .run(3));
            };
            const Artifact alone = window(number, 1);
            const Artifact among = window(number - 5, 9);
            QCOMPARE(alone.find<CurvesLayer>("streams")->items.at(0).points,
                     among.find<CurvesLayer>("streams")->items.at(5).points);
            QVERIFY(!placesOf(alone, "villages").empty());
            QVERIFY(
                std::ranges::includes(placesOf(among, "villages"), placesOf(alone, "villages")));
        }
    }

    void theRiverIsTheSameForEverySeed() {
        const Plan plan = planOf("streams");
        QCOMPARE(must(plan.run(1)).find<CurvesLayer>("river")->items.at(0).points,
                 must(plan.run(2)).find<CurvesLayer>("river")->items.at(0).points);
    }
};

SEEDSCOPE_TEST(streams_test, StreamsTest)
#include "streams_test.moc"
