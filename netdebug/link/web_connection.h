#pragma once

#include "netdebug/link/connection.h"

class QWebSocket;

namespace seedscope {

/// A peer that has dialled the WebSocket port. Each of its messages holds whole lines.
class WebConnection final : public Connection {
public:
    WebConnection(QTcpSocket* accepted, Exchange& exchange, QObject* parent);

private:
    void send(const std::string& line) override;
    void adopt(QWebSocket* web);
    void receiveMessage(QByteArray message);
    void regulate();
    [[nodiscard]] qint64 longestMessage() const;
    [[nodiscard]] std::string whyClosed() const;

    QWebSocket* web_ = nullptr; ///< Once the handshake is done.
    std::string refusal_;
    QTimer resume_;
};

} // namespace seedscope
