#pragma once

#include "tests/probes/game.h"
#include "tests/probes/stream.h"

#include <QTcpServer>
#include <QWebSocketServer>

namespace seedscope::test {

/// A port that is free, as is the one after it for WebSocket.
int freePorts();

/// The real `seedscope record`.
class Recorder : public Program {
public:
    explicit Recorder(int port, const QStringList& options = {});
    /// Takes in a `.jsonl` file.
    explicit Recorder(const QString& path);

    /// Waits for its peer to have left, stops it, and returns what is `exported`.
    [[nodiscard]] Stream finish();
    /// What `seedscope export` gives of the one peer. Throws if a line was malformed.
    [[nodiscard]] Stream exported();
};

/// A studio that can say what the recorder never does, and be watched while it listens.
class ScriptedStudio : public QObject {
public:
    ScriptedStudio(int port, const QByteArray& script);

    [[nodiscard]] Stream heard() const;

private:
    QByteArray heard_;
    QTcpServer tcp_;
    QWebSocketServer web_{"studio", QWebSocketServer::NonSecureMode};
};

} // namespace seedscope::test
