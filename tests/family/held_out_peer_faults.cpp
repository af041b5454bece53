// Faults that the diagnosis is never tuned on. Whoever tunes it leaves this file unread.

#include "tests/family/plot.h"

#include <algorithm>

namespace seedscope::family {
namespace {

/// After hanging, the game runs every frame that it owes in one burst.
bool owedFrames(Plot& plot) {
    const auto span = hang(plot);
    if (!span) {
        return false;
    }
    constexpr double haste = 0.02;
    for (Moment& moment : plot.client.moments) {
        if (moment.time > span->from && moment.time < span->to) {
            moment.time = span->to - haste * (span->to - moment.time);
        }
    }
    plot.fault.value = span->length() * (1 - haste);
    return true;
}

/// The server makes up for only so many ticks, and writes the rest off.
bool partlyMadeUp(Plot& plot) {
    if (!reportServerStall(plot, false, false)) {
        return false;
    }
    const Span stall = plot.scene.breaks.back();
    const double madeUp = stall.length() * plot.random.uniform(0.3, 0.6);
    double free = 0;
    for (Tick& tick : plot.scene.ticks) {
        if (tick.ran >= stall.to) {
            tick = {tick.stamp - madeUp, free == 0 ? tick.ran : std::max(free, tick.ran - madeUp)};
            free = tick.ran + plot.style.dt() / 20;
        }
    }
    return true;
}

/// Playback loses time in busy scenes and hardly any in quiet ones, and never wins it back.
bool underLoad(Plot& plot) {
    const double rate = logUniform(plot.random, 0.012, 0.05);
    const double beat = plot.random.uniform(1, 2);
    for (Moment& moment : plot.client.moments) {
        const double time = moment.time - plot.client.moments.front().time;
        moment.backlog = rate * (time - 0.9 * std::sin(beat * time) / beat);
    }
    return reportDrift(plot, rate, plot.shown());
}

/// Snapshots queue behind a download inside the game, and drain once it is done.
bool behindDownload(Plot& plot) {
    const double from = timeBetween(plot, 0.15, 0.25);
    const double until = timeBetween(plot, 0.75, 0.9);
    if (until - from < 7 || !reportExcessLag(plot, {from, from + 1.2})) {
        return false;
    }
    for (Moment& moment : plot.client.moments) {
        moment.backlog *= std::clamp((until - moment.time) / 0.7, 0.0, 1.0);
    }
    return plot.report({from - plot.client.lag(), until - plot.client.lag()});
}

/// The server read the client's clock once, badly, and its reading grows worse.
bool ageingClock(Plot& plot) {
    const double error = plot.random.uniform(0.15, 0.3);
    plot.client.rewind = [error, shown = plot.shown()](double seen, double) {
        return seen - error * (0.7 + 0.6 * (seen - shown.from) / shown.length());
    };
    return reportRewind(plot, error);
}

/// The client's engine has the other axis up, which flips the world about a diagonal.
bool otherAxisUp(Plot& plot) {
    plot.client.probe.transform = [](const Vec3& p) { return Vec3{p.x, p.z, p.y}; };
    return plot.style.axes != Axes::Flat && plot.report(plot.shown());
}

/// Hand-made maps go by their names alone, and the client is one behind in their rotation.
bool behindInRotation(Plot& plot) {
    const double change = timeBetween(plot, 0.35, 0.65);
    const auto rotation = [=](const char* first, const char* second, double late) {
        return std::vector<Level>{{.name = first}, {.from = change + late, .name = second}};
    };
    plot.scene.server.levels = rotation("depot", "canal", 0);
    for (Client& client : plot.scene.clients) {
        client.probe.levels = rotation("depot", "canal", client.lag());
    }
    plot.client.probe.levels = rotation("tower", "depot", plot.client.lag());
    return !plot.scene.nearBreak({change, change}) && plot.report(plot.shown());
}

} // namespace

void addHeldOutPeerFaults(Repertoire& repertoire) {
    using enum Scope;
    repertoire.plantings.insert(repertoire.plantings.end(),
                                {{"stall", "owed-frames", Timing, owedFrames},
                                 {"server-stall", "partly-made-up", Server, partlyMadeUp},
                                 {"clock-drift", "under-load", Timing, underLoad},
                                 {"excess-lag", "behind-download", Timing, behindDownload},
                                 {"rewind-error", "ageing-clock", Client, ageingClock},
                                 {"transform", "other-axis-up", Client, otherAxisUp},
                                 {"world-mismatch", "rotation", Client, behindInRotation}});
}

} // namespace seedscope::family
