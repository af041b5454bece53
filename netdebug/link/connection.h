#pragma once

#include "netdebug/link/exchange.h"
#include "netdebug/link/gate.h"

#include <QPointer>
#include <QTcpSocket>
#include <QTimer>

namespace seedscope {

/// Admits one peer, reads its lines into the inbox, and pings it, whatever carries the lines.
/// Lives on the sockets' thread, and deletes itself once it has closed.
class Connection : public QObject {
public:
    void close(std::string reason = {});

    /// Tells the peer which spaces are wanted, if it reads its socket.
    void sendWatch();

protected:
    static constexpr qint64 bytesAtOnce = qint64{256} << 10U;

    /// Takes over a socket that a peer has dialled, or a fresh one that is to dial `dialled`.
    Connection(QTcpSocket* socket, const std::optional<PeerAddress>& dialled, Exchange& exchange,
               QObject* parent);

    virtual void send(const std::string& line) = 0;

    /// To be called once the socket is connected.
    void open();
    void receive(std::string_view bytes);

    /// Reads a last line that has no line break, and closes.
    void finish(std::string reason = {});

    /// A stranger's few bytes are read even so, or its time to show the token would run out.
    [[nodiscard]] bool mustWait() const { return !gate_.locked() && exchange_.inbox.full(); }

    [[nodiscard]] bool locked() const { return gate_.locked(); }
    [[nodiscard]] bool closed() const { return closed_; }
    [[nodiscard]] const Access& access() const { return exchange_.access; }
    [[nodiscard]] QTcpSocket* socket() const { return socket_; }

private:
    void presentToken();
    void take(Arrival::Lines lines);
    void ping();
    void post(decltype(Arrival::news) news);

    QPointer<QTcpSocket> socket_;
    Exchange& exchange_;
    std::uint64_t id_;
    PeerAddress address_;
    bool dialled_;
    bool heard_ = false;
    bool greeted_ = false;
    bool closed_ = false;
    Gate gate_;
    protocol::StreamReader reader_;
    QTimer pings_;
    std::int64_t pingCount_ = 0;
    std::map<std::int64_t, double> unanswered_;
};

} // namespace seedscope
