#include "tests/bench/timing.h"
#include "tests/explore/explorer.h"
#include "widgets/plots/histogram_plot.h"

#include <QScrollBar>

namespace seedscope::bench {
namespace {

using test::Explorer;

void untilShown(const Explorer& explorer, const std::function<bool()>& isDone) {
    QEventLoop loop;
    QObject::connect(explorer.explore, &ExploreWorkspace::readingShown, &loop, [&] {
        if (isDone()) {
            loop.quit();
        }
    });
    loop.exec();
    QCoreApplication::processEvents(); // paints
}

/// From the key that opens Explore for the first time until its histograms have been painted.
void firstHistogram(benchmark::State& state, const char* generator) {
    double seeds = 0;
    while (state.KeepRunning()) {
        QSettings().clear();
        Explorer explorer(generator, "10000");
        QTest::qWait(500);
        state.SetIterationTime(secondsFor([&] {
            explorer.studio.press(Qt::Key_2, Qt::ControlModifier);
            // The first reading may have come while the key was being handled.
            if (explorer.explore->reading() == nullptr) {
                untilShown(explorer, [] { return true; });
            } else {
                QCoreApplication::processEvents();
            }
        }));
        seeds += static_cast<double>(explorer.explore->reading()->survey.size());
    }
    state.counters["seeds"] = benchmark::Counter(seeds, benchmark::Counter::kAvgIterations);
}
BENCHMARK_CAPTURE(firstHistogram, jigsaw, "jigsaw")->Apply(inTurns);
BENCHMARK_CAPTURE(firstHistogram, island, "island")->Apply(inTurns);

/// From an edit until the histograms of the new recipe have been painted.
void editToHistogram(benchmark::State& state) {
    QSettings().clear();
    Explorer explorer("jigsaw", "1000000");
    explorer.studio.press(Qt::Key_2, Qt::ControlModifier);
    for (int rooms = 31; state.KeepRunning(); ++rooms) {
        QTest::qWait(300);
        state.SetIterationTime(secondsFor([&] {
            test::Studio::type(explorer.inRow<QLineEdit>("room_count"), QString::number(rooms));
            untilShown(explorer, [&] {
                return explorer.explore->reading()->survey.at(0).metrics[0] == rooms;
            });
        }));
    }
}
BENCHMARK(editToHistogram)->Apply(inTurns);

/// Over a million small dungeons. `stall` is the longest that the UI thread was kept from its
/// events, painting included, and `shown` the median time until the answer was on screen.
void exploreAMillion(benchmark::State& state) {
    QSettings().clear();
    Explorer explorer("seedscope:jigsaw/1/1,room_count=6", "1000000");
    QElapsedTimer sinceTick;
    qint64 stall = 0;
    QTimer tick;
    tick.callOnTimeout([&] { stall = std::max(stall, sinceTick.restart()); });
    const auto measure = [&](const std::string& name, int turns,
                             const std::function<void(int)>& act) {
        stall = 0;
        sinceTick.start();
        tick.start(1);
        std::vector<double> times(turns);
        for (int turn = 0; turn < turns; ++turn) {
            times[turn] = secondsFor([&] { act(turn); });
        }
        state.counters[name + "_stall_ms"] = static_cast<double>(stall);
        state.counters[name + "_shown_ms"] = percentile(times, 0.5) * 1000;
    };
    const auto answered = [&] { untilShown(explorer, [] { return true; }); };
    while (state.KeepRunning()) {
        explorer.studio.press(Qt::Key_2, Qt::ControlModifier);
        answered();
        measure("fill", 1, [&](int) {
            untilShown(explorer, [&] { return explorer.sheet()->count() == 1'000'000; });
        });
        explorer.settle();
        measure("sort", 7, [&](int turn) {
            explorer.choose("sheet.order", turn % 2 == 0 ? "Monster density" : "How unusual");
            answered();
        });
        measure("scroll", 100, [&](int turn) {
            QScrollBar* bar = explorer.sheet()->verticalScrollBar();
            bar->setValue(bar->maximum() / 100 * (turn + 1));
            QCoreApplication::processEvents();
        });
        auto* plot = explorer.find<HistogramPlot>("histogram.walkable_area");
        measure("brush", 7, [&](int turn) {
            Explorer::drag(plot, plot->rectOf(2).center(), plot->rectOf(9 + turn).center());
            answered();
        });
        explorer.explore->setBrush({});
        explorer.settle();
        measure("search", 7, [&](int turn) {
            explorer.explore->setSearch(QString("dead_ends > 2 && monster_count > %1").arg(turn));
            answered();
        });
    }
}
BENCHMARK(exploreAMillion)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace
} // namespace seedscope::bench
