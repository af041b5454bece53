#include "netdebug/diagnosis/alignment.h"

#include <numeric>

namespace seedscope {

using protocol::Mode;

namespace {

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

} // namespace seedscope
