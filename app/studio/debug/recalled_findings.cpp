#include "app/studio/debug/recalled_findings.h"

#include "netdebug/diagnosis/servers.h"
#include "netdebug/incident/hindsight.h"
#include "widgets/world/saved_view.h"

namespace seedscope {
namespace {

Finding recalled(const CapturedFinding& stored, const Capture& capture, const Trace& trace) {
    Finding finding{.cause = causeOf(stored),
                    .from = stored.from,
                    .to = std::max(stored.from, stored.to),
                    .summary = stored.summary,
                    .peerName = stored.peer,
                    .space = SavedView::from(capture.view).request.space};
    for (const std::string& id : stored.entities) {
        finding.entities.push_back(protocol::Id::spelt(id));
    }
    const TimeSpan shown{std::max(finding.from, capture.incident->from),
                         std::min(finding.to, capture.incident->to)};
    finding.evidence.t = (shown.from + shown.to) / 2;
    if (!finding.entities.empty()) {
        finding.evidence.entity = finding.entities.front();
    }
    for (const auto& [id, peer] : trace.peers()) {
        if (peer.label == stored.peer) {
            finding.peer = id;
            finding.space = peer.frames(finding.space) != nullptr ? finding.space : peer.space;
        }
    }
    const Peer* server = serverOf(trace, finding.space);
    finding.server = server != nullptr ? server->id : 0;
    return finding;
}

} // namespace

std::vector<Finding> withRecalled(std::vector<Finding> found, const Capture& capture,
                                  const Trace& trace) {
    for (Finding& finding : found) {
        correctWithHindsight(finding, *capture.incident);
    }
    int number = 0;
    for (const CapturedFinding& stored : capture.incident->findings) {
        --number;
        const auto isSame = [&](const Finding& each) {
            return !isRecalled(each) && infoOf(each.cause).name == stored.cause &&
                   each.peerName == stored.peer;
        };
        if (std::ranges::none_of(found, isSame)) {
            found.push_back(recalled(stored, capture, trace));
            found.back().number = number;
        }
    }
    std::ranges::stable_sort(found, {},
                             [](const Finding& each) { return std::pair(each.server, each.from); });
    return found;
}

} // namespace seedscope
