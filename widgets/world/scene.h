#pragma once

#include "netdebug/diagnosis/monitor.h"
#include "widgets/world/peer_look.h"
#include "widgets/world/projection.h"

#include <set>

namespace seedscope {

/// One entity as one peer has it.
struct Sighting {
    TraitsPointer traits;
    Vec3 position;
    std::optional<Vec3> velocity;
    std::optional<double> rotation;
    std::optional<Vec3> truth; ///< For a client's entity, where the server has it.
    std::vector<Vec3> trail;   ///< From now backwards.
    Vec3 sent; ///< In its last frame. `position` may lie between that one and the next.

    [[nodiscard]] EntityKey key() const { return traits->id.key; }

    /// Along every axis, whichever of them the canvas shows.
    [[nodiscard]] std::optional<double> error() const {
        return truth ? std::optional(distance(*truth, position)) : std::nullopt;
    }
};

/// Something that a peer said, `age` seconds before the moment that is shown.
template <class Message>
struct Said {
    std::shared_ptr<const Message> message;
    double age = 0;
};

/// The last frame at or before a moment, by the peer's own clock.
struct FrameStamp {
    double t = 0;
    std::optional<std::int64_t> tick;
};

struct PeerSightings {
    QString label;
    PeerLook look;
    bool compared = false;          ///< A client whose time has been matched to a server's.
    std::vector<Sighting> entities; ///< In the order of their keys.

    /// By mode. None where frames are missing, which says nothing about the entities.
    std::array<std::optional<FrameStamp>, std::size(protocol::allModes)> frames;
    /// In order, the keys that the server wants this client to have. None for all.
    std::optional<std::vector<EntityKey>> relevant;
    /// The places, among the server's entities, of those that this client should have and lacks.
    std::vector<std::size_t> missing;
    std::vector<Said<protocol::Correction>> corrections;      ///< The recent ones, oldest first.
    std::optional<Said<protocol::Correction>> lastCorrection; ///< Of the selected entity.
    std::vector<Said<protocol::Mark>> marks;                  ///< Recent ones with a position.

    [[nodiscard]] const Sighting* find(EntityKey key) const;
    [[nodiscard]] bool hasFrames() const { return frames[0] && frames[1]; }
    [[nodiscard]] bool isGhost(const Sighting& entity) const { return compared && !entity.truth; }
    [[nodiscard]] bool shouldHave(EntityKey key) const;
};

/// One space at one time, as values that outlive changes to the trace.
struct Scene {
    static constexpr double correctionSeconds = 1;
    static constexpr double lastCorrectionSeconds = 30;
    static constexpr double markSeconds = 5;

    Projection projection;
    std::vector<PeerSightings> peers; ///< The server comes first.
    std::vector<std::shared_ptr<const protocol::Draw>> drawings;
    std::shared_ptr<const protocol::World> world;
    std::optional<PeerId> leader; ///< Whose time `t` is.
    double t = 0;
    TimeView view = TimeView::SameInstant;
    /// A position error up to this is put down to cut corners and rounding.
    double tolerance = 0;
    std::map<PeerId, Alignment> alignments; ///< Of the clients that are matched to the server.

    /// The entity on the first peer that has it, or null.
    [[nodiscard]] const Sighting* find(EntityKey key) const;

    /// Null if no server runs the space.
    [[nodiscard]] const PeerSightings* server() const;
    [[nodiscard]] const Sighting* onServer(EntityKey key) const;
};

using ScenePointer = std::shared_ptr<const Scene>;

struct SceneRequest {
    std::string space;
    TimeView view = TimeView::SameInstant;
    std::set<PeerId> hiddenPeers;
    std::set<std::string> hiddenChannels;
    std::optional<Rect> trailsWithin; ///< Projected. With none, no trails are traced.
    /// The live picture waits for these clients, whose streams may run seconds behind the server's.
    std::set<PeerId> awaited;
    /// Whose time is meant, where several servers have run the space. With none, the newest that
    /// has frames from that time.
    std::optional<PeerId> server;
    std::optional<Facing> facing;
    std::optional<EntityKey> selected;
    /// These stand in for the diagnosis, which fits a clip a little differently from its source.
    std::map<PeerId, Alignment> alignments;
};

/// Every space that a server runs or a client is in, in name order.
std::vector<std::string> spacesOf(const Trace& trace);

/// Servers first.
std::vector<const Peer*> peersBySeat(const Trace& trace);

/// The space's newest server, if there is one, and then the clients that have been in it.
std::vector<const Peer*> peersIn(const Trace& trace, const std::string& space);

/// The peer's tracks that bear on a space: its own, then the one of messages that name none.
std::vector<const Track*> tracksAbout(const Peer& peer, const std::string& space);

/// The newest time that the server and the awaited clients have reached in both views. Nothing
/// while the space has no frames.
std::optional<double> newestTime(const Trace& trace, const Monitor& monitor,
                                 const SceneRequest& request);

/// `t` is the server's time, or with no server the first client's. Where that peer has no frames,
/// its last one before stands in.
Scene sceneAt(const Trace& trace, const Monitor& monitor, const SceneRequest& request, double t);

} // namespace seedscope
