#include "tests/family/plot.h"

#include <algorithm>

namespace seedscope::family {
namespace {

/// Frames that repeat are a stall only if something that the client shows should have moved.
bool lively(const Plot& plot, const Span& span) {
    const int from = static_cast<int>(plot.scene.tickAt(span.from));
    const int to = static_cast<int>(plot.scene.tickAt(span.to));
    for (std::size_t index = 0; index < plot.scene.actors.size(); ++index) {
        const Actor& actor = plot.scene.actors[index];
        bool moves = actor.role == Role::Creature;
        for (int tick = from; moves && tick <= to; ++tick) {
            moves = actor.alive(tick) && plot.client.relevant[index][tick] &&
                    distance(actor.path[tick], actor.path[tick + 1]) > plot.style.dt();
        }
        if (moves) {
            return true;
        }
    }
    return false;
}

std::optional<Span> reserveHalt(Plot& plot) {
    const double seconds = logUniform(plot.random, 0.3, 2.5);
    return plot.scene.reserve(plot.random, {plot.shown().from + 2, plot.shown().to - 2}, seconds);
}

} // namespace

std::optional<Span> hang(Plot& plot) {
    const auto span = reserveHalt(plot);
    const double lag = plot.client.lag();
    if (!span || !lively(plot, {span->from - lag, span->to - lag})) {
        return std::nullopt;
    }
    const auto& moments = plot.client.moments;
    const Span between{std::ranges::lower_bound(moments, span->from, {}, &Moment::time)[-1].time,
                       std::ranges::lower_bound(moments, span->to, {}, &Moment::time)->time};
    plot.fault.value = between.length();
    plot.report(between);
    return between;
}

bool reportServerStall(Plot& plot, bool catchesUp, bool idles) {
    const auto span = reserveHalt(plot);
    if (!span || !lively(plot, {span->from - 0.2, span->to})) {
        return false;
    }
    auto& ticks = plot.scene.ticks;
    const auto next = std::ranges::lower_bound(ticks, span->from, {}, &Tick::ran);
    plot.scene.idling =
        idles ? Span{next->ran, next->ran + span->length() - plot.style.dt() / 2} : Span{};
    plot.scene.halt(*span, catchesUp);
    plot.fault.peer = plot.scene.server.name;
    plot.fault.value = next->ran - next[-1].ran;
    return plot.report({next[-1].ran, next->ran});
}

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

bool noFrames(Plot& plot) {
    const auto span = hang(plot);
    return span && std::erase_if(plot.client.moments, [&](const Moment& moment) {
                       return moment.time > span->from && moment.time < span->to;
                   }) > 0;
}

bool repeatedFrames(Plot& plot) {
    const auto span = hang(plot);
    for (Moment& moment : plot.client.moments) {
        moment.now = span && span->holds(moment.time) ? span->from : moment.now;
    }
    return span.has_value();
}

template <bool CatchesUp>
bool serverStall(Plot& plot) {
    return reportServerStall(plot, CatchesUp, false);
}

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

bool deepBuffer(Plot& plot) {
    return reportExcessLag(plot, {-10, 0});
}

/// A queue fills early in the game and never drains.
bool fullQueue(Plot& plot) {
    const double from = plot.shown().from + plot.shown().length() * plot.random.uniform(0.1, 0.3);
    return reportExcessLag(plot, {from, from + plot.random.uniform(1, 2)});
}

/// After hanging, the game runs fast until it has caught up.
bool fastForward(Plot& plot) {
    const auto span = hang(plot);
    if (!span) {
        return false;
    }
    const double pace = plot.random.uniform(3, 8);
    const bool silent = plot.random.chance(0.5);
    std::erase_if(plot.client.moments, [&](const Moment& moment) {
        return silent && moment.time > span->from && moment.time < span->to;
    });
    for (Moment& moment : plot.client.moments) {
        moment.now =
            std::min(moment.now, span->from + pace * std::max(0.0, moment.time - span->to + 0.01));
    }
    return true;
}

bool idleServer(Plot& plot) {
    return reportServerStall(plot, plot.random.chance(0.5), true);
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

} // namespace

void addTimingFaults(Repertoire& repertoire) {
    using enum Scope;
    repertoire.plantings.insert(repertoire.plantings.end(),
                                {{"stall", "no-frames", Timing, noFrames},
                                 {"stall", "repeated-frames", Timing, repeatedFrames},
                                 {"stall", "fast-forward", Timing, fastForward},
                                 {"server-stall", "catching-up", Server, serverStall<true>},
                                 {"server-stall", "staying-behind", Server, serverStall<false>},
                                 {"server-stall", "idling", Server, idleServer},
                                 {"clock-drift", "growing", Timing, playbackDrift<1>},
                                 {"clock-drift", "shrinking", Timing, playbackDrift<-1>},
                                 {"clock-drift", "timer", Timing, wrongTimer},
                                 {"clock-drift", "staircase", Timing, staircase},
                                 {"clock-drift", "from-mid-game", Timing, driftFromMidGame},
                                 {"excess-lag", "deep-buffer", Timing, deepBuffer},
                                 {"excess-lag", "full-queue", Timing, fullQueue},
                                 {"excess-lag", "bloat", Timing, bloat}});
}

} // namespace seedscope::family
