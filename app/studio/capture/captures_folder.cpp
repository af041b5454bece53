#include "app/studio/capture/captures_folder.h"

#include <QDateTime>
#include <QDesktopServices>
#include <QDir>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>
#include <QUrl>

namespace seedscope {
namespace {

const char* const folderKey = "captures/folder";

/// Never a peer's name, which the user may yet leave out.
QString topicOf(const Capture& capture) {
    if (capture.seed && capture.view.workspace != "debug") {
        const Recipe& recipe = capture.seed->recipe;
        return QString("%1-%2")
            .arg(QString::fromStdString(recipe.generator->name))
            .arg(recipe.seed);
    }
    if (!capture.incident) {
        return "studio";
    }
    const std::vector<CapturedFinding>& findings = capture.incident->findings;
    return findings.empty() ? "run"
                            : QString::fromStdString(findings.front().cause)
                                  .replace(QRegularExpression(R"(\W)"), "-");
}

} // namespace

QString capturesFolder() {
    const QDir documents(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
    return QSettings().value(folderKey, documents.filePath("Seedscope Captures")).toString();
}

void setCapturesFolder(const QString& folder) {
    QSettings().setValue(folderKey, QDir(folder).absolutePath());
}

Result<QString> claimCaptureName(const QString& folder, const Capture& capture) {
    QDir().mkpath(folder);
    const QString stem = QDir(folder).filePath(
        topicOf(capture) + QDateTime::currentDateTime().toString("_yyyy-MM-dd_HHmmss"));
    for (int number = 1;; ++number) {
        QFile file(stem + (number > 1 ? QString::number(-number) : QString()) + ".seedcap");
        if (file.open(QFile::NewOnly)) {
            return file.fileName();
        }
        if (!file.exists()) {
            return badInput("cannot write into {}: {}. Save As keeps this capture elsewhere.",
                            folder.toStdString(), file.errorString().toStdString());
        }
    }
}

void showInFolder(const QString& file) {
    QDesktopServices::openUrl(QUrl::fromLocalFile(QFileInfo(file).absolutePath()));
}

} // namespace seedscope
