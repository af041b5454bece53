#include "widgets/world/scene.h"

namespace seedscope {

const Sighting* PeerSightings::find(EntityKey key) const {
    const auto found = std::ranges::lower_bound(entities, key, {}, &Sighting::key);
    return found == entities.end() || found->key() != key ? nullptr : &*found;
}

bool PeerSightings::shouldHave(EntityKey key) const {
    return !relevant || std::ranges::binary_search(*relevant, key);
}

const Sighting* Scene::find(EntityKey key) const {
    for (const PeerSightings& peer : peers) {
        if (const Sighting* entity = peer.find(key)) {
            return entity;
        }
    }
    return nullptr;
}

const PeerSightings* Scene::server() const {
    return !peers.empty() && peers.front().look.isServer ? &peers.front() : nullptr;
}

const Sighting* Scene::onServer(EntityKey key) const {
    return server() != nullptr ? server()->find(key) : nullptr;
}

std::vector<std::string> spacesOf(const Trace& trace) {
    std::set<std::string> spaces;
    for (const auto& [id, peer] : trace.peers()) {
        for (const auto& [space, track] : peer.tracks) {
            if (!track.frames().empty() && (peer.isServer() || peer.space == space)) {
                spaces.insert(space);
            }
        }
    }
    return {spaces.begin(), spaces.end()};
}

std::vector<const Peer*> peersBySeat(const Trace& trace) {
    std::vector<const Peer*> peers;
    for (const auto& [id, peer] : trace.peers()) {
        peers.push_back(&peer);
    }
    std::ranges::sort(peers, {},
                      [](const Peer* peer) { return std::pair(peer->hello.role, peer->seat); });
    return peers;
}

std::vector<const Peer*> peersIn(const Trace& trace, const std::string& space) {
    std::vector<const Peer*> peers;
    if (const Peer* server = serverOf(trace, space)) {
        peers.push_back(server);
    }
    for (const Peer* peer : peersBySeat(trace)) {
        if (!peer->isServer() && peer->frames(space) != nullptr) {
            peers.push_back(peer);
        }
    }
    return peers;
}

std::vector<const Track*> tracksAbout(const Peer& peer, const std::string& space) {
    std::vector<const Track*> tracks{peer.track(space), space.empty() ? nullptr : peer.track("")};
    std::erase(tracks, nullptr);
    return tracks;
}

} // namespace seedscope
