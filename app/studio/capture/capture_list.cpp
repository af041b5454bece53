#include "app/studio/capture/capture_list.h"

#include "app/studio/capture/contents_view.h"
#include "app/studio/capture/wording.h"
#include "netdebug/replay/replay.h"
#include "widgets/chrome/controls.h"

#include <QDateTime>
#include <QDirIterator>

namespace seedscope {
namespace {

using Row = QMap<int, QVariant>;

QString stampOf(const QFileInfo& file) {
    return QString("%1 %2").arg(file.size()).arg(file.lastModified().toMSecsSinceEpoch());
}

QString wordsOf(const Capture& capture) {
    std::string words = capture.note + ' ' + capture.version;
    if (capture.seed) {
        words += ' ' + capture.seed->expectation + ' ' + capture.seed->failure;
    }
    if (capture.incident) {
        words += ' ' + capture.incident->trigger;
        for (const auto& [name, role, build] : capture.incident->peers) {
            words += fmt::format(" {} {}", name, build);
        }
    }
    return QString::fromStdString(words);
}

Row rowOf(const QFileInfo& file, const QString& folder) {
    constexpr qsizetype longestTitle = 200;
    const Result<Capture> read = readCapture(file.filePath().toStdString(), CaptureDepth::Outline);
    Capture capture = read.value_or(Capture());
    if (capture.created.empty()) {
        capture.created = file.lastModified().toUTC().toString(Qt::ISODate).toStdString();
    }
    const QString name = QDir(folder).relativeFilePath(file.filePath());
    const QString subject =
        !read ? QString::fromStdString(read.error().message).replace(file.filePath(), "it")
        : capture.seed || capture.incident
            ? subjectOf(capture)
            : QObject::tr(capture.version.empty() ? "A recording" : "No seed and no run");
    const QString note = QString::fromStdString(capture.note).simplified().left(longestTitle);
    return {{Qt::DisplayRole, note.isEmpty() ? name : note},
            {Qt::ToolTipRole, plainTip((note + '\n' + name).trimmed())},
            {CaptureList::FileRole, file.filePath()},
            {CaptureList::StampRole, stampOf(file)},
            {CaptureList::SubjectRole, subject},
            {CaptureList::WhenRole, whenAndBy(capture)},
            {CaptureList::OrderRole, QString::fromStdString(capture.created) + name},
            {CaptureList::WordsRole, QStringList{name, subject, wordsOf(capture)}.join(' ')},
            {CaptureList::IsUnreadableRole, !read}};
}

} // namespace

struct CaptureList::Scan {
    QString trouble;
    QStringList folders;
    QSet<QString> files;
    std::vector<Row> read;
    bool hasMore = false;
};

CaptureList::CaptureList() {
    due_.setSingleShot(true);
    due_.setInterval(200);
    connect(&due_, &QTimer::timeout, this, &CaptureList::refresh);
    // Not put off by later changes, which a recording that grows there never stops making.
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!due_.isActive()) {
            due_.start();
        }
    });
}

void CaptureList::setFolder(const QString& folder) {
    if (std::exchange(folder_, folder) != folder) {
        reading_.cancel();
        replay({});
        items_.clear();
        stamps_.clear();
        trouble_.clear();
        setRowCount(0);
    }
    refresh();
}

void CaptureList::refresh() {
    if (isReading()) {
        due_.start();
    } else {
        reading_.request([this, folder = folder_, stamps = stamps_](const std::stop_token&) {
            return [this, found = scan(folder, stamps)] { take(found); };
        });
    }
    emit progressed();
}

/// Reads for a moment only, so that the list fills as it goes.
CaptureList::Scan CaptureList::scan(const QString& folder, const QHash<QString, QString>& stamps) {
    constexpr int milliseconds = 80;
    constexpr qsizetype mostWatched = 256;
    if (!QFileInfo::exists(folder)) {
        return {};
    }
    const auto listed = capturesIn(folder.toStdString());
    if (!listed) {
        return {.trouble = QString::fromStdString(listed.error().message)};
    }
    Scan found = {.folders = {folder}};
    QDirIterator below(folder, QDir::Dirs | QDir::NoDotAndDotDot, QDirIterator::Subdirectories);
    while (below.hasNext() && found.folders.size() < mostWatched) {
        found.folders << below.next();
    }
    std::multimap<qint64, QFileInfo, std::greater<>> changed;
    for (const std::filesystem::path& path : *listed) {
        const QFileInfo file(path);
        found.files << file.filePath();
        if (stamps.value(file.filePath()) != stampOf(file)) {
            changed.emplace(file.lastModified().toMSecsSinceEpoch(), file);
        }
    }
    const QDeadlineTimer deadline(milliseconds);
    for (const auto& [time, file] : changed) {
        found.read.push_back(rowOf(file, folder));
        if (deadline.hasExpired()) {
            break;
        }
    }
    found.hasMore = found.read.size() < changed.size();
    return found;
}

void CaptureList::take(const Scan& found) {
    trouble_ = found.trouble;
    for (const QString& watched : watcher_.directories()) {
        if (!found.folders.contains(watched)) {
            watcher_.removePath(watched);
        }
    }
    // What came between the listing and the watch would go unseen.
    if (!found.folders.empty() && watcher_.addPaths(found.folders).size() < found.folders.size()) {
        due_.start();
    }
    for (const QString& file : items_.keys()) {
        if (!found.files.contains(file)) {
            stamps_.remove(file);
            removeRow(items_.take(file)->row());
        }
    }
    QList<QStandardItem*> added;
    for (const Row& row : found.read) {
        const QString file = row[FileRole].toString();
        stamps_[file] = row[StampRole].toString();
        if (QStandardItem* known = items_.value(file)) {
            Row anew = row;
            for (const Role stale : {ThumbnailRole, StandingRole, IsSetbackRole, ReplayRole}) {
                anew[stale] = {};
            }
            setItemData(known->index(), anew);
        } else {
            QStandardItem* item = added.emplace_back(items_[file] = new QStandardItem);
            for (const auto [role, value] : row.asKeyValueRange()) {
                item->setData(value, role);
            }
        }
    }
    invisibleRootItem()->appendRows(added);
    found.hasMore ? refresh() : emit progressed();
}

void CaptureList::fetchThumbnail(const QString& file, QSize size) {
    if (!painting_.isIdle()) {
        return;
    }
    painting_.request([this, file, size](const std::stop_token&) {
        const auto paint = [size](const Capture& capture) {
            return pictureOf(capture, size, capture.view.workspace != "debug");
        };
        return [this, file, image = readCapture(file.toStdString()).map(paint).value_or(QImage())] {
            if (QStandardItem* item = items_.value(file)) {
                item->setData(image, ThumbnailRole);
            }
            emit thumbnailFetched();
        };
    });
}

void CaptureList::replay(QStringList files) {
    toReplay_ = std::move(files);
    replaying_.cancel();
    if (!toReplay_.empty()) {
        replaying_.request([this, file = toReplay_.front()](const std::stop_token&) {
            Replayed replayed = replayCapture(file.toStdString());
            replayed.note.clear(); // the browser shows it already
            QStringList lines = {QString::fromStdString(summaryOf(replayed))};
            std::ranges::transform(detailsOf(replayed), std::back_inserter(lines),
                                   QString::fromStdString);
            const Row marks = {
                {StandingRole, QString::fromStdString(std::string(nameOf(replayed.status)))},
                {IsSetbackRole, isSetback(replayed.status)},
                {ReplayRole, lines.join('\n')}};
            return [this, file, marks] {
                if (const QStandardItem* item = items_.value(file)) {
                    setItemData(item->index(), marks);
                }
                replay(toReplay_.mid(1));
            };
        });
    }
    emit progressed();
}

} // namespace seedscope
