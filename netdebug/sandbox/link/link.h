#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace seedscope::sandbox {

using Packet = std::vector<std::uint8_t>;

/// Tells a link's connections apart. It may be used again once its connection has ended.
using PeerId = std::uint32_t;

enum class Delivery { Reliable, Unreliable };

struct LinkEvent {
    enum class Type { Connected, Packet, Disconnected };

    Type type = Type::Packet;
    PeerId peer = 0;
    Packet packet;
    Delivery delivery = Delivery::Reliable;
};

/// One end of the game's connections. No call waits. Time is passed in, so that a test can run
/// minutes of play in a moment. A client's link dials again whenever it has no connection.
class Link {
public:
    virtual ~Link() = default;

    /// A packet for a peer that has gone is dropped.
    virtual void send(PeerId peer, Packet packet, Delivery delivery, double now) = 0;
    virtual std::optional<LinkEvent> receive(double now) = 0;
};

} // namespace seedscope::sandbox
