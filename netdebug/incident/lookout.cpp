#include "netdebug/incident/lookout.h"

#include "netdebug/incident/clipper.h"

#include <ranges>

namespace seedscope {

using namespace std::chrono_literals;

namespace {

/// How much triggers that follow each other may add to one capture, in seconds.
constexpr double longestExtension = 30;
/// Clients show the past, and the diagnosis names a fault a little after that.
constexpr double catchingUp = 2;
/// For a game that has stopped sending, or a client that nothing places.
constexpr auto patience = 10s;
constexpr std::size_t mostUnplaced = 100'000;
constexpr std::size_t mostPending = 2000;

/// A mark need not name the space that its peer is in.
std::string spaceAt(const Peer& peer, const std::string& named, double t) {
    if (peer.frames(named) != nullptr) {
        return named;
    }
    std::pair<double, std::string> latest{-never, peer.space};
    for (const auto& [space, track] : peer.tracks) {
        if (const std::size_t count = track.frames().countUntil(t); count > 0) {
            latest = std::max(latest, {track.frames().timeOf(count - 1), space});
        }
    }
    return latest.second;
}

/// The client's server at a time of its own, and that time by the server's clock.
std::optional<std::pair<PeerId, double>> onServer(const Peer& client, const Trigger& trigger,
                                                  const Trace& trace, const Monitor& monitor) {
    std::optional<std::pair<PeerId, double>> best;
    double least = never;
    for (const Peer* server : serversOf(trace, trigger.space)) {
        const Comparison* pair = monitor.comparison(client.id, trigger.space, server->id);
        std::optional<ClockOffset> clock = offsetBetween(*server, client);
        if (pair != nullptr && pair->aligner.related()) {
            clock = pair->aligner.alignmentAt(trigger.t + pair->aligner.clock().seconds).clock;
        } else if (pair != nullptr || monitor.comparison(client.id, trigger.space) != nullptr) {
            continue; // Its `epoch` may yet turn out to be wrong, or it played elsewhere.
        }
        const TimeSpan ran = spanOfFrames(*server);
        const double t = clock ? trigger.t + clock->seconds : never;
        if (const double outside = std::max({ran.from - t, t - ran.to, 0.0}); outside < least) {
            least = outside;
            best = {server->id, t};
        }
    }
    return best;
}

/// A live finding may be withdrawn, or better explained, as more of the run is seen.
void revise(Occasion& occasion, const Monitor& monitor) {
    occasion.count -= std::erase_if(occasion.triggers, [&](const Trigger& trigger) {
        return trigger.kind == Trigger::Kind::Finding &&
               std::ranges::count(monitor.findings(), trigger.finding, &Finding::number) == 0;
    });
    for (Trigger& trigger : occasion.triggers) {
        const auto finding =
            std::ranges::find(monitor.findings(), trigger.finding, &Finding::number);
        if (finding != monitor.findings().end()) {
            trigger.text = finding->summary;
        }
    }
}

} // namespace

void Lookout::findMarks(const Peer& peer, Clock::time_point now) {
    for (const auto& [space, track] : peer.tracks) {
        Seen& seen = seen_[{peer.id, space}];
        std::vector<const Landmark*> fresh;
        for (const Landmark& landmark : track.landmarks()) {
            if (landmark.passage >= seen.passage &&
                std::holds_alternative<protocol::Mark>(landmark.message->body) &&
                !seen.marks.contains(landmark.message)) {
                fresh.push_back(&landmark);
            }
        }
        for (const Landmark* landmark : fresh) {
            if (landmark->passage > seen.passage) {
                seen = {landmark->passage};
            }
            if (landmark->passage == seen.passage) {
                seen.marks.insert(landmark->message);
            }
            if (unplaced_.size() >= mostUnplaced) {
                ++missed_;
                continue;
            }
            const Event whole = track.whole(*landmark);
            const auto& mark = std::get<protocol::Mark>(whole->body);
            constexpr std::size_t longestText = 4000;
            const auto& brief = std::get<protocol::Mark>(landmark->message->body);
            unplaced_.push_back(
                {{Trigger::Kind::Mark, peer.id, space, landmark->t,
                  mark.text.size() <= longestText ? mark.text : brief.text, mark.position},
                 now});
        }
    }
}

void Lookout::findFindings(const Trace& trace, const Monitor& monitor, Clock::time_point now) {
    for (const Finding& finding : monitor.findings()) {
        const Peer* server = trace.find(finding.server);
        if (server == nullptr || monitor.rules().accepts(finding) ||
            !findingsSeen_.insert(finding.number).second) {
            continue;
        }
        // The cause shows in how a fault began, so that is kept even if it is plainer much later.
        const double onset = std::max(finding.from, spanOfFrames(*server).from);
        const double t = std::clamp(finding.evidence.t, onset, onset + longestExtension);
        add({Trigger::Kind::Finding,
             finding.peer,
             finding.space,
             t,
             finding.summary,
             {},
             finding.number},
            finding.server, onset, now);
    }
}

bool Lookout::place(Trigger trigger, const Trace& trace, const Monitor& monitor, bool mustGuess,
                    Clock::time_point now) {
    const Peer* peer = trace.find(trigger.peer);
    const TimeSpan own = peer != nullptr ? spanOfFrames(*peer) : TimeSpan{};
    if (own.empty() || (trigger.t > own.to && !mustGuess && peer->connected)) {
        missed_ += mustGuess ? 1 : 0;
        return mustGuess;
    }
    trigger.t = std::clamp(trigger.t, own.from, own.to);
    trigger.space = spaceAt(*peer, trigger.space, trigger.t);
    auto placed = peer->isServer() ? std::pair(peer->id, trigger.t)
                                   : onServer(*peer, trigger, trace, monitor);
    if (!placed && !mustGuess) {
        return false;
    }
    if (const Peer* server = placed ? nullptr : serverOf(trace, trigger.space)) {
        const std::optional<ClockOffset> clock = offsetBetween(*server, *peer);
        placed = {server->id,
                  trigger.t + (clock ? clock->seconds : spanOfFrames(*server).to - own.to)};
    }
    const auto [leader, t] = placed.value_or(std::pair(peer->id, trigger.t));
    trigger.t = t;
    add(std::move(trigger), leader, t, now);
    return true;
}

void Lookout::add(Trigger trigger, PeerId leader, double onset, Clock::time_point now) {
    const TimeSpan range{onset - options_.before, trigger.t + options_.after};
    const auto canShare = [&](const Pending& pending) {
        const Occasion& other = pending.occasion;
        TimeSpan both = other.range;
        both.include(range);
        // Close together: the later one comes within the seconds that are kept after the earlier.
        const bool isClose =
            onset <= other.range.to && other.range.from + options_.before <= range.to;
        return other.leader == leader && isClose &&
               both.to - both.from <= options_.before + options_.after + longestExtension;
    };
    auto pending = std::ranges::find_if(pending_, canShare);
    if (pending == pending_.end()) {
        if (pending_.size() >= mostPending) {
            ++missed_;
            return;
        }
        pending = pending_.insert(pending, {{leader}, now});
    }
    Occasion& occasion = pending->occasion;
    // Marks that repeat one moment for ever must not put the capture off.
    pending->since = range.to > occasion.range.to ? now : pending->since;
    occasion.range.include(range);
    ++occasion.count;
    if (occasion.triggers.size() < Occasion::mostTriggers) {
        const auto later = std::ranges::upper_bound(occasion.triggers, trigger.t, {}, &Trigger::t);
        occasion.triggers.insert(later, std::move(trigger));
    }
}

bool Lookout::isComplete(const Pending& pending, const Trace& trace, Clock::time_point now) const {
    const Peer* leader = trace.find(pending.occasion.leader);
    const bool allLeft = std::ranges::none_of(std::views::values(trace.peers()), &Peer::connected);
    return leader == nullptr || allLeft ||
           spanOfFrames(*leader).to >= pending.occasion.range.to + catchingUp ||
           now - pending.since >= std::chrono::duration<double>(options_.after) + patience;
}

std::vector<Occasion> Lookout::due(const Trace& trace, const Monitor& monitor, bool last,
                                   Clock::time_point now) {
    std::erase_if(seen_, [&](const auto& each) { return trace.find(each.first.first) == nullptr; });
    for (const Peer& peer : std::views::values(trace.peers())) {
        if (options_.marks) {
            findMarks(peer, now);
        }
    }
    std::erase_if(unplaced_, [&](const Unplaced& each) {
        return place(each.trigger, trace, monitor, last || now - each.since >= patience, now);
    });
    if (options_.findings) {
        findFindings(trace, monitor, now);
    }
    std::vector<Occasion> complete;
    std::erase_if(pending_, [&](const Pending& pending) {
        if (!last && !isComplete(pending, trace, now)) {
            return false;
        }
        Occasion occasion = pending.occasion;
        revise(occasion, monitor);
        if (!occasion.triggers.empty() && trace.find(occasion.leader) != nullptr) {
            complete.push_back(std::move(occasion));
        }
        return true;
    });
    std::ranges::stable_sort(complete, {}, [](const Occasion& each) {
        return std::pair(each.leader, each.triggers.front().t);
    });
    return complete;
}

} // namespace seedscope
