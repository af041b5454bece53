#pragma once

#include "netdebug/link/inbox.h"

#include <QThread>

#include <chrono>

class QTcpServer;

namespace seedscope {

/// An address that the hub keeps dialling.
struct Attachment {
    bool connected = false;
    std::optional<PeerId> peer; ///< The last that said hello there.
    std::string trouble;        ///< Why the last attempt failed.
};

/// Connects to peers over TCP, whichever end dials. Sockets are read and lines are parsed on a
/// thread of the hub's own; the thread that owns the trace collects them with `deliver`.
class PeerHub {
public:
    PeerHub();
    PeerHub(const PeerHub&) = delete;
    PeerHub& operator=(const PeerHub&) = delete;
    ~PeerHub();

    /// Dials until `detach`, and again whenever the peer goes.
    Result<void> attach(const PeerAddress& address);
    void detach(const PeerAddress& address);

    /// Takes the place of an earlier listener, unless it fails. Port 0 takes a free port.
    Result<void> listen(const PeerAddress& address);
    /// Peers that have connected stay.
    void stopListening();

    /// Writes what has arrived to the trace. What does not fit in `budget` waits for the next call.
    void deliver(Trace& trace, std::chrono::milliseconds budget);

    [[nodiscard]] const std::map<PeerAddress, Attachment>& attachments() const {
        return attachments_;
    }
    [[nodiscard]] const std::optional<PeerAddress>& listening() const { return listening_; }

    /// The last connection to the listener that was closed for what it sent, and why.
    [[nodiscard]] const std::string& lastRefusal() const { return lastRefusal_; }

private:
    void apply(Trace& trace, Arrival arrival);

    Inbox inbox_;
    QThread thread_;
    QObject* sockets_; ///< The parent of all that lives on `thread_`.
    QTcpServer* server_ = nullptr;
    std::map<PeerAddress, QObject*> diallers_;

    std::map<std::uint64_t, Trace::Stream> streams_;
    std::map<PeerAddress, Attachment> attachments_;
    std::optional<PeerAddress> listening_;
    std::string lastRefusal_;
};

} // namespace seedscope
