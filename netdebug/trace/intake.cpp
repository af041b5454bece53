// How a trace decides whose a line is, and whether to believe its time.
#include "netdebug/trace/trace.h"

#include "genlib/core/text.h"

#include <numeric>

namespace seedscope {

using namespace protocol;

namespace {

/// A frame that is further ahead than this waits for the next one to bear it out.
constexpr double longestStep = 10;
/// The same for the last frame of a stream, which nothing can bear out.
constexpr double longestLastStep = 86'400;
constexpr std::size_t mostWaiting = 256;
/// After this many frames in a row that are well behind, the peer has a new clock.
constexpr int mostFramesBehind = 8;
constexpr double wellBehind = 2;

/// A probe need not send `run`, but a process that starts again has a new clock.
bool isAnotherRun(const Hello& before, const Hello& now) {
    constexpr double epochWobble = 0.5;
    if (!before.run.empty() || !now.run.empty()) {
        return before.run != now.run;
    }
    return before.epoch && now.epoch && std::abs(*before.epoch - *now.epoch) > epochWobble;
}

template <class Kind>
const Kind* messageIn(const Line& line) {
    return line.message ? std::get_if<Kind>(&*line.message) : nullptr;
}

std::optional<double> frameTimeOf(const Line& line) {
    const bool isFrame = line.message && frameIn(*line.message) != nullptr;
    return isFrame ? std::optional(messageIn<Timed>(line)->t) : std::nullopt;
}

} // namespace

void Trace::write(Stream& stream, Line line) {
    const bool isHello = messageIn<Hello>(line) != nullptr;
    if (!isHello && !stream.peer) {
        return;
    }
    ++revision_;
    if (isHello) {
        close(stream);
        greet(stream, std::move(line));
        return;
    }
    if (Intake& intake = intakes_.at(*stream.peer); !intake.waiting.empty()) {
        const auto* pong = messageIn<Pong>(line);
        const std::optional<double> now = pong != nullptr ? pong->t : frameTimeOf(line);
        intake.waitingBytes += line.bytes;
        if (!now && intake.waiting.size() < mostWaiting && intake.waitingBytes < longestLine) {
            intake.waiting.push_back(std::move(line));
            return;
        }
        settle(stream, now);
    }
    admit(stream, std::move(line));
}

void Trace::greet(Stream& stream, Line line) {
    const Hello& hello = *messageIn<Hello>(line);
    Peer* earlier = nullptr;
    for (auto& [id, peer] : peers_) {
        const bool same = peer.hello.name == hello.name && peer.hello.role == hello.role;
        if (same && !peer.connected && !peer.successor && intakes_.contains(id) &&
            (earlier == nullptr || peer.hello.run == hello.run)) {
            earlier = &peer;
        }
    }
    const bool returns = earlier != nullptr && !isAnotherRun(earlier->hello, hello);
    Peer& peer = returns ? *earlier : addPeer(hello, earlier);
    peer.connected = true;
    stream.peer = peer.id;
    Intake& intake = intakes_.at(peer.id);
    if (hello.run.empty() && intake.frameTime) {
        intake.waiting.push_back(std::move(line));
    } else {
        accept(peer, std::move(line));
    }
}

Peer& Trace::addPeer(const Hello& hello, Peer* predecessor) {
    const auto first = [&](auto holds) {
        return std::ranges::find_if(peers_, [&](const auto& each) { return holds(each.second); });
    };
    const auto taken = [&](auto holds) { return first(holds) != peers_.end(); };
    const auto gone = first([&](const Peer& p) { return !p.connected && &p != predecessor; });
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
    Peer& peer = recall(nextId_++);
    peer.seat = predecessor != nullptr ? predecessor->seat : seat;
    peer.label = std::move(label);
    if (predecessor != nullptr) {
        peer.restarts = predecessor->restarts + 1;
        predecessor->successor = peer.id;
    }
    intakes_[peer.id];
    if (scribe_) {
        scribe_->introduce(peer,
                           predecessor != nullptr ? std::optional(predecessor->id) : std::nullopt);
    }
    return peer;
}

void Trace::restart(Stream& stream, Line greeting) {
    Peer& earlier = peers_.at(*stream.peer);
    close(stream);
    Peer& peer = addPeer(*messageIn<Hello>(greeting), &earlier);
    peer.connected = true;
    stream.peer = peer.id;
    accept(peer, std::move(greeting));
}

void Trace::settle(Stream& stream, std::optional<double> nextTime) {
    Intake& intake = intakes_.at(*stream.peer);
    std::vector<Line> lines = std::exchange(intake.waiting, {});
    intake.waitingBytes = 0;
    const double before = *intake.frameTime;
    Line& first = lines.front();
    const std::optional<double> leap = frameTimeOf(first);
    if (leap &&
        (nextTime ? *nextTime < std::midpoint(before, *leap) : *leap - before > longestLastStep)) {
        first.message = badInput("time leapt from {} to {} for one frame. Take 't' from a "
                                 "monotonic clock",
                                 before, *leap);
    } else if (leap) {
        intake.frameStep = *leap - before;
        intake.frameTime = leap;
    }
    if (!leap && nextTime && *nextTime < before) {
        restart(stream, std::move(first));
    } else {
        accept(peers_.at(*stream.peer), std::move(first));
    }
    for (Line& line : std::span(lines).subspan(1)) {
        admit(stream, std::move(line));
    }
}

void Trace::admit(Stream& stream, Line line) {
    Intake& intake = intakes_.at(*stream.peer);
    if (const std::optional<double> t = frameTimeOf(line)) {
        const double before = intake.frameTime.value_or(*t);
        const bool foretold = std::abs(*t - intake.messageTime) <= longestStep;
        if (!foretold && *t - before > std::max(longestStep, 4 * intake.frameStep)) {
            intake.waiting.push_back(std::move(line));
            return;
        }
        const FrameStore* frames = peers_.at(*stream.peer).frames(messageIn<Timed>(line)->space);
        const bool behind = frames != nullptr && *t < frames->lastTime() - wellBehind;
        intake.framesBehind = behind ? intake.framesBehind + 1 : 0;
        if (intake.framesBehind > mostFramesBehind) {
            restart(stream, intake.greeting);
            intakes_.at(*stream.peer).frameTime = t;
        } else {
            intake.frameStep = *t > before ? *t - before : intake.frameStep;
            intake.frameTime = std::max(before, *t);
        }
    } else if (const auto* timed = messageIn<Timed>(line)) {
        intake.messageTime = timed->t;
    }
    accept(peers_.at(*stream.peer), std::move(line));
}

} // namespace seedscope
