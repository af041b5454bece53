#include "netdebug/link/connection.h"

#include <QNetworkProxy>

#include <atomic>
#include <chrono>

namespace seedscope {

using namespace std::chrono_literals;

namespace {

constexpr qint64 bytesAtOnce = qint64{256} << 10U;
constexpr auto patienceToConnect = 5s;
constexpr auto pingInterval = 250ms;
constexpr std::size_t mostUnanswered = 64;

std::uint64_t nextId() {
    static std::atomic<std::uint64_t> last;
    return ++last;
}

/// Unix time that does not jump when the wall clock is set.
double steadyUnixTime() {
    const auto seconds = [](auto time) {
        return std::chrono::duration<double>(time.time_since_epoch()).count();
    };
    static const double origin =
        seconds(std::chrono::system_clock::now()) - seconds(std::chrono::steady_clock::now());
    return origin + seconds(std::chrono::steady_clock::now());
}

} // namespace

Connection::Connection(QTcpSocket* socket, Inbox& inbox, QObject* parent)
    : QObject(parent), socket_(socket), inbox_(inbox), id_(nextId()),
      address_{socket->peerAddress().toString().toStdString(), socket->peerPort()},
      dialled_(false) {
    watchSocket();
    open();
}

Connection::Connection(const PeerAddress& address, Inbox& inbox, QObject* parent)
    : QObject(parent), socket_(new QTcpSocket), inbox_(inbox), id_(nextId()), address_(address),
      dialled_(true) {
    watchSocket();
    connect(socket_, &QTcpSocket::connected, this, &Connection::open);
    deadline_.callOnTimeout(this, [this] { close("no answer"); });
    deadline_.start(patienceToConnect);
    socket_->connectToHost(QString::fromStdString(address.host), address.port);
}

void Connection::watchSocket() {
    socket_->setParent(this);
    socket_->setProxy(QNetworkProxy::NoProxy);
    socket_->setReadBufferSize(4 * bytesAtOnce);
    resume_.setSingleShot(true);
    resume_.callOnTimeout(this, &Connection::readSome);
    pings_.callOnTimeout(this, &Connection::ping);
    connect(socket_, &QTcpSocket::readyRead, this, &Connection::readSome);
    connect(socket_, &QTcpSocket::errorOccurred, this, &Connection::finish);
}

void Connection::open() {
    opened_ = true;
    deadline_.stop();
    socket_->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    socket_->setSocketOption(QAbstractSocket::KeepAliveOption, 1);
    post(Arrival::Opened{});
}

void Connection::readSome() {
    if (inbox_.full()) {
        resume_.start(5ms);
        return;
    }
    const QByteArray bytes = socket_->read(bytesAtOnce);
    take(reader_.read({bytes.data(), static_cast<std::size_t>(bytes.size())}));
    if (reader_.refusal()) {
        close(reader_.refusal()->message);
    } else if (socket_->bytesAvailable() > 0) {
        resume_.start(0ms); // The other peers get their turn first.
    }
}

void Connection::take(Arrival::Lines lines) {
    std::vector<ClockReading> readings;
    for (const protocol::Line& line : lines) {
        const protocol::Message* message = line.message ? &*line.message : nullptr;
        if (const auto* hello = std::get_if<protocol::Hello>(message)) {
            readings.clear();
            unanswered_.clear();
            pings_.stop();
            if (hello->answersPing) {
                pings_.start(pingInterval);
                ping();
            }
        } else if (const auto* pong = std::get_if<protocol::Pong>(message)) {
            if (const auto sent = unanswered_.extract(pong->number)) {
                readings.push_back({sent.mapped(), steadyUnixTime(), pong->t});
            }
        }
    }
    if (!lines.empty()) {
        post(std::move(lines));
    }
    for (const ClockReading& reading : readings) {
        post(reading);
    }
}

void Connection::ping() {
    // Writing to a peer that has closed would cost the end of its stream, which is still unread.
    if (socket_->bytesToWrite() > 0 || socket_->bytesAvailable() > 0 || !socket_->isValid()) {
        return;
    }
    unanswered_[++pingCount_] = steadyUnixTime();
    if (unanswered_.size() > mostUnanswered) {
        unanswered_.erase(unanswered_.begin());
    }
    socket_->write(fmt::format("{{\"type\":\"ping\",\"n\":{}}}\n", pingCount_).c_str());
}

void Connection::finish() {
    if (!opened_) {
        const bool refused = socket_->error() == QAbstractSocket::ConnectionRefusedError;
        close(refused ? "nothing listens there" : socket_->errorString().toStdString());
        return;
    }
    const QByteArray rest = socket_->readAll();
    take(reader_.read({rest.data(), static_cast<std::size_t>(rest.size())}));
    take(reader_.finish());
    close(reader_.refusal() ? reader_.refusal()->message : "");
}

void Connection::close(std::string reason) {
    if (std::exchange(closed_, true)) {
        return;
    }
    socket_->disconnect(this);
    socket_->abort();
    for (QTimer* timer : {&resume_, &deadline_, &pings_}) {
        timer->stop();
    }
    post(Arrival::Closed{std::move(reason)});
    deleteLater();
}

void Connection::post(decltype(Arrival::news) news) {
    inbox_.push({id_, address_, dialled_, std::move(news)});
}

} // namespace seedscope
