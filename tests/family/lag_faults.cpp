#include "tests/family/plot.h"

#include <algorithm>

namespace seedscope::family {

bool reportDrift(Plot& plot, double rate, const Span& span) {
    plot.client.steadyLag = false;
    plot.fault.value = rate;
    // The change has to stand out from the spacing of snapshots and from the link's jitter.
    const double least = 0.08 + plot.style.interval() / 2 + 3 * plot.client.link.jitter;
    return std::abs(rate) * span.length() > least && plot.report(span);
}

bool reportExcessLag(Plot& plot, const Span& ramp) {
    Client& client = plot.client;
    const double least = std::max(0.3, 1.5 * client.lag());
    const double extra = least * logUniform(plot.random, 1, 3);
    for (Moment& moment : client.moments) {
        moment.backlog = extra * std::clamp((moment.time - ramp.from) / ramp.length(), 0.0, 1.0);
    }
    client.probe.epochError = plot.scene.server.epochError = 0;
    client.tellsDelay = client.tellsNet = true;
    client.steadyLag = ramp.to <= 0;
    plot.fault.value = client.lag() + extra;
    const Span span{std::max(ramp.from, plot.shown().from - extra), plot.shown().to - extra};
    // Without a predicted player, a wall clock that is off would look the same.
    return client.predicts && extra < 0.7 * ramp.length() &&
           plot.report({std::max(0.0, span.from), span.to});
}

namespace {

/// A lag that shrinks starts long, since no client can show what has not arrived.
template <int Sign>
bool playbackDrift(Plot& plot) {
    const double rate = Sign * logUniform(plot.random, 0.005, Sign > 0 ? 0.06 : 0.025);
    const double healthyAt =
        (Sign > 0 ? plot.client.moments.front() : plot.client.moments.back()).time;
    for (Moment& moment : plot.client.moments) {
        moment.backlog = rate * (moment.time - healthyAt);
    }
    return reportDrift(plot, rate, plot.shown());
}

bool wrongTimer(Plot& plot) {
    plot.client.probe.skew = anyRatio(plot.random, 1.005, 1.04) - 1;
    return reportDrift(plot, plot.client.probe.skew, plot.shown());
}

/// The buffer takes in a snapshot too many now and then, and never gives one back.
bool staircase(Plot& plot) {
    const double rate = logUniform(plot.random, 0.01, 0.05);
    const double step = plot.random.uniform(0.015, 0.04);
    for (Moment& moment : plot.client.moments) {
        moment.backlog = step * std::floor(rate * moment.time / step);
    }
    return reportDrift(plot, rate, plot.shown());
}

bool driftFromMidGame(Plot& plot) {
    const double rate = logUniform(plot.random, 0.015, 0.08);
    const double from = plot.shown().from + plot.shown().length() * plot.random.uniform(0.15, 0.4);
    for (Moment& moment : plot.client.moments) {
        moment.backlog = rate * std::max(0.0, moment.time - from);
    }
    return reportDrift(plot, rate, {from, plot.shown().to});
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

bool deepBuffer(Plot& plot) {
    return reportExcessLag(plot, {-10, 0});
}

/// A queue fills early in the game and never drains.
bool fullQueue(Plot& plot) {
    const double from = plot.shown().from + plot.shown().length() * plot.random.uniform(0.1, 0.3);
    return reportExcessLag(plot, {from, from + plot.random.uniform(1, 2)});
}

/// A queue whose length wanders about a size that is far too long.
bool bloat(Plot& plot) {
    if (!reportExcessLag(plot, {-10, 0})) {
        return false;
    }
    const double rate = plot.random.uniform(1, 2);
    for (Moment& moment : plot.client.moments) {
        moment.backlog += 0.025 * std::sin(rate * moment.time);
    }
    return true;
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

} // namespace

void addLagFaults(Repertoire& repertoire) {
    using enum Scope;
    repertoire.plantings.insert(repertoire.plantings.end(),
                                {{"clock-drift", "growing", Timing, playbackDrift<1>},
                                 {"clock-drift", "shrinking", Timing, playbackDrift<-1>},
                                 {"clock-drift", "timer", Timing, wrongTimer},
                                 {"clock-drift", "staircase", Timing, staircase},
                                 {"clock-drift", "from-mid-game", Timing, driftFromMidGame},
                                 {"clock-drift", "truncated", Timing, truncated},
                                 {"clock-drift", "reset-and-again", Timing, resetAndAgain},
                                 {"clock-drift", "under-load", Timing, underLoad},
                                 {"excess-lag", "deep-buffer", Timing, deepBuffer},
                                 {"excess-lag", "full-queue", Timing, fullQueue},
                                 {"excess-lag", "bloat", Timing, bloat},
                                 {"excess-lag", "queued-while-away", Timing, queuedWhileAway},
                                 {"excess-lag", "slow-to-adapt", Timing, slowToAdapt},
                                 {"excess-lag", "behind-download", Timing, behindDownload}});
}

} // namespace seedscope::family
