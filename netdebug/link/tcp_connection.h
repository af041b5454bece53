#pragma once

#include "netdebug/link/connection.h"

namespace seedscope {

class TcpConnection final : public Connection {
public:
    /// Takes over a socket that a peer has dialled.
    TcpConnection(QTcpSocket* accepted, Exchange& exchange, QObject* parent);

    /// Dials the address.
    TcpConnection(const PeerAddress& address, Exchange& exchange, QObject* parent);

private:
    void send(const std::string& line) override;
    void start();
    void readSome();

    QTimer resume_;
    QTimer deadline_;
};

} // namespace seedscope
