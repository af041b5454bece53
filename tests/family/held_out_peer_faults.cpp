// Faults that the diagnosis is never tuned on. Whoever tunes it leaves this file unread.

#include "tests/family/plot.h"

#include <algorithm>

namespace seedscope::family {
namespace {

/// The game hangs, its renderer draws what it has queued and then waits, and so ends on old news.
bool pipelined(Plot& plot) {
    const auto span = hang(plot);
    if (!span) {
        return false;
    }
    const Span silent{span->from + 0.2 * span->length(), span->to - 0.1 * span->length()};
    std::erase_if(plot.client.moments, [&](const Moment& each) { return silent.holds(each.time); });
    for (Moment& moment : plot.client.moments) {
        moment.now = std::min(moment.now, moment.time < span->to ? span->from : moment.now);
    }
    return true;
}

/// The server is swapped out, and while its pages come back it runs its ticks in clumps.
bool swappedOut(Plot& plot) {
    if (!reportServerStall(plot, plot.random.chance(0.5), false)) {
        return false;
    }
    const double back = plot.scene.breaks.back().to;
    for (const double after : {0.13, 0.27, 0.41, 0.55}) {
        plot.scene.halt({back + after, back + after + plot.random.uniform(0.05, 0.09)}, true);
    }
    return true;
}

/// A leak makes each frame lose more time than the last, so the lag grows ever faster.
bool worsening(Plot& plot) {
    const double rate = logUniform(plot.random, 0.01, 0.05);
    const Span game{plot.client.moments.front().time, plot.client.moments.back().time};
    for (Moment& moment : plot.client.moments) {
        const double time = moment.time - game.from;
        moment.backlog = rate * time * (0.6 + 0.4 * time / game.length());
    }
    return reportDrift(plot, rate, plot.shown());
}

/// A deep buffer is flushed in the middle of the game, and soon is as deep as before.
bool relapsing(Plot& plot) {
    const double flushed = timeBetween(plot, 0.35, 0.45);
    if (plot.shown().length() < 18 || !reportExcessLag(plot, {-10, 0})) {
        return false;
    }
    for (Moment& moment : plot.client.moments) {
        const double again = std::clamp(0.6 * (moment.time - flushed - 2.5), 0.0, moment.backlog);
        moment.backlog = moment.time < flushed ? moment.backlog : again;
    }
    plot.client.steadyLag = false;
    return plot.client.moments.back().backlog < 1.2;
}

/// The player's main weapon counts its wind-up into the rewind. The sidearm is judged rightly.
bool oneWeapon(Plot& plot) {
    const double windUp = plot.random.uniform(0.12, 0.3);
    const double round = plot.random.uniform(4, 6);
    plot.client.rewind = [=](double seen, double) {
        return std::fmod(seen, round) < 0.75 * round ? seen - windUp : seen;
    };
    return reportRewind(plot, windUp);
}

/// The client reports places on a minimap, which is smaller and counts from the far corner.
bool minimap(Plot& plot) {
    const double ratio = logUniform(plot.random, 0.02, 0.3);
    const double edge = plot.style.origin.x + 80 * plot.style.unit;
    plot.client.probe.transform = [=](const Vec3& p) { return Vec3{edge - p.x, p.y, p.z} * ratio; };
    plot.client.probe.shapeScale = ratio;
    plot.style.decimals += 2;
    plot.fault.value = ratio;
    return plot.report(plot.shown());
}

/// Only seeds are sent. The client plays on its default one until it asks again, seconds in.
bool defaultSeed(Plot& plot) {
    const Level right{.seed = std::to_string(plot.random.next())};
    plot.scene.server.levels = {right};
    for (Client& client : plot.scene.clients) {
        client.probe.levels = {right};
    }
    const double asks = timeBetween(plot, 0.5, 0.8);
    plot.client.probe.levels = {{.seed = "1"}, {.from = asks, .seed = right.seed}};
    return asks - plot.shown().from > 5 && plot.report({plot.shown().from, asks});
}

} // namespace

void addHeldOutPeerFaults(Repertoire& repertoire) {
    using enum Scope;
    repertoire.plantings.insert(repertoire.plantings.end(),
                                {{"stall", "pipelined", Timing, pipelined},
                                 {"server-stall", "swapped-out", Server, swappedOut},
                                 {"clock-drift", "worsening", Timing, worsening},
                                 {"excess-lag", "relapsing", Timing, relapsing},
                                 {"rewind-error", "one-weapon", Client, oneWeapon},
                                 {"transform", "minimap", Client, minimap},
                                 {"world-mismatch", "default-seed", Client, defaultSeed}});
}

} // namespace seedscope::family
