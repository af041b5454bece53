#include "app/studio/debug/demo.h"

namespace seedscope {
namespace {

struct Bot {
    const char* name;
    const char* space;
    const char* link;
};

constexpr Bot bots[] = {
    {"overseas", "dungeon-1", "poor"},
    {"broadband", "dungeon-1", "broadband"},
    {"mobile", "dungeon-2", "4g"},
    {"lan", "dungeon-2", "lan"},
};

constexpr int millisecondsToEnd = 1000;

} // namespace

Demo::Demo(QString sandbox, QObject* parent) : QObject(parent), sandbox_(std::move(sandbox)) {}

Demo::~Demo() {
    stop();
}

void Demo::start() {
    if (!running()) {
        launch({"serve", "--port", "0", "--spaces", "2", "--monsters", "48"});
    }
}

void Demo::stop() {
    const std::vector<QProcess*> ending = std::exchange(processes_, {});
    for (QProcess* process : ending) {
        process->disconnect(this);
        process->closeWriteChannel();
    }
    for (QProcess* process : ending) {
        if (process->state() != QProcess::NotRunning &&
            !process->waitForFinished(millisecondsToEnd)) {
            process->kill();
            process->waitForFinished();
        }
        process->deleteLater();
    }
}

void Demo::launch(QStringList arguments) {
    const bool isServer = processes_.empty();
    auto* process = processes_.emplace_back(new QProcess(this));
    connect(process, &QProcess::readyReadStandardOutput, this, [=, this] { readLines(*process); });
    connect(process, &QProcess::errorOccurred, this, [=, this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            fail(tr("The demo cannot start %1: %2. Build it with ./dev build.")
                     .arg(sandbox_, process->errorString()));
        }
    });
    if (isServer) {
        connect(process, &QProcess::finished, this, [=, this] {
            fail(tr("The demo's server has ended. %1")
                     .arg(QString::fromUtf8(process->readAllStandardError()).trimmed()));
        });
    }
    // Their input closes when the studio ends, even in a crash, so none is ever left running.
    process->start(sandbox_, arguments << "--probe-listen" << "0" << "--until-stdin-closes");
}

void Demo::readLines(QProcess& process) {
    while (running() && process.canReadLine()) {
        const QString line = QString::fromUtf8(process.readLine()).trimmed();
        const QString address = line.section(' ', 1);
        if (line.startsWith("game ")) {
            gameAddress_ = address;
        } else if (const auto probe = PeerAddress::parse(address.toStdString());
                   probe && line.startsWith("probe ")) {
            emit probeListening(*probe);
            startNextBot();
        }
    }
}

/// One after another, so that they arrive in the same order, and get the same colours, each time.
void Demo::startNextBot() {
    if (running() && processes_.size() <= std::size(bots)) {
        const Bot& bot = bots[processes_.size() - 1];
        launch({"bot", "--server", gameAddress_, "--name", bot.name, "--space", bot.space, "--link",
                bot.link});
    }
}

void Demo::fail(const QString& message) {
    stop();
    emit failed(message);
}

} // namespace seedscope
