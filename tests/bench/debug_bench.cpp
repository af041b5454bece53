// The real Debug workspace under load: a crowd that is being recorded, and an hour on disk.
#include "app/studio/debug/time_pane.h"
#include "netdebug/sdk/seedscope_probe.h"
#include "tests/bench/timing.h"
#include "tests/debug/debug_window.h"

#include <QSettings>

namespace seedscope::bench {
namespace {

constexpr double lag = 0.1;
constexpr int lapSeconds = 20;

/// Each entity walks round a square of its own, once a lap.
Vec3 placeOf(int id, double t) {
    const double turn = std::fmod(t / lapSeconds + 1 + id * 0.37, 1) * 4;
    const int column = id % 100;
    const int row = id / 100;
    return {column * 12.0 + 10 * std::clamp(1.5 - std::abs(turn - 1.5), 0.0, 1.0),
            row * 12.0 + 10 * std::clamp(1.5 - std::abs(turn - 2.5), 0.0, 1.0)};
}

double threadSeconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

/// A server and a client at 60 Hz, through real probes, until `frames` have been sent.
void playCrowd(std::uint16_t port, int entities, int frames, std::atomic<bool>& done) {
    probe::Probe server;
    probe::Probe client;
    server.dial({.role = probe::Role::Server, .name = "server", .decimals = 3}, {.port = port});
    client.dial({.name = "client", .interpDelay = lag, .decimals = 3}, {.port = port});
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
    const auto start = std::chrono::steady_clock::now();
    for (int tick = 0; tick < frames; ++tick) {
        std::this_thread::sleep_until(start + std::chrono::microseconds(16'667) * tick);
        for (const probe::Probe* each : {&server, &client}) {
            const double t = server.time() - (each == &client ? lag : 0);
            auto frame = each->now().frame();
            for (int id = 0; frame && id < entities; ++id) {
                const Vec3 at = placeOf(id, t);
                frame.entity(id, {at.x, at.y});
            }
        }
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
    done = true;
}

/// Ten seconds in a window of 1440×900, with the game in this process too.
void watchACrowdWhileRecording(benchmark::State& state) {
    constexpr int frames = 600;
    QSettings().clear();
    const test::DebugWindow ui;
    DebugSession& session = ui.workspace->session();
    test::must(session.listen("0"));
    QElapsedTimer sincePaint;
    std::vector<double> waits;
    double shown = 0;
    QObject::connect(&ui.world(), &Canvas::painted, &ui.window, [&] {
        if (std::exchange(shown, ui.scene().t) != ui.scene().t) {
            waits.push_back(sincePaint.isValid() ? static_cast<double>(sincePaint.elapsed()) : 0);
            sincePaint.start();
        }
    });
    std::atomic<bool> done = false;
    const double cpuBefore = threadSeconds();
    while (state.KeepRunning()) {
        const std::jthread game(playCrowd, session.hub().listening()->port,
                                static_cast<int>(state.range()), frames, std::ref(done));
        QEventLoop loop;
        QTimer poll;
        poll.callOnTimeout([&] { loop.quit(); });
        poll.start(100);
        while (!done) {
            loop.exec();
        }
    }
    const double pictures = static_cast<double>(waits.size());
    state.counters["ui_cpu_ms_a_picture"] = (threadSeconds() - cpuBefore) * 1000 / pictures;
    test::DebugWindow::waitFor([&] { return session.ended(); });
    double stored = 0;
    for (const auto& [id, peer] : session.trace().peers()) {
        stored += static_cast<double>(peer.frames("")->size());
    }
    state.counters["frames_dropped"] = 2 * frames - stored;
    state.counters["pictures_a_second"] = pictures * 60 / frames;
    state.counters["p95_wait_ms"] = percentile(waits, 0.95);
    state.counters["recorded_MB"] = static_cast<double>(session.recorder().status().bytes) / 1e6;
}
BENCHMARK(watchACrowdWhileRecording)->Arg(10'000)->Iterations(1)->Unit(benchmark::kSecond);

/// 1,000 entities on a server and a client at 20 Hz, with link statistics and a hit a second.
void recordAnHour(const QString& file) {
    constexpr int rate = 20;
    constexpr int lagFrames = 2;
    std::vector<std::string> lap(std::size_t{lapSeconds} * rate);
    for (std::size_t frame = 0; frame < lap.size(); ++frame) {
        for (int id = 0; id < 1000; ++id) {
            const Vec3 at = placeOf(id, static_cast<double>(frame) / rate);
            lap[frame] += fmt::format(R"({}{{"id":{},"p":[{:.3f},{:.3f}]}})", id > 0 ? "," : "", id,
                                      at.x, at.y);
        }
    }
    Trace trace;
    const auto recorder = test::must(Recorder::start(trace, {file.toStdString()}));
    std::array<protocol::StreamReader, 2> readers;
    std::array<Trace::Stream, 2> streams;
    for (int frame = 0; frame < 3600 * rate; ++frame) {
        const double t = 1.0 * frame / rate;
        for (const int peer : {0, 1}) {
            const char* role = peer == 0 ? "server" : "client";
            std::string text = frame == 0 ? test::helloLine(role, role, R"(,"epoch":0)") : "";
            text += test::frameLine(t, lap[(frame + lap.size() - lagFrames * peer) % lap.size()]);
            text += peer == 1 ? test::messageLine("net", t, ",'rtt':0.08,'snapshot':'ok'") : "";
            if (frame % rate == 0) {
                text +=
                    test::messageLine("hit", t, fmt::format(",'id':{},'by':1,'target':2", frame));
            }
            for (protocol::Line& line : readers[peer].read(text)) {
                trace.write(streams[peer], std::move(line));
            }
        }
    }
    test::must(recorder->finish());
}

/// From a click on the timeline, with the whole hour in view, until the canvas
/// has painted that moment.
void seekInAnHour(benchmark::State& state) {
    QSettings().clear();
    const test::DebugWindow ui;
    const QString file = ui.folder.filePath("hour.seedcap");
    recordAnHour(file);
    QEventLoop untilPainted;
    QObject::connect(&ui.world(), &Canvas::painted, &untilPainted, [&] {
        if (!ui.scene().peers.empty() && ui.scene().t == ui.cursor()) {
            untilPainted.quit();
        }
    });
    state.counters["open_ms"] = 1000 * secondsFor([&] {
                                    ui.workspace->take({file});
                                    untilPainted.exec();
                                });
    QTest::qWait(500);
    std::vector<double> times;
    for (int click = 1; state.KeepRunning(); ++click) {
        const QRectF place = ui.timeline().areaOf(0).meter({click * 1373 % 3599 * 1.0, 3600});
        state.SetIterationTime(times.emplace_back(secondsFor([&] {
            QTest::mouseClick(&ui.timeline(), Qt::LeftButton, {},
                              place.bottomLeft().toPoint() - QPoint(0, 2));
            untilPainted.exec();
        })));
        QTest::qWait(20);
    }
    state.counters["median_ms"] = percentile(times, 0.5) * 1000;
    state.counters["p95_ms"] = percentile(times, 0.95) * 1000;
    state.counters["timeline_ms"] = 1000 * secondsFor([&] {
                                        ui.timeline().zoomBy(1.01);
                                        ui.find<TimePane>()->refresh();
                                        ui.timeline().repaint();
                                    });
}
BENCHMARK(seekInAnHour)->Iterations(200)->UseManualTime()->Unit(benchmark::kMillisecond);

} // namespace
} // namespace seedscope::bench
