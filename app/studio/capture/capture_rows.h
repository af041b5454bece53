#pragma once

#include <QListView>

class QSortFilterProxyModel;

namespace seedscope {

class CaptureList;

/// Shows the captures that a search finds, the newest first, and fetches the thumbnails in view.
class CaptureRows : public QListView {
    Q_OBJECT

public:
    explicit CaptureRows(CaptureList& list);

    /// A capture has to have each of the words.
    void search(const QString& words);

    /// Of all the rows, from the top.
    [[nodiscard]] QStringList valuesOf(int role) const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    CaptureList& list_;
    QSortFilterProxyModel* found_;
};

} // namespace seedscope
