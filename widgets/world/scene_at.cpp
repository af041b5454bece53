#include "widgets/world/scene.h"

#include <ranges>

namespace seedscope {

using protocol::Mode;

namespace {

constexpr double trailSeconds = 1;
constexpr double trailStep = 0.045;
/// More trails than this hide each other, and cost more than the rest of the picture.
constexpr std::ptrdiff_t mostTrails = 150;
constexpr double longestWait = 10;

/// The time nearest to `t` at which there is something to show.
double shownTime(const FrameStore& frames, double t) {
    t = std::max(t, frames.firstTime());
    return frames.at(t) ? t : frames.timeOf(frames.countUntil(t) - 1);
}

/// The peer whose clock a scene goes by, or null.
const Peer* leaderOf(const Trace& trace, const SceneRequest& request, std::optional<double> t) {
    const Peer* named = request.server ? trace.find(*request.server) : nullptr;
    if (named != nullptr && named->frames(request.space) != nullptr) {
        return named;
    }
    const std::vector<const Peer*> peers = peersIn(trace, request.space);
    if (peers.empty()) {
        return nullptr;
    }
    const auto ranThen = [&](const Peer& peer) {
        const FrameStore* frames = peer.frames(request.space);
        return frames != nullptr && frames->firstTime() <= *t && *t <= frames->lastTime();
    };
    if (t && !ranThen(*peers.front())) {
        for (const auto& [id, peer] : std::views::reverse(trace.peers())) {
            if (peer.isServer() && ranThen(peer)) {
                return &peer;
            }
        }
    }
    return peers.front();
}

/// Whether the client played here then, even if that moment's frames are missing.
bool wasThere(const Peer& client, const std::string& space, double ownTime) {
    const FrameStore& frames = *client.frames(space);
    // Streams seldom begin and end together, and a recording's ends should list everyone.
    constexpr double grace = 0.5;
    if (ownTime < frames.firstTime()) {
        return ownTime > frames.firstTime() - grace;
    }
    if (ownTime > frames.lastTime()) {
        return client.space == space && (client.connected || ownTime < frames.lastTime() + grace);
    }
    const double lastHere = frames.timeOf(frames.countUntil(ownTime) - 1);
    return std::ranges::none_of(client.tracks, [&](const auto& other) {
        const FrameStore& elsewhere = other.second.frames();
        return elsewhere.countUntil(ownTime) > elsewhere.countUntil(lastHere);
    });
}

std::vector<Sighting> sightingsOf(const ClientView& view, const Moment* truth) {
    std::vector<Sighting> entities;
    const std::optional<Moment>& most = view.of(Mode::Interpolated);
    entities.reserve(most ? most->before.size : 0);
    view.forEach([&](const TraitsPointer& traits, const Vec3& position, std::size_t row) {
        const StoredFrame& frame = view.of(traits->mode)->before;
        entities.push_back(
            {traits,
             position,
             frame.velocity(row),
             frame.rotation(row),
             truth != nullptr ? truth->positionOf(frame.key(row), row) : std::nullopt,
             {},
             frame.position(row)});
    });
    // Each mode came in order. An entity that changed its mode between their moments came twice.
    const auto secondMode = std::ranges::is_sorted_until(entities, {}, &Sighting::key);
    std::ranges::inplace_merge(entities, secondMode, {}, &Sighting::key);
    entities.erase(std::ranges::unique(entities, {}, &Sighting::key).begin(), entities.end());
    return entities;
}

/// One walk back through the frames serves all the entities, since a frame may cost a disk read.
void traceTrails(const FrameStore& frames, const Moment& moment, std::vector<Sighting*> entities) {
    for (Sighting* entity : entities) {
        entity->trail.push_back(entity->position);
    }
    double last = moment.before.t + trailStep;
    const std::size_t oldest = frames.countUntil(moment.before.t - trailSeconds);
    for (std::size_t count = frames.countUntil(moment.before.t);
         count > oldest && !entities.empty(); --count) {
        const StoredFrame frame = frames.frame(count - 1);
        const bool due = frame.t <= last - trailStep;
        last = due ? frame.t : last;
        std::erase_if(entities, [&](Sighting* entity) {
            const std::optional<std::size_t> row = frame.find(entity->key());
            if (row && due) {
                entity->trail.push_back(frame.position(*row));
            }
            return !row || frame.afterBreak || frame.origin(*row) == Chunk::Origin::Teleported;
        });
    }
}

/// How far the entities that move get in a twentieth of a second, and at least a twentieth of
/// their size: each is the median of a sample, so that no unit is assumed.
double toleranceOf(const FrameStore& frames, const StoredFrame& now) {
    constexpr std::size_t sampled = 64;
    constexpr double share = 0.05;
    const std::size_t count = frames.countUntil(now.t);
    const StoredFrame earlier = count > 1 && !now.afterBreak ? frames.frame(count - 2) : now;
    std::vector<double> speeds;
    std::vector<double> sizes;
    for (std::size_t row = 0; row < now.size; row += 1 + now.size / sampled) {
        const std::optional<std::size_t> then = earlier.find(now.key(row), row);
        const double moved = then ? distance(earlier.position(*then), now.position(row)) : 0;
        if (moved > 0 && now.t > earlier.t && now.origin(row) == Chunk::Origin::Sent) {
            speeds.push_back(moved / (now.t - earlier.t));
        }
        if (!now.traits(row)->shapes.empty()) {
            sizes.push_back(std::abs(now.traits(row)->shapes.front().size.x));
        }
    }
    const auto median = [](std::vector<double>& values) {
        std::ranges::sort(values);
        return values.empty() ? 0 : values[values.size() / 2];
    };
    return share * std::max(median(speeds), median(sizes));
}

class SceneBuilder {
public:
    SceneBuilder(const SceneRequest& request, const Peer& leader, double t)
        : request_(request), leader_(leader), leading_(*leader.frames(request.space)),
          t_(shownTime(leading_, t)), truth_(leading_.at(t_)) {
        scene_ = {.projection = {leader.hello.up, leading_.hasDepth(), request.facing},
                  .leader = leader.id,
                  .t = t_,
                  .view = request.view,
                  .tolerance = truth_ ? toleranceOf(leading_, truth_->before) : 0};
        add(leader, {}, false);
    }

    void addClient(const Peer& client, const Monitor& monitor) {
        const Comparison* comparison = monitor.comparison(client.id, request_.space, leader_.id);
        auto matched = comparison != nullptr ? comparison->alignmentAt(t_) : std::nullopt;
        if (const auto given = request_.alignments.find(client.id);
            given != request_.alignments.end()) {
            matched = given->second;
        }
        // A long file is compared from its start, and until then clocks have to do.
        const std::optional<ClockOffset> clock = offsetBetween(leader_, client);
        if (!matched && clock && leader_.isServer()) {
            matched = Alignment{*clock};
        }
        const bool ofAnotherServer =
            comparison == nullptr && monitor.comparison(client.id, request_.space) != nullptr;
        if (!matched && (ofAnotherServer || (!client.connected && leader_.connected))) {
            return;
        }
        if (matched) {
            scene_.alignments[client.id] = *matched;
        }
        // Where nothing relates the two clocks, the newest frames are taken for the same moment.
        const double ends = leading_.lastTime() - client.frames(request_.space)->lastTime();
        const Alignment alignment = matched.value_or(Alignment{{.seconds = ends}});
        const auto thereIn = [&](Mode mode) {
            return wasThere(client, request_.space, t_ - alignment.shift(mode, request_.view));
        };
        if (std::ranges::any_of(protocol::allModes, thereIn)) {
            add(client, alignment, matched && truth_);
        }
    }

    Scene take() { return std::move(scene_); }

private:
    void add(const Peer& peer, const Alignment& alignment, bool compared) {
        const double then = t_ - alignment.shift(Mode::Interpolated, request_.view);
        for (const Track* track : tracksAbout(peer, request_.space)) {
            scene_.world = scene_.world ? scene_.world : track->worldAt(then);
        }
        if (request_.hiddenPeers.contains(peer.id)) {
            return;
        }
        const Track& track = *peer.track(request_.space);
        const ClientView view(track.frames(), alignment, request_.view, t_);
        PeerSightings& seen = scene_.peers.emplace_back(
            PeerSightings{shortText(peer.label), PeerLook::of(peer), compared,
                          sightingsOf(view, compared ? &*truth_ : nullptr)});
        for (const Mode mode : protocol::allModes) {
            if (const std::optional<Moment>& moment = view.of(mode)) {
                seen.frames[static_cast<std::size_t>(mode)] = {moment->before.t,
                                                               moment->before.tick};
            }
        }
        if (compared) {
            addRelevant(peer, seen);
            addMissing(seen);
        }
        addTrails(track.frames(), view, seen);
        addCorrections(track, t_ - alignment.shift(Mode::Predicted, request_.view), seen);
        addMarks(peer, t_ - alignment.clock.seconds, seen);
        for (const std::string& channel : track.channels()) {
            if (!request_.hiddenChannels.contains(channel) && view.of(Mode::Interpolated)) {
                scene_.drawings.push_back(track.drawing(channel, then));
            }
        }
        std::erase(scene_.drawings, nullptr);
    }

    /// The messages of one type from the seconds up to `t`, oldest first.
    template <class Message>
    static std::vector<Said<Message>> saidOn(const Track& track, double t, double seconds) {
        constexpr double rounding = 1e-6;
        std::vector<Said<Message>> said;
        for (const auto& event : track.events(t - seconds, t + rounding)) {
            if (const auto* message = std::get_if<Message>(&event->body)) {
                said.push_back({{event, message}, std::max(0.0, t - event->t)});
            }
        }
        return said;
    }

    void addRelevant(const Peer& client, PeerSightings& seen) const {
        for (const Track* track : tracksAbout(leader_, request_.space)) {
            if (const auto relevant = track->relevantAt(client.hello.name, t_)) {
                seen.relevant = relevant->keys;
                std::ranges::sort(*seen.relevant);
                return;
            }
        }
    }

    void addMissing(PeerSightings& seen) const {
        if (scene_.server() == nullptr || !seen.hasFrames()) {
            return;
        }
        const std::vector<Sighting>& wanted = scene_.server()->entities;
        auto shown = seen.entities.begin();
        for (std::size_t place = 0; place < wanted.size(); ++place) {
            const EntityKey key = wanted[place].key();
            while (shown != seen.entities.end() && shown->key() < key) {
                ++shown;
            }
            if ((shown == seen.entities.end() || shown->key() != key) && seen.shouldHave(key)) {
                seen.missing.push_back(place);
            }
        }
    }

    void addTrails(const FrameStore& frames, const ClientView& view, PeerSightings& seen) const {
        if (!request_.trailsWithin) {
            return;
        }
        const Rect& within = *request_.trailsWithin;
        std::array<std::vector<Sighting*>, std::size(protocol::allModes)> byMode;
        std::ptrdiff_t count = 0;
        for (Sighting& entity : seen.entities) {
            const Point at = scene_.projection(entity.position) - Point{within.x, within.y};
            if (at.x >= 0 && at.y >= 0 && at.x <= within.width && at.y <= within.height) {
                if (++count > mostTrails) {
                    return;
                }
                byMode[static_cast<std::size_t>(entity.traits->mode)].push_back(&entity);
            }
        }
        for (const Mode mode : protocol::allModes) {
            if (view.of(mode)) {
                traceTrails(frames, *view.of(mode), byMode[static_cast<std::size_t>(mode)]);
            }
        }
    }

    void addCorrections(const Track& track, double t, PeerSightings& seen) const {
        const double seconds =
            request_.selected ? Scene::lastCorrectionSeconds : Scene::correctionSeconds;
        for (auto& said : saidOn<protocol::Correction>(track, t, seconds)) {
            if (said.message->id.key == request_.selected) {
                seen.lastCorrection = said;
            }
            if (said.age < Scene::correctionSeconds) {
                seen.corrections.push_back(std::move(said));
            }
        }
    }

    void addMarks(const Peer& peer, double t, PeerSightings& seen) const {
        for (const Track* track : tracksAbout(peer, request_.space)) {
            for (auto& said : saidOn<protocol::Mark>(*track, t, Scene::markSeconds)) {
                if (said.message->position) {
                    seen.marks.push_back(std::move(said));
                }
            }
        }
    }

    const SceneRequest& request_;
    const Peer& leader_;
    const FrameStore& leading_;
    double t_;
    std::optional<Moment> truth_; ///< None in a damaged part of a file.
    Scene scene_;
};

} // namespace

std::optional<double> newestTime(const Trace& trace, const Monitor& monitor,
                                 const SceneRequest& request) {
    const Peer* leader = leaderOf(trace, request, std::nullopt);
    if (leader == nullptr) {
        return std::nullopt;
    }
    const FrameStore& leading = *leader->frames(request.space);
    double t = leading.lastTime();
    for (const Peer* peer : peersIn(trace, request.space)) {
        const Comparison* pair = monitor.comparison(peer->id, request.space, leader->id);
        const FrameStore& frames = *peer->frames(request.space);
        if (pair != nullptr && pair->alignment && request.awaited.contains(peer->id) &&
            peer->space == request.space &&
            frames.lastTime() + pair->alignment->clock.seconds > leading.lastTime() - longestWait) {
            t = std::min(t, shownUntil(frames, *pair->alignment));
        }
    }
    return shownTime(leading, t);
}

Scene sceneAt(const Trace& trace, const Monitor& monitor, const SceneRequest& request, double t) {
    const Peer* leader = leaderOf(trace, request, t);
    if (leader == nullptr) {
        return {};
    }
    SceneBuilder builder(request, *leader, t);
    for (const Peer* peer : peersIn(trace, request.space)) {
        if (peer != leader && !peer->isServer()) {
            builder.addClient(*peer, monitor);
        }
    }
    return builder.take();
}

} // namespace seedscope
