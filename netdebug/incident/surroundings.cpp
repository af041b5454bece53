#include "netdebug/incident/surroundings.h"

#include "genlib/core/text.h"
#include "netdebug/incident/clipper.h"

namespace seedscope {
namespace {

constexpr double secondsBefore = 60;
constexpr double secondsAfter = 15;
/// By then the motion has borne a clock out, or shown it to be wrong.
constexpr double secondsToTrustClock = 2;

template <class Test>
bool everyComparison(const Trace& trace, const Monitor& monitor, Test test) {
    return std::ranges::all_of(trace.peers(), [&](const auto& peer) {
        return std::ranges::all_of(monitor.comparisons(peer.first), test);
    });
}

} // namespace

Result<PeerId> leaderFor(const Trace& trace, TimeSpan range, const std::string& label) {
    const auto merit = [&](const Peer& peer) {
        const TimeSpan span = spanOfFrames(peer);
        return std::pair(peer.isServer(),
                         std::min(span.to, range.to) - std::max(span.from, range.from));
    };
    const Peer* best = nullptr;
    std::vector<std::string> labels;
    for (const auto& [id, peer] : trace.peers()) {
        if (!spanOfFrames(peer).empty()) {
            labels.push_back(peer.label);
            const bool fits = label.empty() || label == peer.label;
            best = fits && (best == nullptr || merit(peer) >= merit(*best)) ? &peer : best;
        }
    }
    if (labels.empty()) {
        return badInput("there is nothing to clip: no peer sent a frame");
    }
    if (best == nullptr) {
        return badInput("{}", unknownName("peer", label, labels));
    }
    return best->id;
}

Result<Monitor> diagnoseAround(const OpenedRun& run, PeerId leader, TimeSpan range) {
    const Trace* trace = run.trace.get();
    Monitor monitor;
    const auto hasBegun = [](const Comparison* pair) {
        return pair->seconds >= secondsToTrustClock;
    };
    const auto hasClock = [](const Comparison* pair) {
        return pair->aligner.clock().basis != ClockBasis::Motion;
    };
    // Clients take turns, so one that never gets there does not hold up the others for long.
    constexpr std::size_t mostStepsEach = 100;
    for (std::size_t left = mostStepsEach * trace->peers().size();
         left > 0 && monitor.update(*trace) && !everyComparison(*trace, monitor, hasBegun);) {
        --left;
    }
    std::unique_ptr<Trace> part;
    if (everyComparison(*trace, monitor, hasClock)) {
        const TimeSpan wide{range.from - secondsBefore, range.to + secondsAfter};
        SEEDSCOPE_TRY(opened,
                      openPart(run.store, Clipper(*trace, monitor, {}, leader).spansFor(wide)));
        part = std::move(opened);
        trace = part.get();
        monitor = Monitor();
    }
    while (monitor.update(*trace)) {
    }
    if (trace->damage()) {
        return tl::unexpected(*trace->damage());
    }
    return monitor;
}

} // namespace seedscope
