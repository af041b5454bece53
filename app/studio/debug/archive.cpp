#include "app/studio/debug/archive.h"

#include "genlib/core/files.h"
#include "widgets/world/peer_look.h"

#include <QDateTime>
#include <QDir>
#include <QSettings>
#include <QStandardPaths>

namespace seedscope {
namespace {

const char* const keepsKey = "debug/keepsRecordings";
const char* const budgetKey = "debug/budget";
const char* const oldBudgetKey = "debug/oldBudget";

/// A key for each file, so that two studios do not write over each other's lists.
struct Ledger : QSettings {
    Ledger() { beginGroup("automaticRecordings"); }
};

} // namespace

ArchiveSettings ArchiveSettings::load() {
    const QSettings settings;
    const auto bytes = [&](const char* key, std::uint64_t usual) -> std::uint64_t {
        const qulonglong stored = settings.value(key).toULongLong();
        return stored > 0 ? stored : usual;
    };
    const ArchiveSettings usual;
    return {settings.value(keepsKey, usual.keeps).toBool(), bytes(budgetKey, usual.budget),
            bytes(oldBudgetKey, usual.oldBudget)};
}

void ArchiveSettings::store() const {
    QSettings settings;
    settings.setValue(keepsKey, keeps);
    settings.setValue(budgetKey, qulonglong{budget});
    settings.setValue(oldBudgetKey, qulonglong{oldBudget});
}

ArchiveSlot::ArchiveSlot(const QString& file) : file_(file), lock_(file + ".lock") {
    lock_.setStaleLockTime(0); // It is stale once its process has ended, and not before.
}

QString ArchiveSlot::folder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
           "/seedscope/recordings";
}

Result<std::unique_ptr<ArchiveSlot>> ArchiveSlot::claim(std::uint64_t oldBudget) {
    const QDir place(folder());
    place.mkpath(".");
    const QString date = QDateTime::currentDateTime().toString("yyyy-MM-dd_HH-mm-ss");
    for (int number = 1;; ++number) {
        const QString name = date + (number > 1 ? QString("_%1").arg(number) : "") + ".seedcap";
        auto slot = std::make_unique<ArchiveSlot>(place.filePath(name));
        if (slot->lock_.tryLock() && !place.exists(name)) {
            Ledger().setValue(name, true);
            prune(oldBudget);
            return slot;
        }
        if (slot->lock_.error() > QLockFile::LockFailedError) {
            return badInput("cannot write in {}", folder().toStdString());
        }
    }
}

void ArchiveSlot::prune(std::uint64_t oldBudget) {
    Ledger ledger;
    QStringList names = ledger.childKeys();
    std::ranges::sort(names, std::greater(), [](const QString& name) {
        return QFileInfo(QDir(folder()), name).lastModified();
    });
    std::uint64_t bytes = 0;
    for (const QString& name : names) {
        ArchiveSlot old(QDir(folder()).filePath(name));
        if (!old.lock_.tryLock()) {
            continue;
        }
        bytes += QFileInfo(old.file_).size();
        if (bytes > oldBudget && QFile::remove(old.file_)) {
            QFile::remove(old.file_ + "-journal");
        }
        if (!QFile::exists(old.file_)) {
            ledger.remove(name);
        }
    }
}

void ArchiveSlot::release(const QString& file) {
    const QFileInfo saved(QFileInfo(file).canonicalFilePath());
    if (saved.dir() == QDir(folder())) {
        Ledger().remove(saved.fileName());
    }
}

QString placeText(const QString& path) {
    return QString::fromStdString(withTilde(path.toStdString()));
}

QString sizeText(std::uint64_t bytes) {
    const char* const units[] = {" kB", " MB", " GB", " TB"};
    double size = static_cast<double>(bytes) / 1000;
    std::size_t unit = 0;
    for (; size >= 999.5 && unit + 1 < std::size(units); ++unit) {
        size /= 1000;
    }
    return roughText(size) + units[unit];
}

} // namespace seedscope
