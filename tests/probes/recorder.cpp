#include "tests/probes/recorder.h"

#include "tests/support/command_line.h"

#include <QRandomGenerator>
#include <QTcpSocket>
#include <QWebSocket>

#include <csignal>

namespace seedscope::test {

int freePorts() {
    // Below those that the system hands to callers, which could take one before the test does.
    while (true) {
        const int port = QRandomGenerator::global()->bounded(10'000, 30'000);
        if (QTcpServer().listen(QHostAddress::LocalHost, port) &&
            QTcpServer().listen(QHostAddress::LocalHost, port + 1)) {
            return port;
        }
    }
}

Recorder::Recorder(int port, const QStringList& options) {
    const QString number = QString::number(port);
    start(QStringList{program("seedscope"), "record", "--listen", number, "-o", file("a.seedcap")} +
          options);
    if (!says("WebSocket on")) {
        must<void>(badInput("the recorder does not listen"));
    }
}

Recorder::Recorder(const QString& path) {
    start({program("seedscope"), "record", path, "-o", file("a.seedcap")});
}

Stream Recorder::finish() {
    const bool gone = says("has gone");
    signal(SIGTERM);
    if (!gone) {
        must<void>(badInput("the recorder did not see its peer leave"));
    }
    return exported();
}

Stream Recorder::exported() {
    if (!ends() || !says("; 0 skipped")) {
        must<void>(badInput("the recorder did not take every line"));
    }
    const Finished finished = runCli({"export", file("a.seedcap"), "-o", file("out"), "--json"});
    const QJsonArray peers = finished.json()["peers"].toArray();
    if (peers.size() != 1) {
        must<void>(badInput("exported {} peers. {}", peers.size(), finished.err.toStdString()));
    }
    return Stream::read(peers[0]["file"].toString());
}

ScriptedStudio::ScriptedStudio(int port, const QByteArray& script) {
    connect(&tcp_, &QTcpServer::newConnection, this, [this, script] {
        QTcpSocket* socket = tcp_.nextPendingConnection();
        connect(socket, &QTcpSocket::readyRead, this,
                [this, socket] { heard_ += socket->readAll(); });
        socket->write(script);
    });
    connect(&web_, &QWebSocketServer::newConnection, this, [this, script] {
        QWebSocket* socket = web_.nextPendingConnection();
        socket->setParent(this);
        connect(socket, &QWebSocket::textMessageReceived, this,
                [this](const QString& lines) { heard_ += lines.toUtf8(); });
        socket->sendTextMessage(script);
    });
    tcp_.listen(QHostAddress::LocalHost, port);
    web_.listen(QHostAddress::LocalHost, port + 1);
}

Stream ScriptedStudio::heard() const {
    return Stream::parse(heard_.left(heard_.lastIndexOf('\n') + 1));
}

} // namespace seedscope::test
