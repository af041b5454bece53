#pragma once

#include "netdebug/link/peer_address.h"

#include <QTcpServer>
#include <QTcpSocket>

#include <chrono>

namespace seedscope::test {

/// The game's end of a real connection on loopback.
class FakePeer : public QObject {
public:
    FakePeer() = default;
    explicit FakePeer(const PeerAddress& dialled) { dial(dialled); }

    /// Listens, and sends `greeting` to each connection.
    PeerAddress listen(const std::string& greeting, std::uint16_t port = 0);
    void dial(const PeerAddress& address);

    void send(std::string_view text);

    /// Sends each line when the peer's clock, which its `epoch` places, has run to the line's `t`.
    void play(const std::string& stream, double fromUnixTime);

    /// Answers each ping with the seconds since this call, plus `clockAhead`.
    void answerPings(double clockAhead);

    void hangUp() { socket_->disconnectFromHost(); }

    /// Sends what is left, then closes the connection and stops listening.
    void leave();

    [[nodiscard]] bool connected() const;
    [[nodiscard]] bool playing() const { return unplayed_ > 0; }
    [[nodiscard]] const QByteArray& received() const { return received_; }

private:
    void adopt(QTcpSocket* socket);

    QTcpServer server_;
    QTcpSocket* socket_ = nullptr;
    QByteArray received_;
    int unplayed_ = 0;
    std::optional<std::chrono::steady_clock::time_point> clockOrigin_;
};

std::string authLine(std::string_view token);

/// One file of a trace in the outside data, such as "ghost/p1.jsonl".
std::string traceFile(const QString& name);

} // namespace seedscope::test
