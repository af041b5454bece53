#include "netdebug/link/web_connection.h"

#include <QWebSocket>
#include <QWebSocketCorsAuthenticator>
#include <QWebSocketServer>

namespace seedscope {

using namespace std::chrono_literals;

WebConnection::WebConnection(QTcpSocket* accepted, Exchange& exchange, QObject* parent)
    : Connection(accepted, std::nullopt, exchange, parent) {
    // A server of its own, as Qt does not say which socket a handshake belongs to.
    auto* handshake = new QWebSocketServer({}, QWebSocketServer::NonSecureMode, this);
    connect(handshake, &QWebSocketServer::originAuthenticationRequired, this,
            [this](QWebSocketCorsAuthenticator* page) {
                const Result<void> permit = access().permitsOrigin(page->origin().toStdString());
                page->setAllowed(permit.has_value());
                refusal_ = permit ? "" : permit.error().message;
            });
    connect(handshake, &QWebSocketServer::newConnection, this,
            [this, handshake] { adopt(handshake->nextPendingConnection()); });
    connect(accepted, &QTcpSocket::readyRead, this, [this] {
        if (web_ == nullptr && socket()->peek(1) == "{") {
            close("it sent plain lines to the WebSocket port. Dial the TCP port, which is usually "
                  "the one before");
        }
    });
    // Queued, as Qt queues the reading of the last messages.
    connect(
        accepted, &QTcpSocket::disconnected, this, [this] { finish(whyClosed()); },
        Qt::QueuedConnection);
    resume_.setSingleShot(true);
    resume_.callOnTimeout(this, [this] {
        if (!closed() && socket() != nullptr) {
            regulate();
            // Qt gives up on a message after 5 s without this signal.
            emit socket() -> readyRead();
        }
    });
    accepted->setReadBufferSize(bytesAtOnce);
    open();
    handshake->handleConnection(accepted);
}

void WebConnection::adopt(QWebSocket* web) {
    web_ = web;
    web_->setParent(this);
    connect(web_, &QWebSocket::binaryMessageReceived, this, &WebConnection::receiveMessage);
    connect(web_, &QWebSocket::textMessageReceived, this,
            [this](const QString& message) { receiveMessage(message.toUtf8()); });
    regulate();
}

void WebConnection::send(const std::string& line) {
    web_->sendTextMessage(QString::fromStdString(line));
}

void WebConnection::receiveMessage(QByteArray message) {
    if (!message.endsWith('\n')) {
        message += '\n';
    }
    receive({message.data(), static_cast<std::size_t>(message.size())});
    if (!closed()) {
        regulate();
    }
}

/// A QWebSocket reads whatever its socket holds, and needs room there for a whole frame. So the
/// way to make a peer wait is to take that room away.
void WebConnection::regulate() {
    web_->setMaxAllowedIncomingFrameSize(longestMessage());
    web_->setMaxAllowedIncomingMessageSize(longestMessage());
    const bool waits = mustWait();
    socket()->setReadBufferSize(waits ? 1 : longestMessage());
    resume_.start(waits ? 5ms : 1s);
}

qint64 WebConnection::longestMessage() const {
    // With room for a line that is somewhat too long to be counted and skipped, as over TCP.
    return locked() ? bytesAtOnce : 2 * qint64{protocol::longestLine};
}

std::string WebConnection::whyClosed() const {
    if (web_ == nullptr) {
        return refusal_.empty() ? "it did not open a WebSocket" : refusal_;
    }
    switch (web_->closeCode()) {
    case QWebSocketProtocol::CloseCodeTooMuchData:
        return fmt::format(
            "a WebSocket message was longer than the limit of {} KiB{}", longestMessage() >> 10U,
            locked() ? " before 'auth'. Send that line on its own" : ". Send fewer lines in each");
    case QWebSocketProtocol::CloseCodeWrongDatatype:
        return "a WebSocket text message was not UTF-8";
    case QWebSocketProtocol::CloseCodeProtocolError:
        return "it broke the WebSocket protocol";
    default:
        return {};
    }
}

} // namespace seedscope
