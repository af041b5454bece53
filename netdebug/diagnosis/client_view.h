#pragma once

#include "netdebug/diagnosis/alignment.h"

namespace seedscope {

/// A client's entities, set beside one time of the server's. Valid until the frames change.
class ClientView {
public:
    ClientView(const FrameStore& frames, const Alignment& alignment, TimeView view,
               double serverTime);

    /// Calls `visit(traits, position, row)` for each entity.
    template <class Visit>
    void forEach(Visit visit) const {
        for (const protocol::Mode mode : protocol::allModes) {
            const std::optional<Moment>& moment = of(mode);
            for (std::size_t row = 0; moment && row < moment->before.size; ++row) {
                const TraitsPointer& traits = moment->before.traits(row);
                if (traits->mode == mode) {
                    visit(traits, moment->position(row), row);
                }
            }
        }
    }

    [[nodiscard]] const std::optional<Moment>& of(protocol::Mode mode) const {
        return moments_[static_cast<std::size_t>(mode)];
    }

private:
    std::array<std::optional<Moment>, std::size(protocol::allModes)> moments_;
};

/// The newest time of the server's that the client has shown in both views.
double shownUntil(const FrameStore& client, const Alignment& alignment);

/// In the game's units, over the entities that both have.
struct PositionError {
    double mean = 0;
    double largest = 0;
};

std::optional<PositionError> positionError(const Moment& server, const ClientView& client);

} // namespace seedscope
