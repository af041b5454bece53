#pragma once

#include "app/studio/debug/demo.h"
#include "netdebug/diagnosis/monitor.h"
#include "netdebug/link/peer_hub.h"

#include <set>

namespace seedscope {

/// The connections, the demo, and what has come of them. It knows no widget.
class DebugSession : public QObject {
    Q_OBJECT

public:
    explicit DebugSession(QString sandbox);

    /// Takes in what has arrived, within a few milliseconds. False if nothing has changed.
    bool advance();

    /// Both read `[HOST:]PORT`.
    Result<void> attach(const QString& address);
    Result<void> listen(const QString& address);

    /// Stops dialling the address, and forgets the peer that was there.
    void detach(const PeerAddress& address);

    /// Forgets the peer as soon as it has gone, and stops dialling it.
    void dismiss(PeerId id);

    void stopListening() { hub_.stopListening(); }

    void startDemo();
    void stopDemo();
    [[nodiscard]] bool demoRunning() const { return demo_.running(); }

    /// Whether the peer's frames have stopped, or never began.
    [[nodiscard]] bool isSilent(PeerId id) const;

    /// The peers worth waiting for: those that are sending frames, or all once the server has
    /// stopped, since streams seldom end together and the last picture should have everyone in it.
    [[nodiscard]] std::set<PeerId> awaitedIn(const std::string& space) const;

    /// Whether nothing can arrive.
    [[nodiscard]] bool idle() const;

    [[nodiscard]] const Trace& trace() const { return trace_; }
    [[nodiscard]] const Monitor& monitor() const { return monitor_; }
    [[nodiscard]] const PeerHub& hub() const { return hub_; }

signals:
    void demoFailed(const QString& message);

private:
    struct Heard {
        double frameTime = 0;
        std::chrono::steady_clock::time_point at;
    };

    void noteNewFrames();
    [[nodiscard]] bool sentWithin(PeerId id, std::chrono::milliseconds time) const;

    Trace trace_;
    Monitor monitor_;
    PeerHub hub_;
    Demo demo_;
    std::vector<PeerAddress> demoAddresses_;
    std::set<PeerId> dismissed_;
    std::map<PeerId, Heard> heard_;
    std::uint64_t revision_ = 0;
};

} // namespace seedscope
