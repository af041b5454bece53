#include "tests/bench/timing.h"
#include "tests/support/worlds.h"
#include "tests/tiled/maps.h"
#include "widgets/render/picture.h"

#include <QPainter>

namespace seedscope::bench {
namespace {

/// Frames of 1440×900 while panning over 10,000 Tiled rooms, at a number of pixels a tile.
void panOverRoomArt(benchmark::State& state) {
    const test::Folder folder;
    test::saveRoomSet(folder.path());
    const Picture picture(
        test::must(test::planOf("jigsaw", {"room_set=" + folder.at(), "room_count=10000"}).run(1)));
    state.counters["prepare_ms"] = secondsFor([&] { picture.prepare({}); }) * 1000;
    QImage screen(1440, 900, QImage::Format_ARGB32_Premultiplied);
    QPainter painter(&screen);
    Viewport view = Viewport::fitting(picture.artifact().bounds, screen.size());
    const Point middle = view.toWorld(view.middle());
    view.scale = static_cast<double>(state.range(0)) * 0.99; // as a wheel leaves it
    std::vector<double> times;
    for (int frame = 0; state.KeepRunning(); ++frame) {
        view.pin(middle, view.middle() + QPointF(frame, frame) * 3);
        state.SetIterationTime(
            times.emplace_back(secondsFor([&] { picture.paint(painter, view); })));
    }
    state.counters["p95_ms"] = percentile(times, 0.95) * 1000;
}
BENCHMARK(panOverRoomArt)
    ->ArgsProduct({{1, 3, 5, 12, 40}})
    ->Iterations(100)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace seedscope::bench
