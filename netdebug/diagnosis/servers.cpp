#include "netdebug/diagnosis/servers.h"

#include "netdebug/diagnosis/client_view.h"

namespace seedscope {
namespace {

/// How far a server's entities are from the client's, if the clocks say that it ran at the time.
std::optional<double> distanceFrom(const Peer& server, const Peer& client, const std::string& space,
                                   double t) {
    const auto clock = offsetBetween(server, client);
    const auto truth = clock ? server.frames(space)->at(t + clock->seconds) : std::nullopt;
    if (!truth) {
        return std::nullopt;
    }
    const Alignment alignment{*clock};
    const auto error = positionError(
        *truth, {*client.frames(space), alignment, TimeView::SameInstant, t + clock->seconds});
    return error ? error->mean : never;
}

} // namespace

std::vector<const Peer*> serversOf(const Trace& trace, const std::string& space) {
    std::vector<const Peer*> servers;
    for (const auto& [id, peer] : trace.peers()) {
        if (peer.isServer() && peer.frames(space) != nullptr) {
            servers.push_back(&peer);
        }
    }
    return servers;
}

double takeover(const Peer& server, const Peer& client, const std::string& space) {
    const auto clock = offsetBetween(server, client);
    return clock ? server.frames(space)->firstTime() - clock->seconds : -never;
}

std::vector<const Peer*> ownServers(std::vector<const Peer*> servers, const Peer& client,
                                    const std::string& space) {
    if (servers.size() < 2) {
        return servers;
    }
    const double t = client.frames(space)->lastTime() - 2;
    std::map<const Peer*, double> distances;
    double least = never;
    for (const Peer* server : servers) {
        if (const auto apart = distanceFrom(*server, client, space, t)) {
            distances[server] = *apart;
            least = std::min(least, *apart);
        }
    }
    std::erase_if(servers, [&](const Peer* server) {
        return distances.contains(server) && distances[server] > least;
    });
    return servers;
}

const Peer* serverOf(const Trace& trace, const std::string& space) {
    const Peer* server = nullptr;
    for (const Peer* peer : serversOf(trace, space)) {
        server = server == nullptr || peer->connected || !server->connected ? peer : server;
    }
    return server;
}

} // namespace seedscope
