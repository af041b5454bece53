#include "app/studio/recent.h"

#include <QSettings>

namespace seedscope {

QStringList recentFiles() {
    return QSettings().value(recentFilesKey).toStringList();
}

void noteRecent(const QString& entry, const char* key) {
    constexpr int mostRecent = 10;
    QStringList entries = QSettings().value(key).toStringList();
    entries.removeAll(entry);
    entries.prepend(entry);
    QSettings().setValue(key, entries.mid(0, mostRecent));
}

} // namespace seedscope
