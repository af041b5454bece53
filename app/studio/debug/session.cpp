#include "app/studio/debug/session.h"

#include "app/studio/debug/recalled_findings.h"
#include "netdebug/capture/open_trace.h"

#include <QDir>

namespace seedscope {

using namespace std::chrono_literals;

namespace {

/// A folder stands for the streams in it, as `seedscope export` writes them.
std::vector<std::filesystem::path> pathsOf(const QStringList& files) {
    std::vector<std::filesystem::path> paths;
    for (const QString& file : files) {
        if (!QFileInfo(file).isDir()) {
            paths.emplace_back(file.toStdString());
        }
        for (const QFileInfo& stream : QDir(file).entryInfoList({"*.jsonl"}, QDir::Files)) {
            paths.emplace_back(stream.filePath().toStdString());
        }
    }
    return paths;
}

} // namespace

DebugSession::DebugSession(QString sandbox) : demo_(std::move(sandbox), this) {
    connect(&recorder_, &RunRecorder::failed, this, &DebugSession::failed);
    connect(&demo_, &Demo::probeListening, this, [this](const PeerAddress& address) {
        if (hub_->attach(address)) {
            demoAddresses_.push_back(address);
        }
    });
    connect(&demo_, &Demo::failed, this, [this](const QString& message) {
        stopDemo();
        emit failed(message);
    });
}

DebugSession::~DebugSession() {
    recorder_.blockSignals(true);
    recorder_.end(*trace_);
}

bool DebugSession::advance() {
    hub_->deliver(*trace_, 8ms);
    trace_->refresh();
    std::erase_if(dismissed_, [this](PeerId id) {
        trace_->forget(id);
        return trace_->find(id) == nullptr;
    });
    if (idle() && recorder_.hasBegun()) {
        close(); // So that the next run has a file of its own.
    }
    if (trace_->damage() && !std::exchange(damaged_, true)) {
        emit failed(QString::fromStdString(trace_->damage()->message));
    }
    noteNewFrames();
    const bool learned = diagnose();
    return std::exchange(revision_, trace_->revision()) != trace_->revision() || learned;
}

void DebugSession::yield() {
    restUntil_ = std::chrono::steady_clock::now() + 200ms;
}

bool DebugSession::diagnose() {
    if (!grows() && std::chrono::steady_clock::now() < restUntil_) {
        return false;
    }
    // With nothing arriving, the diagnosis may have more of the frame.
    const auto deadline = std::chrono::steady_clock::now() + (ended() ? 8ms : 2ms);
    bool learned = false;
    while (!(learned && std::chrono::steady_clock::now() > deadline) && monitor_.update(*trace_)) {
        learned = true;
    }
    if (learned) {
        recallFindings();
    }
    diagnosed_ = ended() && !learned;
    return learned;
}

void DebugSession::recallFindings() {
    withRecalled_ =
        capture_ ? withRecalled(monitor_.findings(), *capture_, *trace_) : std::vector<Finding>();
}

void DebugSession::open(const QStringList& files, std::shared_ptr<const Capture> capture) {
    opener_.cancel();
    opener_.request([this, files, capture = std::move(capture)](
                        const std::stop_token& stop) -> LatestJob::Delivery {
        Result<OpenedRun> opened =
            openRun(pathsOf(files), Trace::defaultBudget, [&] { return !stop.stop_requested(); });
        if (!opened) {
            return
                [this, why = opened.error().message] { emit failed(QString::fromStdString(why)); };
        }
        return [this, source = Source{std::move(opened->trace), files, opened->store, capture}] {
            begin(source);
        };
    });
}

void DebugSession::close() {
    opener_.cancel();
    begin({});
}

Result<void> DebugSession::useRules(const QString& file) {
    SEEDSCOPE_TRY(rules, file.isEmpty() ? Rules{} : Rules::read(file.toStdString()));
    monitor_ = Monitor(std::move(rules));
    recallFindings();
    rulesFile_ = file;
    diagnosed_ = false;
    emit began();
    return {};
}

void DebugSession::goLive() {
    if (!grows()) {
        close();
    }
    recorder_.begin(*trace_);
}

void DebugSession::saveAs(const QString& file) {
    recorder_.saveAs(file, pathsOf(files_));
}

bool DebugSession::canSave() const {
    return grows() ? recorder_.status().inPlace && !trace_->peers().empty()
                   : !isCapture(files_.front().toStdString());
}

void DebugSession::begin(Source source) {
    demo_.stop();
    demoAddresses_.clear();
    hub_ = std::make_unique<PeerHub>(hub_->access());
    recorder_.end(*trace_);
    monitor_ = Monitor(monitor_.rules());
    trace_ = std::move(source.trace);
    files_ = std::move(source.files);
    store_ = std::move(source.store);
    capture_ = std::move(source.capture);
    recallFindings();
    dismissed_.clear();
    heard_.clear();
    diagnosed_ = false;
    damaged_ = false;
    emit began();
}

bool DebugSession::ended() const {
    return !trace_->peers().empty() && std::ranges::none_of(trace_->peers(), [](const auto& each) {
        return each.second.connected;
    });
}

void DebugSession::noteNewFrames() {
    std::erase_if(heard_, [this](const auto& each) { return trace_->find(each.first) == nullptr; });
    for (const auto& [id, peer] : trace_->peers()) {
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
    const Peer* server = serverOf(*trace_, space);
    const bool stopped = server == nullptr || !server->connected || isSilent(server->id);
    std::set<PeerId> awaited;
    for (const auto& [id, peer] : trace_->peers()) {
        if (stopped || (peer.connected && sentWithin(id, 600ms))) {
            awaited.insert(id);
        }
    }
    return awaited;
}

bool DebugSession::idle() const {
    return !demoRunning() && !opening() && !hub_->listening() && hub_->attachments().empty() &&
           trace_->peers().empty();
}

Result<void> DebugSession::attach(const QString& address) {
    SEEDSCOPE_TRY(parsed, PeerAddress::parse(address.toStdString()));
    if (parsed == hub_->listening()) {
        return badInput("{} is where this studio listens. Have the game dial it, or name the port "
                        "that the game's probe listens on",
                        parsed.text());
    }
    goLive();
    return hub_->attach(parsed);
}

Result<void> DebugSession::listen(const QString& address) {
    SEEDSCOPE_TRY(parsed, PeerAddress::parse(address.toStdString()));
    goLive();
    return hub_->listen(parsed);
}

void DebugSession::detach(const PeerAddress& address) {
    const auto found = hub_->attachments().find(address);
    if (found != hub_->attachments().end() && found->second.peer) {
        dismissed_.insert(*found->second.peer);
    }
    hub_->detach(address);
}

void DebugSession::dismiss(PeerId id) {
    dismissed_.insert(id);
    for (const auto& [address, attachment] : std::map(hub_->attachments())) {
        if (attachment.peer == id) {
            hub_->detach(address);
        }
    }
}

void DebugSession::startDemo() {
    goLive();
    demo_.start();
}

void DebugSession::stopDemo() {
    for (const PeerAddress& address : std::exchange(demoAddresses_, {})) {
        detach(address);
    }
    demo_.stop();
}

} // namespace seedscope
