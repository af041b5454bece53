#pragma once

#include "genlib/core/plan.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace seedscope {

/// Tells when another program has saved, added or removed a file of a recipe's assets.
class AssetWatcher : public QObject {
    Q_OBJECT

public:
    AssetWatcher();

    /// The folders, all that is in them, and what the last good `plan` read from elsewhere. Call it
    /// after each change, since an editor that saves by renaming ends the watch on that file.
    void watch(const Recipe& recipe, const Plan* plan);

signals:
    void changed();

private:
    QFileSystemWatcher watcher_;
    QTimer settled_;
    QStringList elsewhere_;
};

} // namespace seedscope
