#include "netdebug/diagnosis/detectors/stall.h"

namespace seedscope::detect {
namespace {

using protocol::Mode;

constexpr double shortestStall = 0.25;

constexpr double shortestUnderrun = 0.1;
/// Longer than any dossier.
constexpr double memorySeconds = 70;
/// With the player's own entity still moving, a freeze is the link's doing until it is this long.
constexpr double longestUnderrun = 0.9;

/// A probe may send few frames, so a stall must also be long beside the usual interval.
bool isStall(const Party& party, const Interval& gap) {
    if (gap.seconds() < shortestStall) {
        return false;
    }
    const double usual = party.frameInterval(gap.from);
    return gap.seconds() >= std::max(shortestStall + usual / 2, 2.4 * usual);
}

bool isExcused(const Party& party, const Interval& pause) {
    const Interval near{pause.from - 0.1, std::min(pause.to + 0.1, pause.from + 5)};
    return std::ranges::any_of(party.events(near), [](const auto& event) {
        return std::holds_alternative<protocol::Suspend>(event->body) ||
               std::holds_alternative<protocol::Resume>(event->body) ||
               std::holds_alternative<protocol::Gap>(event->body);
    });
}

/// Whether nothing moved by more than `leeway`, of all the entities or of the interpolated ones.
bool isSame(const StoredFrame& before, const StoredFrame& now, bool whole, double leeway = 0) {
    std::size_t same = 0;
    for (std::size_t row = 0; row < now.size; ++row) {
        const auto then = before.find(now.key(row), row);
        if (then && distance(before.position(*then), now.position(row)) <= leeway) {
            ++same;
        } else if (then && (whole || now.traits(row)->mode == Mode::Interpolated)) {
            return false;
        }
    }
    return same > 0;
}

Verdict stallVerdict(Cause cause, const Party& party, const Interval& own, double toServer,
                     std::string_view verb) {
    Evidence::Series intervals{party.peer.label, party.peer.isServer()};
    const FrameStore& frames = party.frames();
    // The first seconds of a long freeze, and in any case the frame that ends a gap.
    const std::size_t end = std::max(frames.countUntil(std::min(own.to, own.from + 20) + 0.3),
                                     std::min(frames.countUntil(own.from) + 1, frames.size()));
    for (std::size_t i = std::max<std::size_t>(frames.countUntil(own.from - 3), 1); i < end; ++i) {
        const double t = frames.timeOf(i);
        intervals.times.push_back(t + toServer);
        intervals.values.push_back(
            1000 * (t - (t > own.from && t <= own.to ? own.from : frames.timeOf(i - 1))));
    }
    const Interval when{own.from + toServer, own.to + toServer};
    return {.cause = cause,
            .when = when,
            .value = own.seconds(),
            .lead =
                fmt::format("{} for {} s at {}", verb, roughly(own.seconds()), timeText(when.from)),
            .evidence = {when.to - std::min(0.05, own.seconds() / 5),
                         {},
                         "Time since the last new frame, in ms",
                         {thinned(std::move(intervals))}},
            .weight = own.seconds()};
}

Verdict serverVerdict(const Party& server, const Interval& pause) {
    return stallVerdict(Cause::ServerStall, server, pause, 0, "stopped ticking");
}

Interval withRecovery(const Interval& pause) {
    const bool stall = pause.seconds() >= shortestStall;
    // Some clients catch up by playing faster, and a predicted entity freezes ahead of the rest.
    return {pause.from - 0.15,
            pause.to + (stall ? std::clamp(1.5 * pause.seconds(), 1.0, 3.0) : 0.35)};
}

Moment momentNear(const FrameStore& frames, double t) {
    const StoredFrame before = frameNear(frames, t);
    return frames.at(t).value_or(Moment{before, before});
}

/// How many of the frozen entities went on moving on the server.
int moversDuring(const Pairing& pair, const Aligner& aligner, const StoredFrame& frozen,
                 const Interval& pause, bool whole) {
    int movers = 0;
    for (const Mode mode : std::span(protocol::allModes).first(whole ? 2 : 1)) {
        const double shift = aligner.shift(mode, pause.from - 1);
        const auto from =
            momentNear(pair.server.frames(), pause.from + pause.seconds() / 3 + shift);
        const auto to = momentNear(pair.server.frames(), pause.to - pause.seconds() / 6 + shift);
        for (std::size_t row = 0; row < frozen.size; ++row) {
            const auto start = from.positionOf(frozen.key(row), row);
            const auto end = to.positionOf(frozen.key(row), row);
            const bool moved =
                start && end && distance(*start, *end) > aligner.speed() * pause.seconds() / 10;
            movers += moved && frozen.traits(row)->mode == mode ? 1 : 0;
        }
    }
    return movers;
}

/// With no ticks to go by: whether all that moved before the pause, and at least three, stopped
/// dead and then went on the same way.
bool goesOnAsBefore(const FrameStore& frames, const Interval& pause) {
    const StoredFrame before = frameNear(frames, pause.from - 0.05);
    const StoredFrame frozen = frameNear(frames, pause.from);
    const StoredFrame after = frameNear(frames, pause.to);
    int moved = 0;
    int wentOn = 0;
    for (std::size_t row = 0; row < frozen.size; ++row) {
        const auto from = before.find(frozen.key(row), row);
        const auto to = after.find(frozen.key(row), row);
        if (from && to && before.position(*from) != frozen.position(row)) {
            ++moved;
            wentOn += cosine(frozen.position(row) - before.position(*from),
                             after.position(*to) - frozen.position(row)) > 0.5
                          ? 1
                          : 0;
        }
    }
    return wentOn > 2 && wentOn * 3 >= moved * 2;
}

bool snapshotsFailed(const Party& client, const Interval& pause) {
    const auto& net = client.net();
    const auto first = std::ranges::lower_bound(net, pause.from - 0.3, {}, &NetSample::t);
    const auto last = std::ranges::upper_bound(net, pause.to + 0.1, {}, &NetSample::t);
    return std::count_if(first, std::max(first, last),
                         [](const NetSample& sample) {
                             return sample.net.snapshot &&
                                    sample.net.snapshot != protocol::Net::Snapshot::Ok;
                         }) *
               2 >
           last - first;
}

} // namespace

Verdicts silentServer(const Party& server, const Interval& times) {
    Verdicts verdicts;
    const FrameStore& frames = server.frames();
    const std::size_t end = frames.countUntil(times.to);
    for (std::size_t i = std::max<std::size_t>(frames.countUntil(times.from), 1); i < end; ++i) {
        const Interval gap{frames.timeOf(i - 1), frames.timeOf(i)};
        if (!isStall(server, gap) || frames.frame(i).afterBreak || isExcused(server, gap)) {
            continue;
        }
        // A server may report only when something changes; its ticks then go on meanwhile.
        const StoredFrame before = frames.frame(i - 1);
        const StoredFrame after = frames.frame(i);
        const bool ticked = before.tick && after.tick && *after.tick > *before.tick + 1;
        const bool wasIdle =
            i > 1 && isSame(frames.frame(i - 2), before, true) && isSame(before, after, true);
        if (before.size > 0 && !(ticked && wasIdle)) {
            verdicts.push_back(serverVerdict(server, gap));
        }
    }
    return verdicts;
}

void Stalls::watchServer(const Party& server, double until, Docket& ofServer) {
    const Interval times{std::max(serverWatched_, until - 3),
                         std::min(until, server.frames().lastTime())};
    if (times.from > serverWatched_ || server.frames().firstTime() > serverWatched_) {
        server_.first.reset();
    }
    serverWatched_ = std::max(serverWatched_, times.to);
    for (std::vector<Interval>* list : {&pauses_, &serverStalls_}) {
        std::erase_if(*list, [&](const Interval& each) { return each.to < until - memorySeconds; });
    }
    Verdicts verdicts = silentServer(server, times);
    const FrameStore& frames = server.frames();
    const std::size_t end = frames.countUntil(times.to);
    for (std::size_t i = frames.countUntil(times.from); i < end; ++i) {
        const StoredFrame frame = frames.frame(i);
        const bool unbroken = server_.first && !frame.afterBreak && i > 0;
        const bool sameTick = unbroken && frame.tick && frame.tick == server_.first->tick;
        if (sameTick || (unbroken && !frame.tick && isSame(*server_.first, frame, true))) {
            continue;
        }
        const Interval same{unbroken ? server_.first->t : frame.t, frame.t};
        if (isStall(server, same) && frames.timeOf(i - 1) > same.from &&
            same.seconds() > 2.4 * server_.usualSeconds &&
            (frame.tick || (same.seconds() > 0.3 && goesOnAsBefore(frames, same))) &&
            !isExcused(server, same)) {
            verdicts.push_back(serverVerdict(server, same));
        }
        // A game of turns or steps stands still all the time, and so soon expects it.
        const double tickSeconds = 1 / server.peer.hello.tickRate.value_or(never);
        ticks_ = ticks_ || (unbroken && frame.tick);
        server_ = {frame, std::max({server_.usualSeconds * 0.995, std::min(same.seconds(), 0.5) / 2,
                                    tickSeconds})};
    }
    if (const Interval open{server_.first ? server_.first->t : never,
                            end > 0 ? frames.timeOf(end - 1) : 0};
        open.seconds() > std::max(1.0, 2.4 * server_.usualSeconds) && server_.first->tick &&
        ticks_ && !isExcused(server, open)) {
        verdicts.push_back(serverVerdict(server, open));
    }
    for (Verdict& verdict : verdicts) {
        serverStalls_.push_back(verdict.when);
        pauses_.push_back({verdict.when.from - 0.2, verdict.when.to + 0.3});
        ofServer.add(std::move(verdict));
    }
}

void Stalls::watchClient(const Pairing& pair, const Aligner& aligner, const Interval& times,
                         Docket& ofClient) {
    const FrameStore& frames = pair.client.frames();
    const std::size_t end = frames.countUntil(times.to);
    for (std::size_t i = frames.countUntil(times.from); i < end; ++i) {
        const StoredFrame frame = frames.frame(i);
        const Interval gap{i == 0 ? frame.t : frames.timeOf(i - 1), frame.t};
        const double shift = aligner.shift(Mode::Interpolated, gap.from - 1);
        const bool silent = isStall(pair.client, gap);
        if (silent || (frame.afterBreak && i > 0)) {
            pauses_.push_back({gap.from + shift, gap.to + shift + 0.3});
        }
        if (silent && !frame.afterBreak && !isExcused(pair.client, gap)) {
            ofClient.add(
                stallVerdict(Cause::Stall, pair.client, gap, aligner.clock().seconds, "froze"));
        }
        for (const bool whole : {true, false}) {
            Freeze& freeze = whole ? whole_ : others_;
            const bool unbroken = !silent && !frame.afterBreak && i > 0;
            // A client that has all but stopped is as frozen as one that repeats its frames.
            const double creep =
                freeze.first ? aligner.speed() * (frame.t - freeze.first->t) / 20 : 0;
            const double leeway =
                aligner.transform() ? creep * aligner.transform()->scale() : creep;
            if (freeze.first && unbroken && isSame(*freeze.first, frame, whole, leeway)) {
                continue;
            }
            const double until = unbroken ? frame.t : gap.from;
            const double seconds = freeze.first ? until - freeze.first->t : 0;
            if (seconds >= shortestUnderrun && seconds > 2.4 * freeze.usualSeconds) {
                judge(pair, aligner, *freeze.first, until, whole, ofClient);
            }
            freeze = {frame, std::lerp(freeze.usualSeconds, std::min(seconds, 0.5), 0.1)};
        }
    }
    // A freeze may never end.
    if (const Interval open{whole_.first ? whole_.first->t : never,
                            end > 0 ? frames.timeOf(end - 1) : 0};
        open.seconds() > std::max(shortestStall, 2.4 * whole_.usualSeconds)) {
        judge(pair, aligner, *whole_.first, open.to, true, ofClient);
    }
}

void Stalls::judge(const Pairing& pair, const Aligner& aligner, const StoredFrame& frozen,
                   double until, bool whole, Docket& ofClient) {
    const Interval pause{frozen.t, until};
    const double shift = aligner.shift(Mode::Interpolated, pause.from - 1);
    const Interval when{pause.from + shift, pause.to + shift};
    // One entity that is held up is that entity's fault, unless it is the only one.
    if (pause.seconds() < 1.5 * pair.server.frameInterval(when.from) ||
        moversDuring(pair, aligner, frozen, pause, whole) <
            std::min<int>(2, static_cast<int>(frozen.size))) {
        return;
    }
    std::erase_if(pauses_, [&](const Interval& known) { return known.from == when.from; });
    pauses_.push_back(when);
    const bool ownFault = whole && !snapshotsFailed(pair.client, pause);
    if (pause.seconds() - pair.client.frameInterval(pause.from) <
            (ownFault ? shortestStall : longestUnderrun) ||
        followsServerStall(when) || isExcused(pair.client, pause)) {
        return;
    }
    Verdict verdict = stallVerdict(Cause::Stall, pair.client, pause, aligner.clock().seconds,
                                   whole ? "froze" : "froze all but its own entities");
    verdict.weight += whole ? 0.01 : 0;
    ofClient.add(std::move(verdict));
}

bool Stalls::followsServerStall(const Interval& when) const {
    return std::ranges::any_of(serverStalls_, [&](const Interval& stall) {
        return when.meets({stall.from, stall.to + 0.3});
    });
}

std::vector<Interval> Stalls::blind(const Interval& within) const {
    std::vector<Interval> found;
    for (const Interval& pause : pauses_) {
        if (withRecovery(pause).meets(within)) {
            found.push_back(withRecovery(pause));
        }
    }
    return found;
}

bool Stalls::frozenAt(double t) const {
    return std::ranges::any_of(pauses_, [&](const Interval& pause) {
        return Interval{pause.from, pause.to + 0.1}.holds(t);
    });
}

} // namespace seedscope::detect
