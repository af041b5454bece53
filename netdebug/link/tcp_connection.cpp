#include "netdebug/link/tcp_connection.h"

namespace seedscope {

using namespace std::chrono_literals;

TcpConnection::TcpConnection(QTcpSocket* accepted, Exchange& exchange, QObject* parent)
    : Connection(accepted, std::nullopt, exchange, parent) {
    start();
}

TcpConnection::TcpConnection(const PeerAddress& address, Exchange& exchange, QObject* parent)
    : Connection(new QTcpSocket, address, exchange, parent) {
    const auto failure = connect(socket(), &QTcpSocket::errorOccurred, this, [this](auto error) {
        const bool refused = error == QAbstractSocket::ConnectionRefusedError;
        close(refused ? "nothing listens there" : socket()->errorString().toStdString());
    });
    connect(socket(), &QTcpSocket::connected, this, [this, failure] {
        disconnect(failure);
        deadline_.stop();
        start();
    });
    deadline_.callOnTimeout(this, [this] { close("no answer"); });
    deadline_.start(5s);
    socket()->connectToHost(QString::fromStdString(address.host), address.port);
}

void TcpConnection::start() {
    socket()->setReadBufferSize(4 * bytesAtOnce);
    resume_.setSingleShot(true);
    resume_.callOnTimeout(this, &TcpConnection::readSome);
    connect(socket(), &QTcpSocket::readyRead, this, &TcpConnection::readSome);
    connect(socket(), &QTcpSocket::errorOccurred, this, [this] {
        receive(socket()->readAll().toStdString());
        finish();
    });
    open();
}

void TcpConnection::send(const std::string& line) {
    socket()->write(line.data(), static_cast<qint64>(line.size()));
}

void TcpConnection::readSome() {
    if (closed()) {
        return;
    }
    if (mustWait()) {
        resume_.start(5ms);
        return;
    }
    const QByteArray bytes = socket()->read(bytesAtOnce);
    receive({bytes.data(), static_cast<std::size_t>(bytes.size())});
    if (socket()->bytesAvailable() > 0) {
        resume_.start(0ms); // The other peers get their turn first.
    }
}

} // namespace seedscope
