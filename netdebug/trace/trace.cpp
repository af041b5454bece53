#include "netdebug/trace/trace.h"

#include "genlib/core/text.h"

namespace seedscope {

using namespace protocol;

namespace {

constexpr std::size_t clockReadingsKept = 40;

template <class T>
void pushBounded(std::deque<T>& items, T item, std::size_t most) {
    items.push_back(std::move(item));
    if (items.size() > most) {
        items.pop_front();
    }
}

/// A probe need not send `run`, but a process that starts again has a new clock.
bool isAnotherRun(const Hello& before, const Hello& now) {
    constexpr double epochWobble = 0.5;
    if (!before.run.empty() || !now.run.empty()) {
        return before.run != now.run;
    }
    return before.epoch && now.epoch && std::abs(*before.epoch - *now.epoch) > epochWobble;
}

} // namespace

const Track* Peer::track(const std::string& name) const {
    const auto found = tracks.find(name);
    return found == tracks.end() ? nullptr : &found->second;
}

const FrameStore* Peer::frames(const std::string& name) const {
    const Track* found = track(name);
    return found == nullptr || found->frames().empty() ? nullptr : &found->frames();
}

const Peer* Trace::find(PeerId id) const {
    const auto found = peers_.find(id);
    return found == peers_.end() ? nullptr : &found->second;
}

void Trace::write(Stream& stream, Line line) {
    auto* hello = line.message ? std::get_if<Hello>(&*line.message) : nullptr;
    if (hello == nullptr && !stream.peer) {
        return;
    }
    ++revision_;
    Result<void> outcome;
    if (!line.message) {
        outcome = tl::unexpected(std::move(line.message.error()));
    } else if (hello != nullptr) {
        close(stream);
        stream = {greet(std::move(*hello)).id, true};
    } else if (auto* timed = std::get_if<Timed>(&*line.message)) {
        outcome = append(stream, std::move(*timed), line.bytes);
    }
    Peer& peer = peers_.at(*stream.peer);
    ++peer.lines;
    if (!outcome) {
        ++peer.problemCount;
        pushBounded(peer.problems, {line.number, std::move(outcome.error().message)},
                    Peer::problemsKept);
    }
}

void Trace::write(const Stream& stream, const ClockReading& reading) {
    if (stream.peer) {
        pushBounded(peers_.at(*stream.peer).clock, reading, clockReadingsKept);
    }
}

void Trace::close(Stream& stream) {
    if (const auto id = std::exchange(stream.peer, std::nullopt)) {
        peers_.at(*id).connected = false;
        ++revision_;
    }
}

void Trace::forget(PeerId id) {
    const auto found = peers_.find(id);
    if (found != peers_.end() && !found->second.connected) {
        dropTracks(found->second);
        peers_.erase(found);
        ++revision_;
    }
}

Peer& Trace::greet(Hello hello) {
    Peer* returning = nullptr;
    for (auto& [id, peer] : peers_) {
        const bool same = peer.hello.name == hello.name && peer.hello.role == hello.role;
        if (same && !peer.connected && (returning == nullptr || peer.hello.run == hello.run)) {
            returning = &peer;
        }
    }
    if (returning != nullptr && isAnotherRun(returning->hello, hello)) {
        restart(*returning);
    }
    Peer& peer = returning != nullptr ? *returning : addPeer(hello);
    for (auto& [space, track] : peer.tracks) {
        track.markBreak();
    }
    peer.hello = std::move(hello);
    peer.connected = true;
    peer.suspended = false;
    peer.clock.clear();
    return peer;
}

Peer& Trace::addPeer(const Hello& hello) {
    const auto first = [&](auto holds) {
        return std::ranges::find_if(peers_, [&](const auto& each) { return holds(each.second); });
    };
    const auto taken = [&](auto holds) { return first(holds) != peers_.end(); };
    const auto gone = first([](const Peer& peer) { return !peer.connected; });
    if (peers_.size() >= mostPeers && gone != peers_.end()) {
        forget(gone->first);
    }
    int seat = 0;
    while (taken([&](const Peer& p) { return p.hello.role == hello.role && p.seat == seat; })) {
        ++seat;
    }
    const std::string name = trimmed(hello.name).empty() ? nameOf(hello.role) : hello.name;
    std::string label = name;
    for (int number = 2; taken([&](const Peer& peer) { return peer.label == label; }); ++number) {
        label = fmt::format("{} ({})", name, number);
    }
    Peer& peer = peers_[nextId_];
    peer.id = nextId_++;
    peer.seat = seat;
    peer.label = std::move(label);
    return peer;
}

void Trace::restart(Peer& peer) {
    dropTracks(peer);
    ++peer.restarts;
}

void Trace::dropTracks(Peer& peer) {
    for (const auto& [space, track] : peer.tracks) {
        bytes_ -= track.bytes();
    }
    peer.tracks.clear();
}

Result<void> Trace::append(Stream& stream, Timed message, std::size_t bytes) {
    Peer& peer = peers_.at(*stream.peer);
    if (std::exchange(stream.justGreeted, false)) {
        const FrameStore* earlier = peer.frames(peer.space);
        if (peer.hello.run.empty() && earlier != nullptr && message.t < earlier->lastTime()) {
            restart(peer);
        }
    }
    if (peer.tracks.size() == Peer::mostSpaces && !peer.tracks.contains(message.space)) {
        return badInput("the space {} is past the limit of {} spaces", inQuotes(message.space),
                        Peer::mostSpaces);
    }
    Track& track = peer.tracks[message.space];
    if (std::holds_alternative<Frame>(message.body)) {
        if (!peer.isServer() && peer.space != message.space) {
            track.markBreak();
        }
        peer.space = message.space;
        peer.suspended = false;
    } else if (std::holds_alternative<Suspend>(message.body)) {
        peer.suspended = true;
    } else if (std::holds_alternative<Resume>(message.body)) {
        peer.suspended = false;
    }
    bytes_ -= track.bytes();
    Result<void> outcome = track.append(std::move(message), bytes);
    bytes_ += track.bytes();
    keepWithinBudget();
    return outcome;
}

void Trace::keepWithinBudget() {
    while (bytes_ > budget_) {
        Track* largest = nullptr;
        for (auto& [id, peer] : peers_) {
            for (auto& [space, track] : peer.tracks) {
                if (largest == nullptr || track.bytes() > largest->bytes()) {
                    largest = &track;
                }
            }
        }
        bytes_ -= largest->bytes();
        largest->dropOldest();
        bytes_ += largest->bytes();
    }
}

} // namespace seedscope
