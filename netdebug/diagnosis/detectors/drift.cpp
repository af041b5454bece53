#include "netdebug/diagnosis/detectors/timing.h"

// A healthy lag wanders, and steps when a buffer is resized. One that drifts goes the same way at
// much the same rate, block after block.
namespace seedscope::detect {
namespace {

/// Clocks of different machines part at a tenth of this.
constexpr double leastRate = 0.002;
constexpr double leastChange = 0.07;
constexpr double fewestBlocks = 3;
constexpr double leastSeconds = 4;

struct Change {
    Interval when; ///< On the client's clock.
    double rate = 0;
};

std::vector<Change> changesOf(const LagTrack& track, double seconds) {
    std::vector<Change> changes;
    std::optional<std::pair<double, double>> last;
    for (auto rest = std::span(track.knots()); !rest.empty();) {
        const auto end =
            std::ranges::lower_bound(rest, rest.front().t + seconds, {}, &LagTrack::Knot::t);
        const std::span block(rest.begin(), end);
        const std::pair now{medianOf(block, &LagTrack::Knot::t),
                            medianOf(block, &LagTrack::Knot::shift)};
        if (last) {
            changes.push_back({{last->first, now.first},
                               (last->second - now.second) / (now.first - last->first)});
        }
        last = now;
        rest = rest.subspan(block.size());
    }
    return changes;
}

std::optional<Change> driftOf(const Pairing& pair, const LagTrack& track, double seconds,
                              double sign) {
    const std::vector<Change> changes = changesOf(track, seconds);
    std::vector<double> rates;
    for (const Change& change : changes) {
        if (sign * change.rate > leastRate) {
            rates.push_back(change.rate);
        }
    }
    const double guess = median(rates);
    const auto stretch = bestStretch(changes, [&](const Change& change) {
        const double share = guess == 0 ? 0 : change.rate / guess;
        return share > 0.4 && share < 2 ? 1 : -1;
    });
    if (stretch.score < std::max(fewestBlocks, leastSeconds / seconds)) {
        return std::nullopt;
    }
    const Change drift{{stretch.items.front().when.from, stretch.items.back().when.to},
                       medianOf(stretch.items, &Change::rate)};
    const double slowerLink = (pair.client.roundTrip(drift.when.to).value_or(0) -
                               pair.client.roundTrip(drift.when.from).value_or(0)) /
                              2;
    // A client may set its clock right now and then, which does not undo the drift.
    double net = -slowerLink;
    for (const Change& each : stretch.items) {
        net += sign * each.rate > -std::abs(guess) * 2 ? each.rate * each.when.seconds() : 0;
    }
    const double change = std::min(sign * net, sign * drift.rate * drift.when.seconds());
    // A client that is settling on its lag stops; a drift goes on, or has gone far.
    const bool goesOn = track.knots().back().t - drift.when.to < std::max(2 * seconds, 3.0);
    return change > (goesOn ? leastChange : 3 * leastChange) ? std::optional(drift) : std::nullopt;
}

} // namespace

std::optional<Verdict> clockDrift(const Pairing& pair, const Aligner& aligner) {
    for (const protocol::Mode mode : protocol::allModes) {
        const LagTrack& track = aligner.track(mode);
        for (const double seconds : {20.0, 2.0, 1.0}) {
            const auto growing = driftOf(pair, track, seconds, 1);
            const auto drift = growing ? growing : driftOf(pair, track, seconds, -1);
            if (!drift) {
                continue;
            }
            const auto onServer = [&](double t) {
                t = std::clamp(t, track.knots().front().t, track.knots().back().t);
                return t + track.shiftAt(t);
            };
            const Interval when{onServer(drift->when.from - seconds / 2),
                                onServer(drift->when.to + seconds / 2)};
            return Verdict{.cause = Cause::ClockDrift,
                           .when = when,
                           .value = drift->rate,
                           .lead = fmt::format(
                               "{} by {} ms every second{}",
                               growing ? "falls further behind the server" : "gains on the server",
                               roughly(std::abs(drift->rate) * 1000),
                               track.straight() ? ", or moves everything at another speed: the "
                                                  "motion is too straight to tell"
                                                : ""),
                           .evidence = lagEvidence(pair, aligner, mode, when.to)};
        }
    }
    return std::nullopt;
}

} // namespace seedscope::detect
