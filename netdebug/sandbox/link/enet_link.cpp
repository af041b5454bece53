#include "netdebug/sandbox/link/enet_link.h"

#include "genlib/core/text.h"

#include <enet/enet.h>

#include <system_error>

namespace seedscope::sandbox {
namespace {

constexpr std::size_t mostClients = 256;
constexpr std::size_t channels = 2; // One for each kind of delivery.
constexpr std::size_t largestPacket = 1U << 18U;
constexpr enet_uint32 timeoutMilliseconds = 3000;

using Host = std::unique_ptr<ENetHost, decltype(&enet_host_destroy)>;

class EnetLink : public Link {
public:
    EnetLink(Host host, std::optional<ENetAddress> server)
        : host_(std::move(host)), server_(server) {
        host_->maximumPacketSize = largestPacket;
        host_->maximumWaitingData = 4 * largestPacket;
    }

    ~EnetLink() override {
        for (ENetPeer& peer : std::span(host_->peers, host_->peerCount)) {
            enet_peer_disconnect_now(&peer, 0);
        }
    }

    void send(PeerId peer, Packet packet, Delivery delivery, double /*now*/) override {
        const enet_uint32 flags = delivery == Delivery::Reliable
                                      ? ENET_PACKET_FLAG_RELIABLE
                                      : ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT;
        ENetPacket* copy = enet_packet_create(packet.data(), packet.size(), flags);
        if (enet_peer_send(&host_->peers[peer], static_cast<enet_uint8>(delivery), copy) < 0) {
            enet_packet_destroy(copy);
        }
        enet_host_flush(host_.get());
    }

    std::optional<LinkEvent> receive(double /*now*/) override {
        ENetEvent event;
        if (enet_host_service(host_.get(), &event, 0) <= 0) {
            if (server_ && host_->peers->state == ENET_PEER_STATE_DISCONNECTED) {
                limitPatience(enet_host_connect(host_.get(), &*server_, channels, 0));
            }
            return std::nullopt;
        }
        const PeerId peer = event.peer->incomingPeerID;
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            limitPatience(event.peer);
            // ENet would drop snapshots when the round trip varies, as it does on a busy machine.
            event.peer->packetThrottleDeceleration = 0;
            return LinkEvent{LinkEvent::Type::Connected, peer};
        }
        if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            return LinkEvent{LinkEvent::Type::Disconnected, peer};
        }
        Packet packet(event.packet->data, event.packet->data + event.packet->dataLength);
        enet_packet_destroy(event.packet);
        return LinkEvent{LinkEvent::Type::Packet, peer, std::move(packet),
                         static_cast<Delivery>(event.channelID)};
    }

private:
    static void limitPatience(ENetPeer* peer) {
        enet_peer_timeout(peer, 0, timeoutMilliseconds, timeoutMilliseconds);
    }

    Host host_;
    std::optional<ENetAddress> server_;
};

Result<ENetAddress> resolve(const std::string& host, std::uint16_t port) {
    enet_initialize();
    ENetAddress address{.port = port};
    if (enet_address_set_host(&address, host.c_str()) != 0) {
        return badInput("cannot find the host {}. Give an IPv4 address, such as 127.0.0.1",
                        inQuotes(host));
    }
    return address;
}

Result<Host> createHost(const ENetAddress* address, std::size_t peers) {
    Host host(enet_host_create(address, peers, channels, 0, 0), enet_host_destroy);
    if (!host) {
        return badInput("{}", std::system_category().message(errno));
    }
    return host;
}

} // namespace

Result<ListeningLink> listenOverEnet(const std::string& host, std::uint16_t port) {
    SEEDSCOPE_TRY(address, resolve(host, port));
    auto created = createHost(&address, mostClients);
    if (!created) {
        return badInput("cannot listen on {}:{}: {}. Choose another port, or 0 for a free one",
                        host, port, created.error().message);
    }
    const std::uint16_t taken = (*created)->address.port;
    return ListeningLink{std::make_unique<EnetLink>(std::move(*created), std::nullopt), taken};
}

Result<std::unique_ptr<Link>> dialOverEnet(const std::string& host, std::uint16_t port) {
    if (port == 0) {
        return badInput("no server is on port 0. Give the port that it prints after 'game'");
    }
    SEEDSCOPE_TRY(server, resolve(host, port));
    // A client of a local server takes no packets from other machines.
    const ENetAddress loopback{ENET_HOST_TO_NET_32(INADDR_LOOPBACK), ENET_PORT_ANY};
    const bool local = ENET_NET_TO_HOST_32(server.host) >> 24U == IN_LOOPBACKNET;
    SEEDSCOPE_TRY(own, within("cannot open a socket", createHost(local ? &loopback : nullptr, 1)));
    return std::make_unique<EnetLink>(std::move(own), server);
}

} // namespace seedscope::sandbox
