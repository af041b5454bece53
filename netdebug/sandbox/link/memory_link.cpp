#include "netdebug/sandbox/link/memory_link.h"

#include <deque>
#include <map>

namespace seedscope::sandbox {

class MemoryNetwork::End : public Link {
public:
    explicit End(MemoryNetwork& network) : network_(network) {}

    ~End() override {
        for (const auto& [peer, other] : others_) {
            other->others_.erase(peer);
            other->inbox_.push_back({LinkEvent::Type::Disconnected, peer});
        }
        if (network_.server_ == this) {
            network_.server_ = nullptr;
        }
    }

    void send(PeerId peer, Packet packet, Delivery delivery, double /*now*/) override {
        if (const auto other = others_.find(peer); other != others_.end()) {
            other->second->inbox_.push_back(
                {LinkEvent::Type::Packet, peer, std::move(packet), delivery});
        }
    }

    std::optional<LinkEvent> receive(double /*now*/) override {
        if (End* server = network_.server_;
            server != nullptr && server != this && others_.empty()) {
            const PeerId peer = ++network_.lastPeer_;
            meet(peer, server);
            server->meet(peer, this);
        }
        if (inbox_.empty()) {
            return std::nullopt;
        }
        LinkEvent event = std::move(inbox_.front());
        inbox_.pop_front();
        return event;
    }

private:
    void meet(PeerId peer, End* other) {
        others_[peer] = other;
        inbox_.push_back({LinkEvent::Type::Connected, peer});
    }

    MemoryNetwork& network_;
    std::map<PeerId, End*> others_;
    std::deque<LinkEvent> inbox_;
};

std::unique_ptr<Link> MemoryNetwork::listen() {
    auto end = std::make_unique<End>(*this);
    server_ = end.get();
    return end;
}

std::unique_ptr<Link> MemoryNetwork::dial() {
    return std::make_unique<End>(*this);
}

} // namespace seedscope::sandbox
