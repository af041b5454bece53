#include "netdebug/link/peer_hub.h"

#include "genlib/core/text.h"
#include "netdebug/link/connection.h"

#include <QNetworkProxy>
#include <QPointer>
#include <QTcpServer>

namespace seedscope {

using namespace std::chrono_literals;

namespace {

/// Keeps a connection to one address for as long as it lives.
class Dialler : public QObject {
public:
    Dialler(PeerAddress address, Inbox& inbox) : address_(std::move(address)), inbox_(inbox) {}

    ~Dialler() override {
        if (connection_) {
            connection_->close();
        }
    }

    void start(QObject* parent) {
        setParent(parent);
        startTimer(500ms);
        timerEvent(nullptr);
    }

private:
    void timerEvent(QTimerEvent* /*event*/) override {
        if (!connection_) {
            connection_ = new Connection(address_, inbox_, this);
        }
    }

    PeerAddress address_;
    Inbox& inbox_;
    QPointer<Connection> connection_;
};

std::string whyNotListening(const QTcpServer& server) {
    switch (server.serverError()) {
    case QAbstractSocket::AddressInUseError:
        return "the port is in use. Close the program that has it, or name another port (0 takes "
               "a free one)";
    case QAbstractSocket::SocketAddressNotAvailableError:
        return "this computer does not have that address. Name one that it has, or only a port";
    case QAbstractSocket::SocketAccessError:
        return "this user may not open that port. Name one above 1023";
    default:
        return server.errorString().toStdString();
    }
}

} // namespace

PeerHub::PeerHub() : sockets_(new QObject) {
    sockets_->moveToThread(&thread_);
    QObject::connect(&thread_, &QThread::finished, sockets_, &QObject::deleteLater);
    thread_.setObjectName("peers");
    thread_.start();
}

PeerHub::~PeerHub() {
    stopListening();
    thread_.quit();
    thread_.wait();
}

Result<void> PeerHub::attach(const PeerAddress& address) {
    if (address.port == 0) {
        return badInput("cannot attach to {}: name the port that the game's probe listens on, "
                        "from 1 to 65535",
                        address.text());
    }
    if (attachments_.try_emplace(address).second) {
        auto* dialler = new Dialler(address, inbox_);
        diallers_[address] = dialler;
        dialler->moveToThread(&thread_);
        QMetaObject::invokeMethod(dialler, [this, dialler] { dialler->start(sockets_); });
    }
    return {};
}

void PeerHub::detach(const PeerAddress& address) {
    attachments_.erase(address);
    if (const auto dialler = diallers_.extract(address)) {
        dialler.mapped()->deleteLater();
    }
}

Result<void> PeerHub::listen(const PeerAddress& address) {
    const QHostAddress host = address.host == "localhost"
                                  ? QHostAddress(QHostAddress::LocalHost)
                                  : QHostAddress(QString::fromStdString(address.host));
    if (host.isNull()) {
        return badInput("cannot listen on {}: name one of this computer's addresses in numbers, "
                        "or only a port",
                        inQuotes(address.host));
    }
    if (listening_ == PeerAddress{host.toString().toStdString(), address.port}) {
        return {};
    }
    auto server = std::make_unique<QTcpServer>();
    server->setProxy(QNetworkProxy::NoProxy);
    if (!server->listen(host, address.port)) {
        return badInput("cannot listen on {}: {}", address.text(), whyNotListening(*server));
    }
    stopListening();
    listening_ = {server->serverAddress().toString().toStdString(), server->serverPort()};
    server_ = server.release();
    QObject::connect(server_, &QTcpServer::newConnection, sockets_, [this, server = server_] {
        while (QTcpSocket* socket = server->nextPendingConnection()) {
            auto* connection = new Connection(socket, inbox_, sockets_);
            if (std::cmp_greater(sockets_->children().size(), Trace::mostPeers)) {
                connection->close(fmt::format("the limit is {} peers", Trace::mostPeers));
            }
        }
    });
    server_->moveToThread(&thread_);
    return {};
}

void PeerHub::stopListening() {
    listening_.reset();
    lastRefusal_.clear();
    if (QTcpServer* server = std::exchange(server_, nullptr)) {
        // Waits, so that the port is free on return.
        QMetaObject::invokeMethod(
            sockets_, [server] { delete server; }, Qt::BlockingQueuedConnection);
    }
}

void PeerHub::deliver(Trace& trace, std::chrono::milliseconds budget) {
    const auto deadline = std::chrono::steady_clock::now() + budget;
    while (std::optional<Arrival> arrival = inbox_.pop()) {
        apply(trace, std::move(*arrival));
        if (std::chrono::steady_clock::now() > deadline) {
            break;
        }
    }
}

void PeerHub::apply(Trace& trace, Arrival arrival) {
    const auto found = arrival.dialled ? attachments_.find(arrival.address) : attachments_.end();
    Attachment unwatched;
    Attachment& attachment = found == attachments_.end() ? unwatched : found->second;
    Trace::Stream& stream = streams_[arrival.connection];

    if (auto* lines = std::get_if<Arrival::Lines>(&arrival.news)) {
        if (arrival.dialled && found == attachments_.end()) {
            return; // Read before `detach`.
        }
        for (protocol::Line& line : *lines) {
            trace.write(stream, std::move(line));
        }
        attachment = {true, stream.peer};
    } else if (const auto* reading = std::get_if<ClockReading>(&arrival.news)) {
        trace.write(stream, *reading);
    } else if (auto* closed = std::get_if<Arrival::Closed>(&arrival.news)) {
        trace.close(stream);
        streams_.erase(arrival.connection);
        if (!arrival.dialled && !closed->reason.empty()) {
            lastRefusal_ = fmt::format("{} was closed: {}", arrival.address.text(), closed->reason);
        }
        attachment.connected = false;
        attachment.trouble = std::move(closed->reason);
    } else {
        attachment.connected = true;
    }
}

} // namespace seedscope
