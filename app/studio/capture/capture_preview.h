#pragma once

#include "app/studio/design/latest_job.h"
#include "netdebug/capture/capture.h"

#include <QWidget>

class QLabel;

namespace seedscope {

class ContentsView;

/// All that one capture of the browser holds, and what can be done with it.
class CapturePreview : public QWidget {
    Q_OBJECT

public:
    CapturePreview();
    ~CapturePreview() override;

    /// A row of a `CaptureList`, or none.
    void setRow(const QModelIndex& row);

    /// Open, Copy Report, the exports and Show in Folder.
    [[nodiscard]] const QList<QAction*>& captureActions() const { return actions_; }

    [[nodiscard]] bool isSettled() const { return reading_.isIdle(); }

signals:
    void wantsOpened(const QString& file);
    void announced(const QString& text);

private:
    void makeActions();
    void read();
    void showCapture();
    void exportAs(const QString& extension);

    QString file_;
    QString stamp_;
    std::optional<Capture> capture_;
    QList<QAction*> actions_;
    QLabel* subject_;
    QLabel* when_;
    QLabel* note_;
    QLabel* expectation_;
    QLabel* state_;
    QLabel* replay_;
    ContentsView* contents_;
    LatestJob reading_;
    QThreadPool exports_;
};

} // namespace seedscope
