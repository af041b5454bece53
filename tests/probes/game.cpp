#include "tests/probes/game.h"

#include "tests/support/test.h"

#include <csignal>

namespace seedscope::test {

QString source(const QString& path) {
    return QDir(SEEDSCOPE_SOURCE_DIR).filePath(path);
}

QStringList compile(const QString& file, const QString& intoFolder) {
    const QFileInfo info(source(file));
    const QString probe = source("netdebug/sdk/SeedscopeProbe." + info.suffix());
    const QString assembly = QDir(intoFolder).filePath(info.baseName() + ".exe");
    const bool isJava = info.suffix() == "java";
    const QStringList compiler =
        isJava ? QStringList{"javac", "-d", intoFolder} : QStringList{"mcs", "-out:" + assembly};
    Program build;
    build.start(compiler + QStringList{probe, info.filePath()});
    if (!build.ends(4 * Program::patience)) {
        must<void>(badInput("cannot compile {}", file.toStdString()));
    }
    return isJava ? QStringList{"java", "-cp", intoFolder, info.baseName()}
                  : QStringList{"mono", assembly};
}

Program::~Program() {
    process_.kill();
    process_.waitForFinished();
}

void Program::start(const QStringList& command, const Settings& environment) {
    QProcessEnvironment variables;
    variables.insert("PATH", qEnvironmentVariable("PATH"));
    variables.insert("HOME", folder_.path());
    variables.insert("LANG", "en_US.UTF-8");
    variables.insert("NODE_PATH", "/usr/share/nodejs");
    for (const auto& [name, value] : environment.asKeyValueRange()) {
        variables.insert(name, value.toString());
    }
    process_.setProcessEnvironment(variables);
    process_.setWorkingDirectory(folder_.path()); // Godot leaves its logs there.
    process_.setProcessChannelMode(QProcess::MergedChannels);
    process_.start(command.first(), command.mid(1));
    if (!process_.waitForStarted()) {
        must<void>(badInput("cannot run {}; ./dev test installs it", command[0].toStdString()));
    }
}

void Program::signal(int number) const {
    if (process_.state() == QProcess::Running) {
        ::kill(static_cast<pid_t>(process_.processId()), number);
    }
}

bool Program::says(const QString& text) {
    const auto settled = [&] {
        return output().contains(text) || process_.state() == QProcess::NotRunning;
    };
    if (!QTest::qWaitFor(settled, patience) || !output().contains(text)) {
        qWarning("no '%s' in: %s", qPrintable(text), qPrintable(output().right(2000)));
        return false;
    }
    return true;
}

bool Program::ends(int milliseconds) {
    const auto ended = [&] { return process_.state() == QProcess::NotRunning; };
    // Godot reports a fault in a script, and carries on.
    if (!QTest::qWaitFor(ended, milliseconds) || process_.exitStatus() != QProcess::NormalExit ||
        process_.exitCode() != 0 || output().contains("SCRIPT ERROR")) {
        qWarning("%s did not end well: %s", qPrintable(process_.program()),
                 qPrintable(output().right(2000)));
        return false;
    }
    return true;
}

const QString& Program::output() {
    return output_ += process_.readAll();
}

Game::Game(const QStringList& command, Settings settings) {
    settings["STOP_FILE"] = file("stop");
    start(command, settings);
}

int Game::tick() {
    return static_cast<int>(output().count("tick "));
}

bool Game::finish() {
    return QFile(file("stop")).open(QIODevice::WriteOnly) && ends();
}

} // namespace seedscope::test
