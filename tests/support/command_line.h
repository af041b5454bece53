#pragma once

#include "tests/support/test.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace seedscope::test {

struct Finished {
    int status = -1;
    QByteArray out;
    QString err;

    [[nodiscard]] QJsonDocument json() const { return QJsonDocument::fromJson(out); }
};

/// Runs the real `seedscope`, where there is no display of any kind.
inline Finished runCli(const QStringList& arguments, const QString& folder = {}) {
    QProcess process;
    QProcessEnvironment environment;
    environment.insert("HOME", QDir::homePath());
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder);
    process.start(program("seedscope"), arguments);
    process.waitForFinished(120000);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace seedscope::test
