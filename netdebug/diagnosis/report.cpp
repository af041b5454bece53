#include "netdebug/diagnosis/report.h"

namespace seedscope {
namespace {

Report::PeerSummary summaryOf(const Peer& peer, const Monitor& monitor) {
    Report::PeerSummary summary{
        peer.label, peer.hello, 0, peer.problemCount, {peer.problems.begin(), peer.problems.end()}};
    for (const auto& [space, track] : peer.tracks) {
        summary.frames += track.frames().size();
    }
    std::array<std::vector<double>, std::size(protocol::allModes)> lags;
    for (const Comparison* comparison : monitor.comparisons(peer.id)) {
        summary.seconds += comparison->seconds;
        summary.entities += comparison->entities;
        if (!comparison->aligner.related()) {
            continue;
        }
        const ClockOffset& clock = comparison->aligner.clock();
        summary.basis = std::min(summary.basis.value_or(clock.basis), clock.basis);
        for (const protocol::Mode mode : protocol::allModes) {
            for (const LagTrack::Knot& knot : comparison->aligner.track(mode).knots()) {
                if (clock.basis != ClockBasis::Motion) {
                    lags[static_cast<std::size_t>(mode)].push_back(clock.seconds - knot.shift);
                }
            }
        }
    }
    std::ranges::transform(lags, summary.lags.begin(), [](const std::vector<double>& each) {
        return each.empty() ? std::nullopt : std::optional(median(each));
    });
    return summary;
}

} // namespace

Result<void> Report::comparedAnything() const {
    const auto any = [&](protocol::Role role, auto holds) {
        return std::ranges::any_of(
            peers, [&](const PeerSummary& peer) { return peer.hello.role == role && holds(peer); });
    };
    if (any(protocol::Role::Client, [](auto& peer) { return peer.entities > 0; })) {
        return {};
    }
    for (const protocol::Role role : {protocol::Role::Server, protocol::Role::Client}) {
        if (!any(role, [](auto& peer) { return peer.frames > 0; })) {
            return badInput("nothing was compared: no {} sent frames. Give the streams of a server "
                            "and of at least one client",
                            nameOf(role));
        }
    }
    if (any(protocol::Role::Client, [](auto& peer) { return peer.seconds > 0; })) {
        return badInput("nothing was compared: no client has an entity with an id that the server "
                        "has too, of a kind that is not ignored");
    }
    return badInput(
        "nothing was compared: no client's frames are from the same space and time as "
        "the server's. Check that they are of one run, with 't' and 'epoch' in seconds");
}

Report diagnose(const Trace& trace, const Rules& rules) {
    Monitor monitor(rules);
    while (monitor.update(trace)) {
    }
    Report report{.notes = monitor.notes()};
    for (const auto& [id, peer] : trace.peers()) {
        const Report::PeerSummary& summary = report.peers.emplace_back(summaryOf(peer, monitor));
        if (!peer.isServer() && summary.seconds == 0 && !monitor.comparisons(id).empty()) {
            report.notes.push_back(
                peer.label +
                " was not compared: none of its frames is from a time that the server's cover.");
        }
    }
    for (const Finding& finding : monitor.findings()) {
        (rules.accepts(finding) ? report.accepted : report.findings).push_back(finding);
    }
    for (const Rules::Accepted& rule : rules.accepted) {
        if (std::ranges::none_of(report.accepted, [&](auto& each) { return rule.covers(each); })) {
            report.notes.push_back(
                fmt::format("The rule on line {}, which accepts {}, matched nothing.", rule.line,
                            infoOf(rule.cause).name));
        }
    }
    return report;
}

std::vector<Change> changesBetween(const Report& before, const Report& after) {
    std::vector<Change> changes;
    changes.reserve(before.findings.size() + after.findings.size());
    for (const Finding& finding : before.findings) {
        changes.push_back({finding});
    }
    // Ids, and often names, differ from one run to the next, so a match may rest on kinds alone.
    std::vector<Finding> unmatched = after.findings;
    for (const auto& [byPeer, byKinds] : {std::pair{true, true}, {false, true}, {true, false}}) {
        for (Change& change : changes) {
            const auto same = std::ranges::find_if(
                unmatched, [&, peer = byPeer, kinds = byKinds](const Finding& each) {
                    return each.cause == change.before->cause &&
                           (!peer || each.peerName == change.before->peerName) &&
                           (!kinds || each.kinds == change.before->kinds);
                });
            if (!change.after && same != unmatched.end()) {
                change.after = std::move(*same);
                unmatched.erase(same);
            }
        }
    }
    for (Finding& finding : unmatched) {
        changes.push_back({std::nullopt, std::move(finding)});
    }
    return changes;
}

} // namespace seedscope
