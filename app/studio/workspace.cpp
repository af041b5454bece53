#include "app/studio/workspace.h"

#include <QDir>
#include <QMimeData>
#include <QUrl>

namespace seedscope {

bool isRecording(const QString& path) {
    return QDir::match("*.seedcap *.jsonl", QFileInfo(path).fileName()) ||
           (QFileInfo(path).isDir() && !QDir(path, "*.jsonl").isEmpty(QDir::Files));
}

bool isCaptureFile(const QString& path) {
    return path.endsWith(".seedcap", Qt::CaseInsensitive);
}

QStringList filesOf(const QMimeData& data) {
    QStringList files;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) {
            files << url.toLocalFile();
        }
    }
    return files;
}

} // namespace seedscope
