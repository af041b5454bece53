#include "tests/bench/timing.h"
#include "tests/inspect/run.h"
#include "widgets/inspect/entity_model.h"
#include "widgets/inspect/entity_table.h"
#include "widgets/world/world_view.h"

namespace seedscope::bench {
namespace {

/// A server and a client with 10,000 entities each, all with a hit-box.
const test::Run& crowd() {
    static const test::MadeUpGame game{.truth =
                                           [](int entity, double t) {
                                               const auto [row, column] = std::div(entity, 125);
                                               return test::wander(entity, t) +
                                                      Vec3{3.0 * (column - entity), 3.0 * row};
                                           },
                                       .entities = 10'000,
                                       .seconds = 2};
    static const test::Run run{game.server(), game.client()};
    return run;
}

void inMilliseconds(benchmark::internal::Benchmark* benchmark) {
    benchmark->Unit(benchmark::kMillisecond);
}

void crowdScene(benchmark::State& state) {
    const test::Run& run = crowd();
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(run.at(1.01));
    }
}
BENCHMARK(crowdScene)->Apply(inMilliseconds);

/// The argument is the zoom, from the whole crowd at 1.
void crowdPaint(benchmark::State& state) {
    const ScenePointer scene = crowd().at(1.01);
    WorldView view;
    test::open(view, {1100, 700});
    view.setScene(scene);
    view.zoomBy(static_cast<double>(state.range()), view.view().middle());
    while (state.KeepRunning()) {
        view.setScene(scene);
        view.repaint();
    }
}
BENCHMARK(crowdPaint)->Arg(1)->Arg(3)->Arg(10)->Apply(inMilliseconds);

/// New rows, sorted by error, and their painting.
void crowdTable(benchmark::State& state) {
    const ScenePointer scene = crowd().at(1.01);
    EntityTable table;
    test::open(table, {360, 400});
    table.findChild<Table*>()->sortByColumn(EntityModel::ErrorColumn, Qt::DescendingOrder);
    while (state.KeepRunning()) {
        table.showScene(scene);
        table.repaint();
    }
}
BENCHMARK(crowdTable)->Apply(inMilliseconds);

} // namespace
} // namespace seedscope::bench
