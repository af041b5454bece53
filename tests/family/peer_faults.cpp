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

bool reportRewind(Plot& plot, double error) {
    plot.client.attacks = true;
    plot.fault.value = std::abs(error);
    const double least =
        std::max(0.06, plot.style.dt()) + (plot.client.technique.buffered ? 0 : 0.04);
    return plot.client.player >= 0 && std::abs(error) > least && plot.report(plot.shown());
}

Level& firstLevel(Plot& plot) {
    if (plot.scene.server.levels.empty()) {
        plot.scene.server.levels = {
            {0, std::to_string(plot.random.next()), "harbour", std::to_string(plot.random.next())}};
        for (Client& client : plot.scene.clients) {
            client.probe.levels = plot.scene.server.levels;
        }
    }
    const auto& levels = plot.scene.server.levels;
    plot.report({plot.shown().from, levels.size() > 1 ? levels[1].from : plot.shown().to});
    return plot.client.probe.levels.front();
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

template <int Sign>
bool rewindBy(Plot& plot) {
    // Late, it forgets the client's buffer. Early, it counts the buffer or the whole lag twice.
    const double error =
        Sign * (Sign > 0 || plot.random.chance(0.5) ? plot.client.delay : plot.client.lag());
    plot.client.rewind = [error](double seen, double) { return seen + error; };
    return reportRewind(plot, error);
}

bool noRewind(Plot& plot) {
    plot.client.rewind = [](double, double judged) { return judged; };
    return reportRewind(plot, plot.client.lag() + plot.client.link.up + plot.style.dt() / 2);
}

bool flip(Plot& plot) {
    const double height =
        plot.random.chance(0.5) ? 0 : 2 * plot.style.origin.y + 40 * plot.style.unit;
    const bool depth = plot.style.axes == Axes::UpY;
    plot.client.probe.transform = [=](const Vec3& p) {
        return depth ? Vec3{p.x, p.y, -p.z} : Vec3{p.x, height - p.y, p.z};
    };
    return plot.report(plot.shown());
}

bool scale(Plot& plot) {
    const double ratio = oneOf(plot.random, {0.5, 0.8, 1.1, 1.25, 2.0, 3.28, 16.0, 100.0});
    plot.client.probe.transform = [ratio](const Vec3& p) { return p * ratio; };
    plot.client.probe.shapeScale = ratio;
    plot.fault.value = ratio;
    return plot.report(plot.shown());
}

/// True if the client plays the first level for long enough to count.
bool playsFirstLevel(const Plot& plot) {
    return plot.fault.to - plot.fault.from > 3;
}

bool otherDigest(Plot& plot) {
    Level& level = firstLevel(plot);
    if (level.digest.empty()) {
        return false;
    }
    level.digest = std::to_string(plot.random.next());
    return playsFirstLevel(plot);
}

bool otherSeed(Plot& plot) {
    Level& level = firstLevel(plot);
    level.seed = std::to_string(plot.random.next());
    level.digest = level.digest.empty() ? "" : std::to_string(plot.random.next());
    return playsFirstLevel(plot);
}

} // namespace

void addPeerFaults(Repertoire& repertoire) {
    using enum Scope;
    repertoire.plantings.insert(repertoire.plantings.end(),
                                {{"stall", "no-frames", Timing, noFrames},
                                 {"stall", "repeated-frames", Timing, repeatedFrames},
                                 {"server-stall", "catching-up", Server, serverStall<true>},
                                 {"server-stall", "staying-behind", Server, serverStall<false>},
                                 {"clock-drift", "growing", Timing, playbackDrift<1>},
                                 {"clock-drift", "shrinking", Timing, playbackDrift<-1>},
                                 {"clock-drift", "timer", Timing, wrongTimer},
                                 {"excess-lag", "deep-buffer", Timing, deepBuffer},
                                 {"excess-lag", "full-queue", Timing, fullQueue},
                                 {"rewind-error", "early", Client, rewindBy<-1>},
                                 {"rewind-error", "late", Client, rewindBy<1>},
                                 {"rewind-error", "no-rewind", Client, noRewind},
                                 {"transform", "flip", Client, flip},
                                 {"transform", "scale", Client, scale},
                                 {"world-mismatch", "digest", Client, otherDigest},
                                 {"world-mismatch", "seed", Client, otherSeed}});
}

} // namespace seedscope::family
