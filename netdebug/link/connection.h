#pragma once

#include "netdebug/link/inbox.h"

#include <QTcpSocket>
#include <QTimer>

namespace seedscope {

/// Reads one socket into the inbox, and pings its peer. Lives on the sockets' thread, and deletes
/// itself once the socket has closed or has failed to connect.
class Connection : public QObject {
public:
    /// Takes over a socket that a peer has dialled.
    Connection(QTcpSocket* socket, Inbox& inbox, QObject* parent);

    /// Dials the address.
    Connection(const PeerAddress& address, Inbox& inbox, QObject* parent);

    void close(std::string reason = {});

private:
    void watchSocket();
    void open();
    void readSome();
    void take(Arrival::Lines lines);
    void finish();
    void ping();
    void post(decltype(Arrival::news) news);

    QTcpSocket* socket_;
    Inbox& inbox_;
    std::uint64_t id_;
    PeerAddress address_;
    bool dialled_;
    bool opened_ = false;
    bool closed_ = false;
    protocol::StreamReader reader_;
    QTimer resume_;
    QTimer deadline_;
    QTimer pings_;
    std::int64_t pingCount_ = 0;
    std::map<std::int64_t, double> unanswered_;
};

} // namespace seedscope
