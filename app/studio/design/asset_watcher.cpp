#include "app/studio/design/asset_watcher.h"

#include <QDir>

namespace seedscope {

AssetWatcher::AssetWatcher() {
    // One save is several events.
    settled_.setSingleShot(true);
    settled_.setInterval(40);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settled_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, &settled_,
            qOverload<>(&QTimer::start));
    connect(&settled_, &QTimer::timeout, this, &AssetWatcher::changed);
}

void AssetWatcher::watch(const Recipe& recipe, const Plan* plan) {
    if (plan != nullptr) {
        elsewhere_.clear();
        for (const auto& [key, asset] : plan->inputs().assets) {
            for (const std::filesystem::path& file : asset->files) {
                elsewhere_.append(QString::fromStdString(file.string()));
            }
        }
    }
    QSet<QString> wanted(elsewhere_.begin(), elsewhere_.end());
    for (const Param& param : recipe.generator->params) {
        const auto* declared = std::get_if<AssetParam>(&param.type);
        const std::string location = toText(recipe.values.at(param.key));
        if (declared != nullptr && !isBundled(location) && !recipe.held(param.key)) {
            const QDir folder(QString::fromStdString(location));
            wanted.insert(folder.path());
            if (const Result<AssetFolder> opened = AssetFolder::open(*declared->type, location)) {
                for (const std::string& name : opened->names()) {
                    wanted.insert(folder.filePath(QString::fromStdString(name)));
                }
            }
        }
    }
    for (const QString& path : watcher_.files() + watcher_.directories()) {
        if (!wanted.remove(path)) {
            watcher_.removePath(path);
        }
    }
    if (!wanted.isEmpty()) {
        watcher_.addPaths(wanted.values());
    }
}

} // namespace seedscope
