#pragma once

#include "netdebug/link/exchange.h"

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

/// Connects to peers over TCP, whichever end dials, and takes their calls over WebSocket. Sockets
/// are read and lines are parsed on a thread of the hub's own; the thread that owns the trace
/// collects them with `deliver`.
class PeerHub {
public:
    explicit PeerHub(Access access = {});
    PeerHub(const PeerHub&) = delete;
    PeerHub& operator=(const PeerHub&) = delete;
    ~PeerHub();

    /// Holds for connections made from now on. Fails if the listener would be left unguarded.
    Result<void> setAccess(Access access);
    [[nodiscard]] const Access& access() const { return access_; }

    /// Dials until `detach`, and again whenever the peer goes.
    Result<void> attach(const PeerAddress& address);
    void detach(const PeerAddress& address);

    /// Takes the place of an earlier listener, unless it fails. Port 0 takes a free port.
    /// WebSocket is on the next port; TCP listens even if that one cannot be had.
    Result<void> listen(const PeerAddress& address);
    /// Peers that have connected stay.
    void stopListening();

    /// Asks every peer that offers `pong`, now or later, for only these spaces.
    void watch(const std::vector<std::string>& spaces);

    /// Writes what has arrived to the trace. What does not fit in `budget` waits for the next call.
    void deliver(Trace& trace, std::chrono::milliseconds budget);

    [[nodiscard]] const std::map<PeerAddress, Attachment>& attachments() const {
        return attachments_;
    }
    [[nodiscard]] const std::optional<PeerAddress>& listening() const { return listening_; }
    [[nodiscard]] const std::optional<PeerAddress>& webListening() const { return webListening_; }

    /// Why TCP listens and WebSocket does not, or nothing.
    [[nodiscard]] const std::string& webTrouble() const { return webTrouble_; }

    /// The last connection to the listener that was closed for what it sent, and why.
    [[nodiscard]] const std::string& lastRefusal() const { return lastRefusal_; }

private:
    template <class Kind>
    PeerAddress serve(std::unique_ptr<QTcpServer> server);
    void apply(Trace& trace, Arrival arrival);

    Inbox inbox_;
    Access access_;
    Exchange exchange_;
    QThread thread_;
    QObject* sockets_; ///< The parent of all that lives on `thread_`.
    std::vector<QTcpServer*> servers_;
    std::map<PeerAddress, QObject*> diallers_;

    std::map<std::uint64_t, Trace::Stream> streams_;
    std::map<PeerAddress, Attachment> attachments_;
    std::optional<PeerAddress> listening_;
    std::optional<PeerAddress> webListening_;
    std::string webTrouble_;
    std::string lastRefusal_;
};

} // namespace seedscope
