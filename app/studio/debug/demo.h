#pragma once

#include "netdebug/link/peer_address.h"

#include <QProcess>

#include <memory>
#include <vector>

namespace seedscope {

/// Runs the sandbox's server and a few bots as processes of their own, on free ports.
class Demo : public QObject {
    Q_OBJECT

public:
    /// `sandbox` is the path of the `seedscope-sandbox` program.
    Demo(QString sandbox, QObject* parent);
    ~Demo() override;

    void start();

    /// Returns once every process has ended.
    void stop();

    [[nodiscard]] bool running() const { return !processes_.empty(); }

signals:
    void probeListening(const seedscope::PeerAddress& address);

    /// The server could not start or has ended, and the demo has stopped.
    void failed(const QString& message);

private:
    void launch(QStringList arguments);
    void readLines(QProcess& process);
    void startNextBot();
    void fail(const QString& message);

    QString sandbox_;
    QString gameAddress_;
    std::vector<QProcess*> processes_; ///< The server comes first.
};

} // namespace seedscope
