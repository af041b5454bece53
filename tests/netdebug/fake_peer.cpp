#include "tests/netdebug/fake_peer.h"

#include "genlib/core/text.h"
#include "tests/support/test.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QTimer>

namespace seedscope::test {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

PeerAddress FakePeer::listen(const std::string& greeting, std::uint16_t port) {
    if (!server_.listen(QHostAddress::LocalHost, port)) {
        throw std::runtime_error(server_.errorString().toStdString());
    }
    connect(&server_, &QTcpServer::newConnection, this, [this, greeting] {
        adopt(server_.nextPendingConnection());
        send(greeting);
    });
    return {.port = server_.serverPort()};
}

void FakePeer::dial(const PeerAddress& address) {
    adopt(new QTcpSocket(this));
    socket_->connectToHost(QString::fromStdString(address.host), address.port);
    socket_->waitForConnected();
}

void FakePeer::adopt(QTcpSocket* socket) {
    socket_ = socket;
    connect(socket, &QTcpSocket::readyRead, this, [this, socket] {
        while (socket->canReadLine()) {
            const QByteArray line = socket->readLine();
            received_ += line;
            if (clockOrigin_) {
                send(fmt::format("{{\"type\":\"pong\",\"n\":{},\"t\":{}}}\n",
                                 QJsonDocument::fromJson(line)["n"].toInt(),
                                 Seconds(Clock::now() - *clockOrigin_).count()));
            }
        }
    });
}

void FakePeer::send(std::string_view text) {
    socket_->write(text.data(), static_cast<qint64>(text.size()));
    socket_->flush();
}

void FakePeer::play(const std::string& stream, double fromUnixTime) {
    auto lines = std::make_shared<QList<std::pair<double, std::string>>>();
    double epoch = 0;
    for (const std::string_view line : split(stream, '\n')) {
        const auto json = QJsonDocument::fromJson(QByteArrayView(line).toByteArray()).object();
        epoch = json["epoch"].toDouble(epoch);
        lines->append({epoch + json["t"].toDouble() - fromUnixTime, std::string(line) + '\n'});
    }
    unplayed_ = static_cast<int>(lines->size());
    auto* timer = new QTimer(this);
    timer->callOnTimeout(this, [this, lines, start = Clock::now()] {
        while (!lines->empty() && lines->front().first <= Seconds(Clock::now() - start).count()) {
            send(lines->takeFirst().second);
            --unplayed_;
        }
    });
    timer->start(5);
}

void FakePeer::answerPings(double clockAhead) {
    clockOrigin_ = Clock::now() - std::chrono::duration_cast<Clock::duration>(Seconds(clockAhead));
}

void FakePeer::leave() {
    server_.close();
    hangUp();
}

bool FakePeer::connected() const {
    return socket_ != nullptr && socket_->state() == QAbstractSocket::ConnectedState;
}

std::string authLine(std::string_view token) {
    return fmt::format("{{\"type\":\"auth\",\"token\":\"{}\"}}\n", token);
}

std::string traceFile(const QString& name) {
    QFile file(outsideData("traces").filePath(name));
    if (!file.open(QIODevice::ReadOnly)) {
        throw std::runtime_error(file.errorString().toStdString());
    }
    return file.readAll().toStdString();
}

} // namespace seedscope::test
