#pragma once

#include "app/studio/design/latest_job.h"

#include <QFileSystemWatcher>
#include <QStandardItemModel>
#include <QTimer>

namespace seedscope {

/// The captures in a folder and below it, one a row. It reads them off the UI thread, the newest
/// first, and follows the folder.
class CaptureList : public QStandardItemModel {
    Q_OBJECT

public:
    /// Besides these, a row displays its note, or else the name of its file.
    enum Role {
        FileRole = Qt::UserRole,
        StampRole,   ///< Changes when the file does.
        SubjectRole, ///< What it is of, or why it cannot be read.
        WhenRole,
        OrderRole, ///< The time of the capture, to sort by.
        WordsRole, ///< All that a search looks through.
        IsUnreadableRole,
        ThumbnailRole, ///< Not valid until it has been fetched.
        StandingRole,  ///< What its replay gave, such as "same".
        IsSetbackRole,
        ReplayRole, ///< The same at length.
    };

    CaptureList();

    [[nodiscard]] const QString& folder() const { return folder_; }
    void setFolder(const QString& folder);

    /// Why the folder cannot be listed. One that is not there yet is only empty.
    [[nodiscard]] const QString& trouble() const { return trouble_; }

    /// Reads what has changed.
    void refresh();

    [[nodiscard]] bool isReading() const { return !reading_.isIdle(); }

    /// Does nothing while it is busy with another, so ask again after `thumbnailFetched`.
    void fetchThumbnail(const QString& file, QSize size);

    /// Replays the files one after the other, in place of any that were waiting.
    void replay(QStringList files);
    [[nodiscard]] qsizetype replaysLeft() const { return toReplay_.size(); }

signals:
    void progressed();
    void thumbnailFetched();

private:
    struct Scan;

    static Scan scan(const QString& folder, const QHash<QString, QString>& stamps);
    void take(const Scan& found);

    QString folder_;
    QString trouble_;
    QHash<QString, QStandardItem*> items_; ///< By file, like `stamps_`.
    QHash<QString, QString> stamps_;       ///< Size and time, as they were when it was read.
    QStringList toReplay_;
    QFileSystemWatcher watcher_;
    QTimer due_;
    LatestJob reading_;
    LatestJob painting_;
    LatestJob replaying_;
};

} // namespace seedscope
