#include "netdebug/diagnosis/detectors/timing.h"

namespace seedscope::detect {
namespace {

using protocol::Mode;

/// Generous, for a client that does not say.
constexpr double usualDelay = 0.25;
constexpr double usualRoundTrip = 0.7;
constexpr double leastExcess = 0.15;
constexpr double leastSeconds = 3;
constexpr double clockSkew = 2e-4;
/// From the first second of a run, this is likelier to be a wrong clock.
constexpr double unplayableLag = 1.5;

struct Reading {
    double t = 0; ///< The server's.
    double seconds = 0;
    double lag = 0;
    double explained = 0;
    bool late = false;
};

std::vector<Reading> readingsOf(const Pairing& pair, const Aligner& aligner) {
    const LagTrack& others = aligner.track(Mode::Interpolated);
    const LagTrack& own = aligner.track(Mode::Predicted);
    const ClockOffset& clock = aligner.clock();
    std::vector<Reading> readings;
    if (others.empty() || (clock.basis == ClockBasis::Motion && own.empty())) {
        return readings;
    }
    const double delay = pair.client.peer.hello.interpolationDelay.value_or(usualDelay);
    const double tick = pair.server.frameInterval(never);
    for (const LagTrack::Knot& knot : others.knots()) {
        const double oneWay = pair.client.roundTrip(knot.t).value_or(usualRoundTrip) / 2;
        // A player's own entity runs ahead by the way to the server, whatever the clocks say.
        const double byOwn = own.empty() ? never : own.shiftAt(knot.t) - knot.shift - oneWay;
        const double byClock =
            clock.basis == ClockBasis::Motion ? never : clock.seconds - knot.shift;
        const double skew = clockSkew * (knot.t - others.knots().front().t);
        const double least =
            clock.basis == ClockBasis::Ping ? byClock : std::min(byOwn - tick, byClock - skew);
        const bool clockAgrees =
            clock.basis == ClockBasis::Ping || own.empty() || std::abs(byClock - byOwn) < 0.3;
        const double explained = delay + oneWay;
        readings.push_back(
            {knot.serverTime(),
             readings.empty() ? 0 : std::min(knot.serverTime() - readings.back().t, 1.5),
             clockAgrees ? byClock : byOwn, explained,
             least - explained - tick > std::max(leastExcess, explained / 2)});
    }
    return readings;
}

/// How late a client's `epoch` makes it seem, where something else says that it is not: its own
/// entities, which cannot be late, or else streams that end together only if the epoch is off.
std::optional<double> epochError(const Pairing& pair, const Aligner& aligner) {
    const ClockOffset& clock = aligner.clock();
    if (clock.basis != ClockBasis::Epoch || !aligner.fitted()) {
        return std::nullopt;
    }
    if (const LagTrack& own = aligner.track(Mode::Predicted); !own.empty()) {
        const double lag =
            clock.seconds - own.knots()[std::min<std::size_t>(3, own.knots().size() - 1)].shift;
        return !Interval{-0.6, 0.15 + pair.server.frameInterval(never)}.holds(lag)
                   ? std::optional(lag)
                   : std::nullopt;
    }
    const double last = pair.client.frames().lastTime();
    const double serverLast = pair.server.frames().lastTime();
    const double overhang = last + clock.seconds - serverLast;
    const double lagByEnds = serverLast - last - aligner.shift(Mode::Interpolated, last);
    if (overhang > 0.3 && Interval{-0.2, 0.6}.holds(lagByEnds)) {
        return overhang;
    }
    const double lag = clock.seconds - aligner.track(Mode::Interpolated).knots().front().shift;
    return lag > unplayableLag ? std::optional(lag) : std::nullopt;
}

} // namespace

Evidence lagEvidence(const Pairing& pair, const Aligner& aligner, Mode mode, double t) {
    const bool known = aligner.clock().basis != ClockBasis::Motion;
    const std::vector<LagTrack::Knot>& knots = aligner.track(mode).knots();
    Evidence::Series lags{pair.client.peer.label};
    for (const LagTrack::Knot& knot : knots) {
        lags.times.push_back(knot.serverTime());
        lags.values.push_back(
            1000 * ((known ? aligner.clock().seconds : knots.front().shift) - knot.shift));
    }
    return {t, {}, known ? "Lag, in ms" : "Change of the lag, in ms", {thinned(std::move(lags))}};
}

std::optional<Verdict> excessLag(const Pairing& pair, const Aligner& aligner) {
    const std::vector<Reading> readings = readingsOf(pair, aligner);
    const auto stretch =
        bestStretch(readings, [](const Reading& each) { // A buffer may grow by a little for a few
                                                        // seconds, after a burst of loss.
            const double weight = each.lag - each.explained > 0.3 ? 1 : 0.6;
            return each.late ? weight * each.seconds : -each.seconds;
        });
    const bool onEpochAlone =
        aligner.clock().basis == ClockBasis::Epoch && aligner.track(Mode::Predicted).empty();
    if (stretch.score < leastSeconds || (onEpochAlone && epochError(pair, aligner))) {
        return std::nullopt;
    }
    const Interval when{stretch.items.front().t, stretch.items.back().t};
    const double lag = medianOf(stretch.items, &Reading::lag);
    const double explained = medianOf(stretch.items, &Reading::explained);
    Verdict verdict{
        .cause = Cause::ExcessLag,
        .when = when,
        .value = lag,
        .lead = fmt::format("shows the game {} s late, where its delay and its link explain {} s{}",
                            roughly(lag), roughly(explained),
                            onEpochAlone ? ", if its epoch is right" : ""),
        .evidence =
            lagEvidence(pair, aligner, Mode::Interpolated, std::midpoint(when.from, when.to)),
        .weight = lag};
    verdict.evidence.chart.push_back(
        {"explained", true, {when.from, when.to}, {1000 * explained, 1000 * explained}});
    if (aligner.track(Mode::Interpolated).straight()) {
        verdict.cause = Cause::Unexplained;
        verdict.value = (lag - explained) * aligner.speed();
        verdict.lead =
            fmt::format("is {} s too late, or shows everything {} behind: the motion is too "
                        "straight to tell lag from offset",
                        roughly(lag - explained), roughly(*verdict.value));
    }
    return verdict;
}

std::vector<std::string> doubts(const Pairing& pair, const Aligner& aligner) {
    const std::string& name = pair.client.peer.label;
    std::vector<std::string> doubts;
    if (!aligner.fitted()) {
        doubts.push_back(
            fmt::format("No motion of {}'s matches the server's, so its lag is unknown.", name));
        return doubts;
    }
    if (aligner.track(Mode::Interpolated).straight()) {
        doubts.push_back(
            fmt::format("All that {} shows moves in one straight line, which cannot tell lag "
                        "from offset. Record a turn or a stop.",
                        name));
    }
    if (const std::optional<double> error = epochError(pair, aligner)) {
        doubts.push_back(fmt::format(
            "The epoch of {} seems to be about {:.1f} s {}, and its lag is off by as much.", name,
            std::abs(*error), *error > 0 ? "late" : "early"));
    }
    return doubts;
}

} // namespace seedscope::detect
