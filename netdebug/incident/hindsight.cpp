#include "netdebug/incident/hindsight.h"

#include "genlib/core/text.h"

namespace seedscope {

Cause causeOf(const CapturedFinding& stored) {
    const auto cause = findNamed(allCauses(), &CauseInfo::name, stored.cause, "cause");
    return cause ? (*cause)->cause : Cause::Unexplained;
}

bool correctWithHindsight(Finding& finding, const Incident& incident) {
    const CapturedFinding* earlier = nullptr;
    for (const CapturedFinding& stored : incident.findings) {
        if (stored.peer != finding.peerName) {
            continue;
        }
        if (causeOf(stored) == finding.cause) {
            return false;
        }
        const auto isAmong = [&](const protocol::Id& id) {
            return std::ranges::count(stored.entities, id.text()) > 0;
        };
        if (stored.from < incident.from && std::ranges::any_of(finding.entities, isAmong)) {
            earlier = &stored;
        }
    }
    if (earlier == nullptr) {
        return false;
    }
    // These two measure the same distance.
    if (finding.cause != Cause::Offset || causeOf(*earlier) != Cause::LostUpdate) {
        finding.value.reset();
    }
    finding.cause = causeOf(*earlier);
    finding.from = earlier->from;
    finding.summary = earlier->summary;
    return true;
}

} // namespace seedscope
