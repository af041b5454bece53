#include "tests/bench/timing.h"
#include "tests/studio/studio.h"
#include "tests/support/test.h"

#include <QProcess>
#include <QTemporaryDir>

namespace seedscope::bench {
namespace {

/// From a mouse move on a slider until the canvas has painted the new result, in a window of
/// 1440×900, with a move every frame as in a real drag.
void sliderToPixels(benchmark::State& state, const char* generator, const char* key) {
    QSettings().clear();
    test::Studio studio(generator);
    QTest::qWait(500);
    auto* slider = studio.inRow<QSlider>(key);
    QEventLoop untilPainted;
    QObject::connect(studio.view(), &Canvas::painted, &untilPainted, [&] {
        if (studio.design->isSettled()) {
            untilPainted.quit();
        }
    });
    QTest::mousePress(slider, Qt::LeftButton, {}, test::Studio::along(slider, 0.15));
    studio.settle();
    std::vector<double> times;
    for (int move = 0; state.KeepRunning(); ++move) {
        const double share = 0.2 + 0.03 * std::abs(move % 40 - 20);
        state.SetIterationTime(times.emplace_back(secondsFor([&] {
            QTest::mouseMove(slider, test::Studio::along(slider, share));
            untilPainted.exec();
        })));
        QTest::qWait(std::max(0, 16 - static_cast<int>(times.back() * 1000)));
    }
    state.counters["median_ms"] = percentile(times, 0.5) * 1000;
    state.counters["p95_ms"] = percentile(times, 0.95) * 1000;
}

void asADrag(benchmark::internal::Benchmark* benchmark) {
    benchmark->Iterations(200)->UseManualTime()->Unit(benchmark::kMillisecond);
}
BENCHMARK_CAPTURE(sliderToPixels, island, "island", "frequency")->Apply(asADrag);
BENCHMARK_CAPTURE(sliderToPixels, jigsaw, "jigsaw", "sprawl")->Apply(asADrag);
BENCHMARK_CAPTURE(sliderToPixels, digger, "digger", "dig_share")->Apply(asADrag);
BENCHMARK_CAPTURE(sliderToPixels, rooms, "rooms", "merge_chance")->Apply(asADrag);
BENCHMARK_CAPTURE(sliderToPixels, streams, "streams", "meander")->Apply(asADrag);

/// One frame of a pan over 10,000 rooms. The argument is the zoom, from the whole dungeon at 1.
void panTenThousandRooms(benchmark::State& state) {
    QSettings().clear();
    test::Studio studio("seedscope:jigsaw/1/1,room_count=10000");
    Canvas* canvas = studio.view();
    canvas->zoomBy(static_cast<double>(state.range()), canvas->view().middle());
    QTest::qWait(500);
    QTest::mousePress(canvas, Qt::LeftButton, {}, {300, 300});
    std::vector<double> times;
    for (int move = 0; state.KeepRunning(); ++move) {
        state.SetIterationTime(times.emplace_back(secondsFor([&] {
            QTest::mouseMove(canvas, {300 + move, 300});
            canvas->repaint();
        })));
    }
    state.counters["p95_ms"] = percentile(times, 0.95) * 1000;
}
BENCHMARK(panTenThousandRooms)->Arg(1)->Arg(3)->Arg(20)->Apply(asADrag);

/// The real program: from its start until it has shown its window, saved a picture of it and quit.
void startShowAndQuit(benchmark::State& state) {
    const QTemporaryDir folder;
    QProcess process;
    process.setEnvironment(QProcess::systemEnvironment() << "XDG_CONFIG_HOME=" + folder.path());
    while (state.KeepRunning()) {
        state.SetIterationTime(secondsFor([&] {
            process.start(test::program("seedscope-studio"),
                          {"--screenshot", folder.filePath("window.png"), "--after", "0"});
            if (!process.waitForFinished() || process.exitCode() != 0) {
                throw std::runtime_error("the studio failed");
            }
        }));
    }
}
BENCHMARK(startShowAndQuit)->Apply(inTurns);

} // namespace
} // namespace seedscope::bench
