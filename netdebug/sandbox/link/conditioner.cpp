#include "netdebug/sandbox/link/conditioner.h"

namespace seedscope::sandbox {

Conditioner::Conditioner(std::unique_ptr<Link> link, Conditions conditions, Seed seed)
    : link_(std::move(link)), conditions_(conditions), outgoing_{{seed, "outgoing"}},
      incoming_{{seed, "incoming"}} {}

void Conditioner::send(PeerId peer, Packet packet, Delivery delivery, double now) {
    hold(outgoing_, {LinkEvent::Type::Packet, peer, std::move(packet), delivery}, now);
}

std::optional<LinkEvent> Conditioner::receive(double now) {
    while (auto event = release(outgoing_, now)) {
        link_->send(event->peer, std::move(event->packet), event->delivery, now);
    }
    while (auto event = link_->receive(now)) {
        if (event->type != LinkEvent::Type::Packet) {
            // What was on its way belongs to no later connection with the same id.
            const auto stale = [&](const auto& held) { return held.second.peer == event->peer; };
            std::erase_if(outgoing_.due, stale);
            std::erase_if(incoming_.due, stale);
            return event;
        }
        hold(incoming_, std::move(*event), now);
    }
    return release(incoming_, now);
}

void Conditioner::hold(Direction& direction, LinkEvent event, double now) const {
    double due = now + conditions_.lag / 2;
    if (event.delivery == Delivery::Unreliable) {
        due += direction.random.uniform(-conditions_.jitter, conditions_.jitter);
        if (direction.random.chance(conditions_.loss)) {
            return;
        }
    }
    direction.due.emplace(due, std::move(event));
}

std::optional<LinkEvent> Conditioner::release(Direction& direction, double now) {
    if (direction.due.empty() || direction.due.begin()->first > now) {
        return std::nullopt;
    }
    return std::move(direction.due.extract(direction.due.begin()).mapped());
}

} // namespace seedscope::sandbox
