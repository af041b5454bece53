#pragma once

#include "netdebug/diagnosis/monitor.h"
#include "widgets/world/peer_look.h"

#include <set>

namespace seedscope {

/// Lays a game's axes on the screen's, y down. A game with depth is seen from above.
struct Projection {
    protocol::Up up = protocol::Up::MinusY;
    bool hasDepth = false;

    [[nodiscard]] Point operator()(const Vec3& place) const;

    /// The width and height on screen of something of that size.
    [[nodiscard]] Point extent(const Vec3& size) const;

    /// Whether the second axis of the ground runs up the screen.
    [[nodiscard]] bool flipsRows() const;
};

/// One entity as one peer has it.
struct Sighting {
    TraitsPointer traits;
    Vec3 position;
    std::optional<Vec3> velocity;
    std::optional<double> rotation;
    std::optional<Vec3> truth; ///< For a client's entity, where the server has it.
    std::vector<Point> trail;  ///< Projected, from now backwards.
};

struct PeerSightings {
    QString label;
    PeerLook look;
    bool compared = false; ///< A client whose time has been matched to a server's.
    std::vector<Sighting> entities;

    [[nodiscard]] const Sighting* find(EntityKey key) const;
};

/// One space at one time, as values that outlive changes to the trace.
struct Scene {
    Projection projection;
    std::vector<PeerSightings> peers; ///< The server comes first.
    std::vector<std::shared_ptr<const protocol::Draw>> drawings;

    /// The entity on the first peer that has it, or null.
    [[nodiscard]] const Sighting* find(EntityKey key) const;
};

struct SceneRequest {
    std::string space;
    TimeView view = TimeView::SameInstant;
    std::set<PeerId> hiddenPeers;
    std::set<std::string> hiddenChannels;
    std::optional<Rect> trailsWithin; ///< Projected. With none, no trails are traced.
    /// The picture waits for these clients, whose streams may run seconds behind the server's.
    std::set<PeerId> awaited;
};

/// Every space that a server runs or a client is in, in name order.
std::vector<std::string> spacesOf(const Trace& trace);

/// Servers first.
std::vector<const Peer*> peersBySeat(const Trace& trace);

/// The space's server, if there is one, and then the clients that are in it.
std::vector<const Peer*> peersIn(const Trace& trace, const std::string& space);

/// The peer's tracks that bear on a space: its own, then the one of messages that name none.
std::vector<const Track*> tracksAbout(const Peer& peer, const std::string& space);

/// The newest moment that the server and the awaited clients have reached in both views.
Scene newestScene(const Trace& trace, const Monitor& monitor, const SceneRequest& request);

} // namespace seedscope
