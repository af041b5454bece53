#pragma once

#include "netdebug/sandbox/link/meters.h"
#include "netdebug/sandbox/messages.h"

#include <memory>

namespace seedscope::sandbox {

/// A link that carries messages, and counts their bytes.
class Channel {
public:
    explicit Channel(std::unique_ptr<Link> link) : link_(std::move(link)) {}

    void send(PeerId peer, Message message, Delivery delivery, double now) {
        Packet packet = encode(std::move(message));
        traffic_.out.add(packet.size(), now);
        link_->send(peer, std::move(packet), delivery, now);
    }

    std::optional<LinkEvent> receive(double now) { return link_->receive(now); }

    /// Nothing if the event has no packet, or a malformed one.
    std::optional<Message> read(const LinkEvent& event, double now) {
        if (event.type != LinkEvent::Type::Packet) {
            return std::nullopt;
        }
        traffic_.in.add(event.packet.size(), now);
        auto message = decode(event.packet);
        traffic_.malformed += message ? 0 : 1;
        return message;
    }

    [[nodiscard]] const Traffic& traffic() const { return traffic_; }

private:
    std::unique_ptr<Link> link_;
    Traffic traffic_;
};

} // namespace seedscope::sandbox
