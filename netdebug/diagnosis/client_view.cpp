#include "netdebug/diagnosis/client_view.h"

namespace seedscope {

ClientView::ClientView(const FrameStore& frames, const Alignment& alignment, TimeView view,
                       double serverTime) {
    for (const protocol::Mode mode : protocol::allModes) {
        moments_[static_cast<std::size_t>(mode)] =
            frames.at(serverTime - alignment.shift(mode, view));
    }
}

double shownUntil(const FrameStore& client, const Alignment& alignment) {
    double least = alignment.clock.seconds;
    for (const protocol::Mode mode : protocol::allModes) {
        least = std::min(least, alignment.shift(mode, TimeView::LagAligned));
    }
    return client.lastTime() + least;
}

std::optional<PositionError> positionError(const Moment& server, const ClientView& client) {
    PositionError error;
    int count = 0;
    client.forEach([&](const TraitsPointer& traits, const Vec3& shown, std::size_t row) {
        if (const auto truth = server.positionOf(traits->id.key, row)) {
            const double apart = distance(*truth, shown);
            error.largest = std::max(error.largest, apart);
            error.mean += (apart - error.mean) / ++count;
        }
    });
    return count > 0 ? std::optional(error) : std::nullopt;
}

} // namespace seedscope
