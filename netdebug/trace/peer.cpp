#include "netdebug/trace/peer.h"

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

} // namespace

const Track* Peer::track(const std::string& name) const {
    const auto found = tracks.find(name);
    return found == tracks.end() ? nullptr : &found->second;
}

const FrameStore* Peer::frames(const std::string& name) const {
    const Track* found = track(name);
    return found == nullptr || found->frames().empty() ? nullptr : &found->frames();
}

void Peer::note(Hello greeting) {
    for (auto& each : tracks) {
        each.second.markBreak();
    }
    hello = std::move(greeting);
    suspended = false;
    clock.clear();
}

void Peer::note(Problem problem) {
    ++problemCount;
    pushBounded(problems, std::move(problem), problemsKept);
}

void Peer::note(const ClockReading& reading) {
    pushBounded(clock, reading, clockReadingsKept);
    readings.push_back(reading);
}

void Peer::noteFrame(const std::string& inSpace) {
    space = inSpace;
    suspended = false;
}

void Peer::note(const Timed& message) {
    if (std::holds_alternative<Frame>(message.body)) {
        noteFrame(message.space);
    } else if (std::holds_alternative<Suspend>(message.body)) {
        suspended = true;
    } else if (std::holds_alternative<Resume>(message.body)) {
        suspended = false;
    }
}

} // namespace seedscope
