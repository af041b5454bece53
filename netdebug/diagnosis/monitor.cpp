#include "netdebug/diagnosis/monitor.h"

namespace seedscope {
namespace {

constexpr double progressBetweenFits = 0.5;
constexpr double errorStep = 0.1;
constexpr int errorsKept = 600;
/// Until then there may be no fit yet, and the lag would be charted as an error.
constexpr double secondsBeforeErrors = 2;

void extendErrors(const FrameStore& server, const FrameStore& client, Comparison& comparison) {
    const Alignment& alignment = *comparison.alignment;
    std::deque<ErrorSample>& errors = comparison.errors;
    const double until = std::min(server.lastTime(), shownUntil(client, alignment));
    double from = std::max(server.firstTime(), client.firstTime() + alignment.clock.seconds);
    if (errors.empty() && until - from < secondsBeforeErrors) {
        return;
    }
    from = std::max(from, until - errorsKept * errorStep);
    if (!errors.empty()) {
        from = std::max(from, errors.back().t + errorStep);
    }
    for (int step = 0; step <= errorsKept && from + step * errorStep <= until; ++step) {
        const double t = from + step * errorStep;
        const std::optional<Moment> truth = server.at(t);
        if (!truth) {
            continue;
        }
        const auto same = positionError(*truth, {client, alignment, TimeView::SameInstant, t});
        const auto aligned = positionError(*truth, {client, alignment, TimeView::LagAligned, t});
        if (same && aligned) {
            errors.push_back({t, *same, *aligned});
        }
    }
    while (errors.size() > errorsKept) {
        errors.pop_front();
    }
}

} // namespace

const Peer* serverOf(const Trace& trace, const std::string& space) {
    const Peer* server = nullptr;
    for (const auto& [id, peer] : trace.peers()) {
        if (peer.isServer() && peer.frames(space) != nullptr &&
            (server == nullptr || peer.connected || !server->connected)) {
            server = &peer;
        }
    }
    return server;
}

void Monitor::pairUp(const Trace& trace) {
    std::erase_if(entries_, [&](const auto& entry) { return trace.find(entry.first) == nullptr; });
    for (const auto& [id, client] : trace.peers()) {
        const bool playing = !client.isServer() && client.frames(client.space) != nullptr;
        const Peer* server = playing ? serverOf(trace, client.space) : nullptr;
        if (server == nullptr) {
            entries_.erase(id);
            continue;
        }
        Entry& entry = entries_[id];
        const std::pair restarts{server->restarts, client.restarts};
        if (entry.comparison.server != server->id || entry.comparison.space != client.space ||
            entry.restarts != restarts) {
            entry = {{server->id, client.space}, restarts};
        }
    }
}

bool Monitor::update(const Trace& trace) {
    pairUp(trace);
    const auto progressOf = [&](PeerId client, const Comparison& pair) {
        return trace.find(pair.server)->frames(pair.space)->lastTime() +
               trace.find(client)->frames(pair.space)->lastTime();
    };
    std::pair<const PeerId, Entry>* next = nullptr;
    for (auto& each : entries_) {
        const auto& [id, entry] = each;
        const bool due = !entry.progress ||
                         progressOf(id, entry.comparison) - *entry.progress >= progressBetweenFits;
        if (due && (next == nullptr || entry.turn < next->second.turn)) {
            next = &each;
        }
    }
    if (next == nullptr) {
        return false;
    }
    auto& [id, entry] = *next;
    Comparison& comparison = entry.comparison;
    const Peer& server = *trace.find(comparison.server);
    const Peer& client = *trace.find(id);
    entry.turn = ++turns_;
    entry.progress = progressOf(id, comparison);
    comparison.alignment = align(server, client, comparison.space, comparison.alignment);
    if (comparison.alignment) {
        extendErrors(*server.frames(comparison.space), *client.frames(comparison.space),
                     comparison);
    }
    return true;
}

const Comparison* Monitor::comparison(PeerId client) const {
    const auto found = entries_.find(client);
    return found == entries_.end() ? nullptr : &found->second.comparison;
}

const Alignment* Monitor::alignment(PeerId client) const {
    const Comparison* found = comparison(client);
    return found != nullptr && found->alignment ? &*found->alignment : nullptr;
}

} // namespace seedscope
