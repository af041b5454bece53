#include "app/studio/debug/session.h"

namespace seedscope {

using namespace std::chrono_literals;

DebugSession::DebugSession(QString sandbox) : demo_(std::move(sandbox), this) {
    connect(&demo_, &Demo::probeListening, this, [this](const PeerAddress& address) {
        if (hub_.attach(address)) {
            demoAddresses_.push_back(address);
        }
    });
    connect(&demo_, &Demo::failed, this, [this](const QString& message) {
        stopDemo();
        emit demoFailed(message);
    });
}

bool DebugSession::advance() {
    hub_.deliver(trace_, 8ms);
    std::erase_if(dismissed_, [this](PeerId id) {
        trace_.forget(id);
        return trace_.find(id) == nullptr;
    });
    noteNewFrames();
    const bool refitted = monitor_.update(trace_);
    return std::exchange(revision_, trace_.revision()) != trace_.revision() || refitted;
}

void DebugSession::noteNewFrames() {
    std::erase_if(heard_, [this](const auto& each) { return trace_.find(each.first) == nullptr; });
    for (const auto& [id, peer] : trace_.peers()) {
        const FrameStore* frames = peer.frames(peer.space);
        if (frames != nullptr &&
            (!heard_.contains(id) || heard_[id].frameTime != frames->lastTime())) {
            heard_[id] = {frames->lastTime(), std::chrono::steady_clock::now()};
        }
    }
}

bool DebugSession::sentWithin(PeerId id, std::chrono::milliseconds time) const {
    return heard_.contains(id) && std::chrono::steady_clock::now() - heard_.at(id).at < time;
}

bool DebugSession::isSilent(PeerId id) const {
    return !sentWithin(id, 2s);
}

std::set<PeerId> DebugSession::awaitedIn(const std::string& space) const {
    const Peer* server = serverOf(trace_, space);
    const bool stopped = server == nullptr || !server->connected || isSilent(server->id);
    std::set<PeerId> awaited;
    for (const auto& [id, peer] : trace_.peers()) {
        if (stopped || (peer.connected && sentWithin(id, 600ms))) {
            awaited.insert(id);
        }
    }
    return awaited;
}

bool DebugSession::idle() const {
    return !demoRunning() && !hub_.listening() && hub_.attachments().empty() &&
           trace_.peers().empty();
}

Result<void> DebugSession::attach(const QString& address) {
    SEEDSCOPE_TRY(parsed, PeerAddress::parse(address.toStdString()));
    if (parsed == hub_.listening()) {
        return badInput("{} is where this studio listens. Have the game dial it, or name the port "
                        "that the game's probe listens on",
                        parsed.text());
    }
    return hub_.attach(parsed);
}

Result<void> DebugSession::listen(const QString& address) {
    SEEDSCOPE_TRY(parsed, PeerAddress::parse(address.toStdString()));
    return hub_.listen(parsed);
}

void DebugSession::detach(const PeerAddress& address) {
    const auto found = hub_.attachments().find(address);
    if (found != hub_.attachments().end() && found->second.peer) {
        dismissed_.insert(*found->second.peer);
    }
    hub_.detach(address);
}

void DebugSession::dismiss(PeerId id) {
    dismissed_.insert(id);
    for (const auto& [address, attachment] : std::map(hub_.attachments())) {
        if (attachment.peer == id) {
            hub_.detach(address);
        }
    }
}

void DebugSession::startDemo() {
    demo_.start();
}

void DebugSession::stopDemo() {
    for (const PeerAddress& address : std::exchange(demoAddresses_, {})) {
        detach(address);
    }
    demo_.stop();
}

} // namespace seedscope
