#include "netdebug/trace/trace.h"

#include "genlib/core/text.h"

namespace seedscope {

using namespace protocol;

namespace {

std::size_t bytesOfTracks(const Peer& peer) {
    std::size_t bytes = 0;
    for (const auto& each : peer.tracks) {
        bytes += each.second.bytes();
    }
    return bytes;
}

} // namespace

Trace::Trace(std::size_t budget)
    : pager_(std::make_shared<Pager>(Pager{PageCache(budget)})), budget_(budget) {}

const Peer* Trace::find(PeerId id) const {
    const auto found = peers_.find(id);
    return found == peers_.end() ? nullptr : &found->second;
}

void Trace::keepOn(std::shared_ptr<Shelf> shelf, std::shared_ptr<Scribe> scribe) {
    pager_->shelf = std::move(shelf);
    scribe_ = std::move(scribe);
}

Peer& Trace::recall(PeerId id) {
    Peer& peer = peers_[id];
    peer.id = id;
    ++revision_;
    return peer;
}

Track& Trace::trackOf(Peer& peer, const std::string& space) {
    const auto found = peer.tracks.find(space);
    return found != peer.tracks.end()
               ? found->second
               : peer.tracks.try_emplace(space, Home{pager_, peer.id, space}).first->second;
}

template <class Change>
void Trace::changeTracks(Peer& peer, Change change) {
    bytes_ -= std::min(bytes_, bytesOfTracks(peer));
    for (auto& each : peer.tracks) {
        change(each.second);
    }
    bytes_ += bytesOfTracks(peer);
}

void Trace::write(const Stream& stream, const ClockReading& reading) {
    if (!stream.peer) {
        return;
    }
    Peer& peer = peers_.at(*stream.peer);
    passageFor(peer, sizeof(reading));
    peer.note(reading);
    if (scribe_) {
        scribe_->keep(peer.id, reading);
    }
}

void Trace::close(Stream& stream) {
    if (!stream.peer) {
        return;
    }
    while (!intakes_.at(*stream.peer).waiting.empty()) {
        settle(stream, std::nullopt);
    }
    Peer& peer = peers_.at(*std::exchange(stream.peer, std::nullopt));
    peer.connected = false;
    if (scribe_) {
        scribe_->leave(peer.id);
        changeTracks(peer, std::mem_fn(&Track::closePages));
    }
    ++revision_;
}

void Trace::closeAll() {
    for (const auto& [id, peer] : peers_) {
        Stream stream{peer.connected ? std::optional(id) : std::nullopt};
        close(stream);
    }
}

void Trace::forget(PeerId id) {
    const auto found = peers_.find(id);
    if (found != peers_.end() && !found->second.connected) {
        bytes_ -= std::min(bytes_, bytesOfTracks(found->second));
        peers_.erase(found);
        intakes_.erase(id);
        ++revision_;
    }
}

void Trace::accept(Peer& peer, Line line) {
    const PassageId passage = passageFor(peer, line.bytes);
    ++peer.lines;
    if (Result<void> outcome = append(peer, line, passage); !outcome) {
        Problem problem{line.number, std::move(outcome.error().message)};
        if (scribe_) {
            scribe_->keep(peer.id, problem);
        }
        peer.note(std::move(problem));
    } else if (scribe_ && frameIn(*line.message) == nullptr) {
        scribe_->keep(peer.id, line);
    }
    if (line.message && std::holds_alternative<Hello>(*line.message)) {
        intakes_.at(peer.id).greeting = std::move(line);
    }
    pager_->shelf ? refresh() : keepWithinBudget();
}

Result<void> Trace::append(Peer& peer, const Line& line, PassageId passage) {
    if (!line.message) {
        return tl::unexpected(line.message.error());
    }
    if (const auto* hello = std::get_if<Hello>(&*line.message)) {
        peer.note(*hello);
    }
    peer.unknownLines += std::holds_alternative<Unknown>(*line.message) ? 1 : 0;
    const auto* message = std::get_if<Timed>(&*line.message);
    if (message == nullptr) {
        return {};
    }
    if (peer.tracks.size() == Peer::mostSpaces && !peer.tracks.contains(message->space)) {
        return badInput("the space {} is past the limit of {} spaces", inQuotes(message->space),
                        Peer::mostSpaces);
    }
    Track& track = trackOf(peer, message->space);
    const bool isFrame = std::holds_alternative<Frame>(message->body);
    if (isFrame && !peer.isServer() && peer.space != message->space) {
        track.markBreak();
    }
    const StoredFrame before = track.frames().newest();
    bytes_ -= track.bytes();
    Result<void> outcome = track.append(*message, passage);
    bytes_ += track.bytes();
    if (outcome) {
        peer.note(*message);
        if (isFrame && scribe_) {
            scribe_->keep(peer.id, line, before, track.frames().newest());
        }
    }
    return outcome;
}

PassageId Trace::passageFor(Peer& peer, std::size_t bytes) {
    constexpr std::size_t longestPassage = std::size_t{4} << 20U;
    Intake& intake = intakes_.at(peer.id);
    const PassageId earlier = intake.passage;
    if (scribe_) {
        intake.passage = scribe_->passageFor(peer.id);
    } else if (intake.passages.empty() ||
               intake.passageBytes > std::min(longestPassage, budget_ / 32)) {
        intake.passage = intake.passages.emplace_back(++lastPassage_);
        intake.passageBytes = 0;
    }
    intake.passageBytes += bytes;
    if (intake.passage != earlier) {
        changeTracks(peer, std::mem_fn(&Track::closePages));
    }
    return intake.passage;
}

void Trace::refresh() {
    if (!scribe_) {
        return;
    }
    for (const Scribe::Drop& gone : scribe_->takeDrops()) {
        if (const auto peer = peers_.find(gone.peer); peer != peers_.end()) {
            drop(peer->second, gone.through);
        }
    }
}

void Trace::drop(Peer& peer, PassageId through) {
    changeTracks(peer, [&](Track& track) { peer.dropped.include(track.drop(through)); });
    while (!peer.readings.empty() && peer.readings.front().t < peer.dropped.to) {
        peer.readings.pop_front();
    }
    ++revision_;
}

void Trace::keepWithinBudget() {
    while (bytes_ > budget_) {
        Peer& largest = std::ranges::max_element(peers_, {}, [](const auto& each) {
                            return bytesOfTracks(each.second);
                        })->second;
        std::deque<PassageId>& passages = intakes_.at(largest.id).passages;
        if (passages.empty()) {
            changeTracks(largest, std::mem_fn(&Track::forgetHeld));
        } else {
            drop(largest, passages.front());
            passages.pop_front();
        }
    }
}

} // namespace seedscope
