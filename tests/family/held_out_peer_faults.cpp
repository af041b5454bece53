// Faults that the diagnosis is never tuned on. Whoever tunes it leaves this file unread.

#include "tests/family/plot.h"

#include <algorithm>

namespace seedscope::family {
namespace {

double timeBetween(Plot& plot, double from, double to) {
    return plot.scene.ticks[plot.tickBetween(from, to)].stamp;
}

/// Within `span`, leaves out each frame that comes less than `period` after the last one kept.
void slowDown(Client& client, const Span& span, double period) {
    std::vector<Moment> kept;
    for (const Moment& moment : client.moments) {
        if (kept.empty() || moment.time <= span.from || moment.time >= span.to ||
            moment.time - kept.back().time >= period) {
            kept.push_back(moment);
        }
    }
    client.moments = std::move(kept);
}

/// The game stands while it loads something, and a spinner redraws it now and then.
bool loading(Plot& plot) {
    const auto span = hang(plot);
    if (!span) {
        return false;
    }
    slowDown(plot.client, *span, plot.random.uniform(0.08, 0.15));
    for (Moment& moment : plot.client.moments) {
        moment.now = span->holds(moment.time) ? span->from : moment.now;
    }
    return true;
}

/// The time that was lost is made up by a smoothed clock: most at once, the rest ever more gently.
bool easingBack(Plot& plot) {
    const auto span = hang(plot);
    if (!span) {
        return false;
    }
    slowDown(plot.client, *span, span->length());
    const double easing = plot.random.uniform(0.08, 0.2);
    for (Moment& moment : plot.client.moments) {
        if (moment.time >= span->to) {
            moment.now -= 0.8 * span->length() * std::exp((span->to - moment.time) / easing);
        }
    }
    return true;
}

/// Afterwards the server runs only a few ticks at a time, and takes a while to catch up.
bool slowRecovery(Plot& plot) {
    if (!reportServerStall(plot, true, false)) {
        return false;
    }
    const Span stall = plot.scene.breaks.back();
    const double pace = 1 + stall.length() / plot.random.uniform(0.4, 0.75);
    double free = 0;
    for (Tick& tick : plot.scene.ticks) {
        if (tick.ran >= stall.to) {
            tick.ran = std::max(tick.ran, free);
            free = tick.ran + plot.style.dt() / pace;
        }
    }
    return true;
}

/// A server that is short of memory stumbles twice before it stops.
bool stumbling(Plot& plot) {
    if (!reportServerStall(plot, plot.random.chance(0.5), false)) {
        return false;
    }
    for (const double before : {0.7, 0.4}) {
        const double from = plot.scene.breaks.back().from - before;
        plot.scene.halt({from, from + plot.random.uniform(0.04, 0.08)}, true);
    }
    return true;
}

/// The playback clock adds up frame times in whole milliseconds, and loses the rest.
bool truncated(Plot& plot) {
    std::vector<Moment>& moments = plot.client.moments;
    double lost = 0;
    for (std::size_t frame = 1; frame < moments.size(); ++frame) {
        lost += std::fmod(moments[frame].time - moments[frame - 1].time, 0.001);
        moments[frame].backlog = lost;
    }
    return reportDrift(plot, lost / (moments.back().time - moments.front().time), plot.shown());
}

/// The lag grows until a guard resets it, and then grows again.
bool resetAndAgain(Plot& plot) {
    const double rate = logUniform(plot.random, 0.02, 0.06);
    const double period = plot.shown().length() * plot.random.uniform(0.52, 0.7);
    const double start = plot.client.moments.front().time;
    for (Moment& moment : plot.client.moments) {
        moment.backlog = rate * std::fmod(moment.time - start, period);
    }
    return reportDrift(plot, rate, {0, period}) && plot.report(plot.shown());
}

/// Back from the background, the client plays what has queued up instead of skipping it.
bool queuedWhileAway(Plot& plot) {
    Client& client = plot.client;
    const Span shown = plot.shown();
    if (client.probe.suspended.length() > 0 || !reportExcessLag(plot, {-10, 0})) {
        return false;
    }
    const double extra = client.moments.front().backlog;
    const auto away = plot.scene.reserve(
        plot.random, {shown.from + 2, shown.from + shown.length() / 2}, extra + 0.1);
    if (!away) {
        return false;
    }
    client.probe.suspended = *away;
    client.steadyLag = false;
    std::erase_if(client.moments, [&](const Moment& moment) { return away->holds(moment.time); });
    for (Moment& moment : client.moments) {
        moment.backlog = moment.time < away->from ? 0 : extra;
    }
    return plot.report({away->from - client.lag(), shown.to - extra});
}

/// A buffer that adapts starts far too deep, and is cut down only late in the game.
bool slowToAdapt(Plot& plot) {
    const double until = timeBetween(plot, 0.6, 0.8);
    if (!reportExcessLag(plot, {-10, 0})) {
        return false;
    }
    for (Moment& moment : plot.client.moments) {
        moment.backlog *= std::clamp((until - moment.time) / 0.5, 0.0, 1.0);
    }
    plot.client.steadyLag = false;
    plot.fault.to = plot.scene.server.clock(until - plot.client.lag());
    return plot.fault.to - plot.fault.from > 4;
}

/// The server keeps few past states, and takes the one before the one that it should.
bool coarseHistory(Plot& plot) {
    const double spacing = plot.random.uniform(0.07, 0.15);
    plot.client.rewind = [=](double seen, double) {
        return spacing * (std::floor(seen / spacing) - 1);
    };
    return reportRewind(plot, 1.5 * spacing);
}

/// One bad ping in the middle of the game spoils the server's idea of the latency for good.
bool spoiltPing(Plot& plot) {
    const double from = timeBetween(plot, 0.25, 0.5);
    const double error = plot.random.uniform(0.1, 0.3);
    plot.client.rewind = [=](double seen, double) { return seen < from ? seen : seen - error; };
    return reportRewind(plot, error) && plot.report({from, plot.shown().to});
}

/// The middle of the playing field, in the game's units and axes.
Vec3 middle(const Style& style) {
    return style.axes == Axes::UpY ? Vec3{style.origin.x, 0, style.origin.y} : style.origin;
}

/// The camera's zoom gets into the positions.
bool zoomed(Plot& plot) {
    const double ratio = anyRatio(plot.random, 1.15, 3);
    const Vec3 centre = middle(plot.style) + Vec3{12 * plot.style.unit, 0, 0};
    plot.client.probe.transform = [=](const Vec3& p) { return centre + (p - centre) * ratio; };
    plot.client.probe.shapeScale = ratio;
    plot.fault.value = ratio;
    return plot.report(plot.shown());
}

/// The field is flipped end for end and side for side, as it is shown to the other team.
bool otherEnd(Plot& plot) {
    const Vec3 twice = middle(plot.style) * 2;
    const bool depth = plot.style.axes == Axes::UpY;
    plot.client.probe.transform = [=](const Vec3& p) {
        return depth ? Vec3{twice.x - p.x, p.y, twice.z - p.z}
                     : Vec3{twice.x - p.x, twice.y - p.y, p.z};
    };
    return plot.report(plot.shown());
}

/// Rows are taken for columns, which flips the field about its diagonal.
bool transposed(Plot& plot) {
    plot.client.probe.transform = [depth = plot.style.axes == Axes::UpY](Vec3 p) {
        std::swap(p.x, depth ? p.z : p.y);
        return p;
    };
    return plot.report(plot.shown());
}

/// Everyone else goes on to the next level.
bool leftBehind(Plot& plot) {
    Level next = firstLevel(plot);
    if (plot.scene.server.levels.size() > 1) {
        return false;
    }
    next = {timeBetween(plot, 0.4, 0.65), std::to_string(plot.random.next()), "mine",
            next.digest.empty() ? "" : std::to_string(plot.random.next())};
    plot.scene.server.levels.push_back(next);
    for (Client& client : plot.scene.clients) {
        if (&client != &plot.client) {
            client.probe.levels.push_back(next);
            client.probe.levels.back().from += client.lag();
        }
    }
    return plot.report({next.from, plot.shown().to});
}

/// The client builds its level again without seeding its generator again.
bool rebuilt(Plot& plot) {
    Level again = firstLevel(plot);
    if (again.digest.empty() || plot.scene.server.levels.size() > 1) {
        return false;
    }
    again.from = timeBetween(plot, 0.25, 0.6);
    again.digest = std::to_string(plot.random.next());
    plot.client.probe.levels.push_back(again);
    return plot.report({again.from, plot.shown().to});
}

} // namespace

void addHeldOutPeerFaults(Repertoire& repertoire) {
    using enum Scope;
    repertoire.plantings.insert(repertoire.plantings.end(),
                                {{"stall", "loading", Timing, loading},
                                 {"stall", "easing-back", Timing, easingBack},
                                 {"server-stall", "slow-recovery", Server, slowRecovery},
                                 {"server-stall", "stumbling", Server, stumbling},
                                 {"clock-drift", "truncated", Timing, truncated},
                                 {"clock-drift", "reset-and-again", Timing, resetAndAgain},
                                 {"excess-lag", "queued-while-away", Timing, queuedWhileAway},
                                 {"excess-lag", "slow-to-adapt", Timing, slowToAdapt},
                                 {"rewind-error", "coarse-history", Client, coarseHistory},
                                 {"rewind-error", "spoilt-ping", Client, spoiltPing},
                                 {"transform", "zoomed", Client, zoomed},
                                 {"transform", "other-end", Client, otherEnd},
                                 {"transform", "transposed", Client, transposed},
                                 {"world-mismatch", "left-behind", Client, leftBehind},
                                 {"world-mismatch", "rebuilt", Client, rebuilt}});
}

} // namespace seedscope::family
