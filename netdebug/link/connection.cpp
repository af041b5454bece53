#include "netdebug/link/connection.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QNetworkProxy>

#include <atomic>
#include <chrono>

namespace seedscope {

using namespace std::chrono_literals;

namespace {

constexpr auto patienceForToken = 5s;
constexpr auto patienceForHello = 300ms;
constexpr auto pingInterval = 250ms;
constexpr std::size_t mostUnanswered = 64;
constexpr std::size_t mostStrangers = 256;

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

Connection::Connection(QTcpSocket* socket, const std::optional<PeerAddress>& dialled,
                       Exchange& exchange, QObject* parent)
    : QObject(parent), socket_(socket), exchange_(exchange), id_(nextId()),
      address_(dialled.value_or(
          PeerAddress{socket->peerAddress().toString().toStdString(), socket->peerPort()})),
      dialled_(dialled.has_value()), gate_(exchange.access.token, !dialled) {
    socket_->setParent(this);
    socket_->setProxy(QNetworkProxy::NoProxy);
    pings_.callOnTimeout(this, &Connection::ping);
}

void Connection::open() {
    socket_->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    socket_->setSocketOption(QAbstractSocket::KeepAliveOption, 1);
    if (dialled_) {
        post(Arrival::Opened{});
        QTimer::singleShot(patienceForHello, this, &Connection::presentToken);
        return;
    }
    QTimer::singleShot(patienceForToken, this, [this] {
        if (locked()) {
            close(fmt::format("it sent no token in {} s", patienceForToken.count()));
        }
    });
    exchange_.strangers.push_back(this);
    if (exchange_.strangers.size() > mostStrangers) {
        exchange_.strangers.front()->close("it had not said hello, and others were waiting");
    }
}

/// A peer that demands a token is silent until it has it. One that has spoken needs none, and may
/// never read its socket, in which case a line sent to it would cost the end of its stream.
void Connection::presentToken() {
    if (!closed_ && !heard_ && socket_->bytesAvailable() == 0 && !access().token.empty()) {
        const QJsonObject auth{{"type", "auth"}, {"token", QString::fromStdString(access().token)}};
        send(QJsonDocument(auth).toJson(QJsonDocument::Compact).toStdString() + '\n');
    }
}

void Connection::receive(std::string_view bytes) {
    if (closed_ || bytes.empty()) {
        return;
    }
    heard_ = true;
    const Result<std::string> passed = gate_.pass(bytes);
    if (!passed) {
        close(passed.error().message);
        return;
    }
    Arrival::Lines lines = reader_.read(*passed);
    if (reader_.refusal()) {
        close(reader_.refusal()->message);
        return;
    }
    if (!lines.empty() && !std::exchange(greeted_, true)) {
        if (exchange_.peers.size() >= Trace::mostPeers) {
            close(fmt::format("the limit is {} peers", Trace::mostPeers));
            return;
        }
        exchange_.strangers.remove(this);
        exchange_.peers.push_back(this);
    }
    take(std::move(lines));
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
                sendWatch();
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
    if (!socket_ || !socket_->isValid() || socket_->bytesToWrite() > 0 ||
        socket_->bytesAvailable() > 0) {
        return;
    }
    unanswered_[++pingCount_] = steadyUnixTime();
    if (unanswered_.size() > mostUnanswered) {
        unanswered_.erase(unanswered_.begin());
    }
    send(fmt::format("{{\"type\":\"ping\",\"n\":{}}}\n", pingCount_));
}

void Connection::sendWatch() {
    if (pings_.isActive() && !exchange_.watchLine.empty()) {
        send(exchange_.watchLine);
    }
}

void Connection::finish(std::string reason) {
    if (dialled_ && !heard_) {
        close(fmt::format("it hung up without a hello. If its probe has a token, pass the same "
                          "with --token or in {}",
                          Access::tokenVariable));
    }
    receive("\n");
    close(std::move(reason));
}

void Connection::close(std::string reason) {
    if (std::exchange(closed_, true)) {
        return;
    }
    exchange_.strangers.remove(this);
    exchange_.peers.remove(this);
    pings_.stop();
    if (socket_) {
        socket_->disconnect(this);
        socket_->abort();
    }
    post(Arrival::Closed{std::move(reason)});
    deleteLater();
}

void Connection::post(decltype(Arrival::news) news) {
    exchange_.inbox.push({id_, address_, dialled_, std::move(news)});
}

} // namespace seedscope
