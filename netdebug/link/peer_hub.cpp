#include "netdebug/link/peer_hub.h"

#include "genlib/core/text.h"
#include "netdebug/link/tcp_connection.h"
#include "netdebug/link/web_connection.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QNetworkProxy>
#include <QPointer>
#include <QTcpServer>

namespace seedscope {

using namespace std::chrono_literals;

namespace {

/// Keeps a connection to one address for as long as it lives.
class Dialler : public QObject {
public:
    Dialler(PeerAddress address, Exchange& exchange)
        : address_(std::move(address)), exchange_(exchange) {}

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
            connection_ = new TcpConnection(address_, exchange_, this);
        }
    }

    PeerAddress address_;
    Exchange& exchange_;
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

Result<std::unique_ptr<QTcpServer>> openPort(const QHostAddress& host, std::uint16_t port) {
    auto server = std::make_unique<QTcpServer>();
    server->setProxy(QNetworkProxy::NoProxy);
    if (!server->listen(host, port)) {
        return badInput("cannot listen on {}: {}",
                        PeerAddress{host.toString().toStdString(), port}.text(),
                        whyNotListening(*server));
    }
    return server;
}

Result<std::unique_ptr<QTcpServer>> openPortAfter(const QHostAddress& host, std::uint16_t port) {
    if (port == std::numeric_limits<std::uint16_t>::max()) {
        return badInput("no port comes after {}. Name a lower one", port);
    }
    return openPort(host, port + 1);
}

} // namespace

PeerHub::PeerHub(Access access)
    : access_(std::move(access)), exchange_{inbox_, access_}, sockets_(new QObject) {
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

Result<void> PeerHub::setAccess(Access access) {
    if (listening_) {
        SEEDSCOPE_CHECK(access.permitsAddress(*listening_));
    }
    access_ = access;
    QMetaObject::invokeMethod(
        sockets_, [&] { exchange_.access = std::move(access); }, Qt::BlockingQueuedConnection);
    return {};
}

Result<void> PeerHub::attach(const PeerAddress& address) {
    if (address.port == 0) {
        return badInput("cannot attach to {}: name the port that the game's probe listens on, "
                        "from 1 to 65535",
                        address.text());
    }
    if (attachments_.try_emplace(address).second) {
        auto* dialler = new Dialler(address, exchange_);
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
    const PeerAddress wanted{host.toString().toStdString(), address.port};
    SEEDSCOPE_CHECK(within("cannot listen", access_.permitsAddress(wanted)));
    if (listening_ == wanted) {
        return {};
    }
    if (webListening_ == wanted) {
        stopListening();
    }
    SEEDSCOPE_TRY(server, openPort(host, address.port));
    stopListening();
    listening_ = serve<TcpConnection>(std::move(server));

    auto webServer = openPortAfter(host, listening_->port);
    if (!webServer && address.port == 0) {
        webServer = openPort(host, 0);
    }
    if (webServer) {
        webListening_ = serve<WebConnection>(std::move(*webServer));
    } else {
        webTrouble_ = webServer.error().within("no WebSocket for browsers").message;
    }
    return {};
}

template <class Kind>
PeerAddress PeerHub::serve(std::unique_ptr<QTcpServer> server) {
    PeerAddress address{server->serverAddress().toString().toStdString(), server->serverPort()};
    QTcpServer* owned = servers_.emplace_back(server.release());
    QObject::connect(owned, &QTcpServer::newConnection, sockets_, [this, owned] {
        while (QTcpSocket* socket = owned->nextPendingConnection()) {
            new Kind(socket, exchange_, sockets_);
        }
    });
    owned->moveToThread(&thread_);
    return address;
}

void PeerHub::stopListening() {
    listening_.reset();
    webListening_.reset();
    webTrouble_.clear();
    lastRefusal_.clear();
    // Waits, so that the ports are free on return.
    QMetaObject::invokeMethod(
        sockets_, [this] { qDeleteAll(std::exchange(servers_, {})); },
        Qt::BlockingQueuedConnection);
}

void PeerHub::watch(const std::vector<std::string>& spaces) {
    QJsonArray names;
    for (const std::string& space : spaces) {
        names.append(QString::fromStdString(space));
    }
    const QJsonDocument request(QJsonObject{{"type", "watch"}, {"spaces", names}});
    QMetaObject::invokeMethod(sockets_, [this, line = request.toJson(QJsonDocument::Compact)] {
        exchange_.watchLine = line.toStdString() + '\n';
        for (Connection* peer : std::list(exchange_.peers)) {
            peer->sendWatch();
        }
    });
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
