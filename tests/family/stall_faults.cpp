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

template <bool CatchesUp>
bool serverStall(Plot& plot) {
    return reportServerStall(plot, CatchesUp, false);
}

bool idleServer(Plot& plot) {
    return reportServerStall(plot, plot.random.chance(0.5), true);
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

} // namespace

void addStallFaults(Repertoire& repertoire) {
    using enum Scope;
    repertoire.plantings.insert(repertoire.plantings.end(),
                                {{"stall", "no-frames", Timing, noFrames},
                                 {"stall", "repeated-frames", Timing, repeatedFrames},
                                 {"stall", "fast-forward", Timing, fastForward},
                                 {"stall", "loading", Timing, loading},
                                 {"stall", "easing-back", Timing, easingBack},
                                 {"stall", "owed-frames", Timing, owedFrames},
                                 {"server-stall", "catching-up", Server, serverStall<true>},
                                 {"server-stall", "staying-behind", Server, serverStall<false>},
                                 {"server-stall", "idling", Server, idleServer},
                                 {"server-stall", "slow-recovery", Server, slowRecovery},
                                 {"server-stall", "stumbling", Server, stumbling},
                                 {"server-stall", "partly-made-up", Server, partlyMadeUp}});
}

} // namespace seedscope::family
