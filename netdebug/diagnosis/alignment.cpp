#include "netdebug/diagnosis/alignment.h"

#include <numeric>

namespace seedscope {

using protocol::Mode;

namespace {

/// No playable game is further behind or ahead, so an `epoch` that says so is wrong.
constexpr double longestLag = 3;
constexpr double longestLead = 1;
constexpr double widestSearch = 20;

/// The Unix time at which the peer's clock read 0.
std::optional<ClockOffset> originOf(const Peer& peer) {
    if (!peer.clock.empty()) {
        // The quickest answer waited least in any queue, so its midpoint is the most certain.
        const ClockReading best = std::ranges::min(
            peer.clock, {}, [](const ClockReading& ping) { return ping.answered - ping.sent; });
        return ClockOffset{ClockBasis::Ping, std::midpoint(best.sent, best.answered) - best.t};
    }
    if (peer.hello.epoch) {
        return ClockOffset{ClockBasis::Epoch, *peer.hello.epoch};
    }
    return std::nullopt;
}

ShiftSearch playableAround(double offset) {
    return {offset - longestLag, offset + longestLead, offset};
}

ShiftSearch within(double seconds, double shift) {
    return {shift - seconds, shift + seconds, shift};
}

} // namespace

std::optional<ClockOffset> offsetBetween(const Peer& server, const Peer& client) {
    const auto serverOrigin = originOf(server);
    const auto clientOrigin = originOf(client);
    if (!serverOrigin || !clientOrigin) {
        return std::nullopt;
    }
    return ClockOffset{std::max(serverOrigin->basis, clientOrigin->basis),
                       clientOrigin->seconds - serverOrigin->seconds};
}

std::optional<double> Alignment::lag(Mode mode) const {
    if (!fit(mode) || clock.basis == ClockBasis::Motion) {
        return std::nullopt;
    }
    return clock.seconds - fit(mode)->shift;
}

double Alignment::shift(Mode mode, TimeView view) const {
    return view == TimeView::LagAligned && fit(mode) ? fit(mode)->shift : clock.seconds;
}

std::optional<Alignment> align(const Peer& server, const Peer& client, const std::string& space,
                               const std::optional<Alignment>& previous) {
    const FrameStore& truth = *server.frames(space);
    const FrameStore& shown = *client.frames(space);
    const std::optional<ClockOffset> clock = offsetBetween(server, client);

    Alignment alignment = previous.value_or(Alignment{});
    std::optional<double> anchor; // The shift of the first mode that has one.
    for (const Mode mode : protocol::allModes) {
        std::optional<ShiftFit>& kept = alignment.fits[static_cast<std::size_t>(mode)];
        std::optional<ShiftFit> fit;
        if (clock) {
            fit = fitShift(truth, shown, mode, playableAround(clock->seconds));
        }
        if (!fit && (anchor || kept)) {
            fit = fitShift(truth, shown, mode, within(longestLag, anchor ? *anchor : kept->shift));
        }
        if (!fit && !anchor) {
            // Live, the newest frames of the two are from about the same moment.
            const double newest = truth.lastTime() - shown.lastTime();
            fit = fitShift(truth, shown, mode, within(widestSearch, newest));
        }
        kept = fit ? fit : kept;
        if (kept && !anchor) {
            anchor = kept->shift;
        }
    }

    if (!clock && !anchor) {
        return std::nullopt;
    }
    const bool trusted =
        clock &&
        (clock->basis == ClockBasis::Ping || !anchor ||
         (*anchor >= clock->seconds - longestLag && *anchor <= clock->seconds + longestLead));
    alignment.clock = trusted ? *clock : ClockOffset{ClockBasis::Motion, *anchor};
    return alignment;
}

} // namespace seedscope
