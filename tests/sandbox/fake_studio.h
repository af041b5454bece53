#pragma once

#include "netdebug/protocol/parser.h"
#include "netdebug/sdk/seedscope_probe.h"
#include "tests/support/test.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTcpServer>
#include <QTcpSocket>

namespace seedscope::test {

inline void await(const std::function<bool()>& condition) {
    if (!QTest::qWaitFor(condition, 30'000)) {
        throw std::runtime_error("waited in vain");
    }
}

inline QJsonObject object(const QByteArray& json) {
    return QJsonDocument::fromJson(json).object();
}

/// The far end of a probe's socket. Every line must pass the studio's own parser.
class FakeStudio {
public:
    explicit FakeStudio(std::uint16_t port) : socket_(new QTcpSocket) {
        socket_->setReadBufferSize(1 << 16);
        socket_->connectToHost(QHostAddress::LocalHost, port);
        await([&] { return socket_->state() != QAbstractSocket::ConnectingState; });
    }

    explicit FakeStudio(QTcpServer& server) {
        await([&] { return server.hasPendingConnections(); });
        socket_.reset(server.nextPendingConnection());
    }

    void send(const QByteArray& line) { socket_->write(line + '\n'); }

    QJsonObject next() {
        QByteArray line;
        await([&] { return (line += socket_->readLine()).endsWith('\n'); });
        must(parser_.parse(line.toStdString()));
        return object(line);
    }

    QJsonObject next(const QString& type) {
        QJsonObject line = next();
        while (line["type"] != type) {
            line = next();
        }
        return line;
    }

    /// The lines before the answer to a ping. The probe has then obeyed all that it was sent.
    QList<QJsonObject> sync() {
        send(R"({"type":"ping","n":0})");
        QList<QJsonObject> lines;
        for (QJsonObject line = next(); line["type"] != "pong"; line = next()) {
            lines.append(line);
        }
        return lines;
    }

    /// Waits for the probe to hang up, and returns what was not yet read.
    QByteArray rest() {
        await([&] { return socket_->state() == QAbstractSocket::UnconnectedState; });
        return socket_->readAll();
    }

private:
    std::unique_ptr<QTcpSocket> socket_;
    protocol::Parser parser_;
};

/// A listening probe, and a studio that has read its hello.
struct AttachedProbe {
    explicit AttachedProbe(const probe::Options& options = {.name = "p1"})
        : port(probe.listen(options, {.port = 0}).port), studio(port), hello(studio.next()) {}

    probe::Probe probe;
    std::uint16_t port;
    FakeStudio studio;
    QJsonObject hello;
};

} // namespace seedscope::test
