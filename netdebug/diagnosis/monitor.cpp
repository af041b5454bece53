#include "netdebug/diagnosis/monitor.h"

#include "genlib/core/text.h"
#include "netdebug/diagnosis/examination.h"

#include <ranges>

namespace seedscope {
namespace {

struct PairKey {
    PeerId client = 0;
    std::string space;
    PeerId server = 0;

    friend auto operator<=>(const PairKey&, const PairKey&) = default;
};

struct Entry {
    Examination examination;
    double end = never; ///< The client's time at which a newer server took over.
    int edition = 0;    ///< Of the examination, in the findings.
};

/// A server's stalls matter with no client there to see them.
struct ServerWatch {
    double until = -never;
    Docket faults;
};

std::string inSpace(const std::string& space) {
    return space.empty() ? "" : " in the space " + inQuotes(space);
}

} // namespace

struct Monitor::State {
    Rules rules;
    std::map<PairKey, Entry> entries;
    std::map<std::pair<PeerId, std::string>, ServerWatch> servers;
    std::map<PeerId, std::string> whereabouts;
    PairKey lastTurn;
    std::optional<std::uint64_t> traceRevision;
    bool stale = false;

    std::map<std::tuple<PeerId, Docket::Key>, int> numbers;
    std::vector<Finding> findings;
    std::vector<std::string> notes;
    std::uint64_t revision = 0;

    void pairUp(const Trace& trace);
    void pairUp(const Trace& trace, const Peer& client, const std::string& space);
    void watch(const Peer& server, const std::string& space);
    bool step(const Trace& trace);
    void publish(const Trace& trace);
    void writeNotes(const Trace& trace, const Peer& client);
};

void Monitor::State::pairUp(const Trace& trace) {
    const auto lacks = [&](PeerId id, const std::string& space) {
        return trace.find(id) == nullptr || trace.find(id)->frames(space) == nullptr;
    };
    const std::size_t before = entries.size() + servers.size() + whereabouts.size();
    std::erase_if(entries, [&](const auto& each) {
        return lacks(each.first.client, each.first.space) ||
               lacks(each.first.server, each.first.space);
    });
    std::erase_if(servers,
                  [&](const auto& each) { return lacks(each.first.first, each.first.second); });
    whereabouts.clear();
    for (const auto& [id, peer] : trace.peers()) {
        whereabouts[id] = peer.space;
        for (const auto& [space, track] : peer.tracks) {
            if (track.frames().empty()) {
                continue;
            }
            if (peer.isServer()) {
                watch(peer, space);
            } else {
                pairUp(trace, peer, space);
            }
        }
    }
    stale = stale || before != entries.size() + servers.size() + whereabouts.size();
}

void Monitor::State::pairUp(const Trace& trace, const Peer& client, const std::string& space) {
    double end = never;
    const std::vector<const Peer*> running = ownServers(serversOf(trace, space), client, space);
    for (const Peer* server : serversOf(trace, space)) {
        if (std::ranges::count(running, server) == 0) {
            entries.erase({client.id, space, server->id});
        }
    }
    for (const Peer* server : running | std::views::reverse) {
        const double start = takeover(*server, client, space);
        const PairKey key{client.id, space, server->id};
        const bool cameTooLate =
            server != running.front() && start > client.frames(space)->lastTime();
        if (end > client.frames(space)->firstTime() && !cameTooLate && !entries.contains(key)) {
            entries.emplace(key, Entry{{server->id, space}});
        }
        if (const auto entry = entries.find(key); entry != entries.end()) {
            entry->second.end = end;
        }
        end = std::min(end, start);
    }
}

void Monitor::State::watch(const Peer& server, const std::string& space) {
    ServerWatch& watch = servers[{server.id, space}];
    const double last = server.frames(space)->lastTime();
    for (Verdict& verdict : detect::silentServer({server, space}, {watch.until, last})) {
        watch.faults.add(std::move(verdict));
        stale = true;
    }
    watch.until = last;
}

bool Monitor::State::step(const Trace& trace) {
    auto each = entries.upper_bound(lastTurn);
    for (std::size_t tried = 0; tried < entries.size(); ++tried, ++each) {
        each = each == entries.end() ? entries.begin() : each;
        auto& [key, entry] = *each;
        const Pairing pair{
            {*trace.find(key.server), key.space}, {*trace.find(key.client), key.space}, rules};
        if (entry.examination.step(pair, entry.end)) {
            lastTurn = key;
            stale = stale || std::exchange(entry.edition, entry.examination.edition()) !=
                                 entry.examination.edition();
            return true;
        }
    }
    return false;
}

void Monitor::State::publish(const Trace& trace) {
    // One fault is one finding, in whichever spaces it shows. It is placed where it is plainest.
    std::map<PeerId, Docket> dockets;
    for (const auto& [key, watch] : servers) {
        dockets[key.first].add(watch.faults, key.second, key.first);
    }
    for (const auto& [key, entry] : entries) {
        dockets[key.server].add(entry.examination.serverFaults(), key.space, key.server);
        dockets[key.client].add(entry.examination.faults(), key.space, key.server);
    }
    findings.clear();
    for (const auto& [id, docket] : dockets) {
        for (const auto& [key, fault] : docket.faults()) {
            Finding& finding = findings.emplace_back(fault.finding(*trace.find(id)));
            finding.number = numbers.try_emplace({id, key}, int(numbers.size()) + 1).first->second;
        }
    }
    std::ranges::stable_sort(findings, {},
                             [](const Finding& each) { return std::pair(each.server, each.from); });
    notes.clear();
    for (const auto& [id, peer] : trace.peers()) {
        if (!peer.isServer()) {
            writeNotes(trace, peer);
        }
    }
    ++revision;
}

void Monitor::State::writeNotes(const Trace& trace, const Peer& client) {
    for (const auto& [space, track] : client.tracks) {
        if (!track.frames().empty() && serverOf(trace, space) == nullptr) {
            notes.push_back(fmt::format("{} was not compared{}: no server sent frames{}.",
                                        client.label, inSpace(space),
                                        space.empty() ? " without a space" : " there"));
        }
    }
    for (const auto& [key, entry] : entries) {
        for (const std::string& doubt : entry.examination.doubts()) {
            if (key.client == client.id && std::ranges::count(notes, doubt) == 0) {
                notes.push_back(doubt);
            }
        }
    }
}

Monitor::Monitor(Rules rules) : state_(std::make_unique<State>(State{std::move(rules)})) {}
Monitor::Monitor(Monitor&&) noexcept = default;
Monitor& Monitor::operator=(Monitor&&) noexcept = default;
Monitor::~Monitor() = default;

bool Monitor::update(const Trace& trace) {
    if (std::exchange(state_->traceRevision, trace.revision()) != trace.revision()) {
        state_->pairUp(trace);
    }
    const bool worked = state_->step(trace);
    const bool stale = std::exchange(state_->stale, false);
    if (stale) {
        state_->publish(trace);
    }
    return worked || stale;
}

double Monitor::progress() const {
    double done = 0;
    double all = 0;
    for (const auto& [key, entry] : state_->entries) {
        done += entry.examination.progress().first;
        all += entry.examination.progress().second;
    }
    return all > 0 ? done / all : 1;
}

const std::vector<Finding>& Monitor::findings() const {
    return state_->findings;
}

const std::vector<std::string>& Monitor::notes() const {
    return state_->notes;
}

std::uint64_t Monitor::revision() const {
    return state_->revision;
}

const Rules& Monitor::rules() const {
    return state_->rules;
}

std::vector<const Comparison*> Monitor::comparisons(PeerId client) const {
    std::vector<const Comparison*> found;
    for (auto each = state_->entries.lower_bound({client});
         each != state_->entries.end() && each->first.client == client; ++each) {
        found.push_back(&each->second.examination.comparison());
    }
    return found;
}

const Comparison* Monitor::comparison(PeerId client, const std::string& space,
                                      std::optional<PeerId> server) const {
    const Comparison* found = nullptr;
    for (const Comparison* each : comparisons(client)) {
        found =
            each->space == space && server.value_or(each->server) == each->server ? each : found;
    }
    return found;
}

const Comparison* Monitor::comparison(PeerId client) const {
    const auto space = state_->whereabouts.find(client);
    return space == state_->whereabouts.end() ? nullptr : comparison(client, space->second);
}

const Alignment* Monitor::alignment(PeerId client) const {
    const Comparison* found = comparison(client);
    return found != nullptr && found->alignment ? &*found->alignment : nullptr;
}

} // namespace seedscope
