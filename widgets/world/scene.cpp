#include "widgets/world/scene.h"

namespace seedscope {

using protocol::Up;

namespace {

constexpr double trailSeconds = 1;
constexpr double trailStep = 0.045;
/// More trails than this hide each other, and cost more than the rest of the picture.
constexpr std::ptrdiff_t mostTrails = 150;
constexpr double longestWait = 10;

double newestCommonTime(const std::vector<const Peer*>& peers, const Monitor& monitor,
                        const SceneRequest& request) {
    const std::string& space = request.space;
    const FrameStore& server = *peers.front()->frames(space);
    double t = server.lastTime();
    for (const Peer* peer : peers) {
        const FrameStore& frames = *peer->frames(space);
        const Alignment* alignment = monitor.alignment(peer->id);
        if (alignment != nullptr && request.awaited.contains(peer->id) &&
            frames.lastTime() + alignment->clock.seconds > server.lastTime() - longestWait) {
            t = std::min(t, shownUntil(frames, *alignment));
        }
    }
    // Within a break there is nothing to show, so the frame before it stays.
    t = std::max(t, server.firstTime());
    return server.at(t) ? t : server.timeOf(server.countUntil(t) - 1);
}

void traceTrail(const FrameStore& frames, const Moment& moment, const Projection& project,
                Sighting& entity) {
    entity.trail.push_back(project(entity.position));
    double last = moment.before.t + trailStep;
    std::optional<std::size_t> row = 0;
    for (std::size_t index = frames.countUntil(moment.before.t); index-- > 0;) {
        const StoredFrame frame = frames.frame(index);
        row = frame.find(entity.traits->id.key, *row);
        if (!row || frame.t < moment.before.t - trailSeconds) {
            break;
        }
        if (frame.t <= last - trailStep) {
            entity.trail.push_back(project(frame.position(*row)));
            last = frame.t;
        }
        if (frame.afterBreak || frame.origin(*row) == Chunk::Origin::Teleported) {
            break;
        }
    }
}

void traceTrails(const FrameStore& frames, const ClientView& view, const Projection& project,
                 const Rect& within, std::vector<Sighting>& entities) {
    const auto inside = [&](const Sighting& entity) {
        const Point at = project(entity.position) - Point{within.x, within.y};
        return at.x >= 0 && at.y >= 0 && at.x <= within.width && at.y <= within.height;
    };
    if (std::ranges::count_if(entities, inside) > mostTrails) {
        return;
    }
    for (Sighting& entity : entities) {
        if (inside(entity)) {
            traceTrail(frames, *view.of(entity.traits->mode), project, entity);
        }
    }
}

} // namespace

Point Projection::operator()(const Vec3& place) const {
    const double second = hasDepth && up == Up::Y ? place.z : place.y;
    return {place.x, flipsRows() ? -second : second};
}

Point Projection::extent(const Vec3& size) const {
    // A box of two numbers that stands in a world with depth is as deep as it is wide.
    const double depth = size.z != 0 ? size.z : size.x;
    return {std::abs(size.x), std::abs(hasDepth && up == Up::Y ? depth : size.y)};
}

bool Projection::flipsRows() const {
    return up == Up::Z || (up == Up::Y && !hasDepth);
}

const Sighting* PeerSightings::find(EntityKey key) const {
    const auto found =
        std::ranges::find(entities, key, [](const Sighting& each) { return each.traits->id.key; });
    return found == entities.end() ? nullptr : &*found;
}

const Sighting* Scene::find(EntityKey key) const {
    for (const PeerSightings& peer : peers) {
        if (const Sighting* entity = peer.find(key)) {
            return entity;
        }
    }
    return nullptr;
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
        if (!peer->isServer() && peer->space == space && peer->frames(space) != nullptr) {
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

Scene newestScene(const Trace& trace, const Monitor& monitor, const SceneRequest& request) {
    const std::vector<const Peer*> peers = peersIn(trace, request.space);
    if (peers.empty()) {
        return {};
    }
    const FrameStore& leading = *peers.front()->frames(request.space);
    const double t = newestCommonTime(peers, monitor, request);
    const std::optional<Moment> truth = leading.at(t);

    Scene scene{{peers.front()->hello.up, leading.hasDepth()}};
    for (const Peer* peer : peers) {
        const Alignment* matched = monitor.alignment(peer->id);
        const bool outlived = matched == nullptr && !peer->connected && peers.front()->connected;
        if (outlived || request.hiddenPeers.contains(peer->id)) {
            continue;
        }
        const Track& track = *peer->track(request.space);
        // A client that nothing relates to a server is shown as it is now.
        const double unmatched = peer == peers.front() ? 0 : t - track.frames().lastTime();
        const Alignment alignment =
            matched != nullptr ? *matched : Alignment{{.seconds = unmatched}};
        const ClientView view(track.frames(), alignment, request.view, t);

        PeerSightings& seen = scene.peers.emplace_back(
            PeerSightings{shortText(peer->label), PeerLook::of(*peer), matched != nullptr});
        seen.entities.reserve(track.frames().frame(track.frames().size() - 1).size);
        view.forEach([&](const TraitsPointer& traits, const Vec3& position, std::size_t row) {
            const StoredFrame& frame = view.of(traits->mode)->before;
            seen.entities.push_back(
                {traits, position, frame.velocity(row), frame.rotation(row),
                 seen.compared ? truth->positionOf(traits->id.key, row) : std::nullopt});
        });
        if (request.trailsWithin) {
            traceTrails(track.frames(), view, scene.projection, *request.trailsWithin,
                        seen.entities);
        }
        const double then = t - alignment.shift(protocol::Mode::Interpolated, request.view);
        for (const std::string& channel : track.channels()) {
            auto drawing = track.drawing(channel, then);
            if (drawing && !request.hiddenChannels.contains(channel) &&
                view.of(protocol::Mode::Interpolated)) {
                scene.drawings.push_back(std::move(drawing));
            }
        }
    }
    return scene;
}

} // namespace seedscope
