#include "widgets/timeline/placed_peer.h"

#include "widgets/world/scene.h"

namespace seedscope {

std::vector<Stage> stagesOf(const Trace& trace) {
    std::vector<Stage> stages;
    for (const std::string& space : spacesOf(trace)) {
        for (const auto& [id, peer] : trace.peers()) {
            if (peer.isServer() && peer.frames(space) != nullptr) {
                stages.push_back({space, id});
            }
        }
        if (stages.empty() || stages.back().space != space) {
            stages.push_back({space});
        }
    }
    return stages;
}

Stage stageOf(const Finding& finding, const Trace& trace, const Monitor& monitor) {
    std::optional<Stage> stage;
    // Of several servers that the client has met there, the last whose run holds that time.
    for (const Comparison* each : monitor.comparisons(finding.peer)) {
        const bool holdsIt = !each->errors.empty() && each->errors.front().t <= finding.to &&
                             finding.from <= each->errors.back().t;
        if (each->space == finding.space && (holdsIt || !stage)) {
            stage = {finding.space, each->server};
        }
    }
    if (stage) {
        return *stage;
    }
    const Peer* peer = trace.find(finding.peer);
    const Peer* server =
        peer != nullptr && peer->isServer() ? peer : serverOf(trace, finding.space);
    return {finding.space, server != nullptr ? std::optional(server->id) : std::nullopt};
}

std::vector<PlacedPeer> placePeers(const Trace& trace, const Monitor& monitor, const Stage& stage,
                                   double t) {
    const std::string& space = stage.space;
    std::vector<PlacedPeer> placed;
    for (const Peer* peer : peersIn(trace, space)) {
        if (const Peer* named = trace.find(stage.server.value_or(0));
            named != nullptr && peer->isServer()) {
            peer = named;
        }
        const Comparison* comparison = monitor.comparison(peer->id, space, stage.server);
        const bool playedElsewhere =
            comparison == nullptr && monitor.comparison(peer->id, space) != nullptr;
        if (peer->frames(space) == nullptr || playedElsewhere) {
            continue;
        }
        PlacedPeer& each = placed.emplace_back(
            PlacedPeer{peer, peer->frames(space), tracksAbout(*peer, space), comparison});
        const PlacedPeer& first = placed.front();
        each.alignment =
            each.comparison != nullptr ? each.comparison->alignmentAt(t) : std::nullopt;
        if (each.alignment) {
            each.offset = each.alignment->clock.seconds;
        } else {
            // With nothing to relate two clocks, the streams are taken to end together.
            each.offset = first.frames->lastTime() - each.frames->lastTime();
        }
    }
    return placed;
}

} // namespace seedscope
