#pragma once

#include "app/studio/capture/capture_list.h"
#include "app/studio/workspace.h"

class QLabel;
class QLineEdit;
class QPushButton;
class QStackedWidget;

namespace seedscope {

class CapturePreview;
class CaptureRows;

/// Lists, searches and replays a folder of captures.
class CaptureBrowser : public Workspace {
    Q_OBJECT

public:
    CaptureBrowser();

    [[nodiscard]] QString name() const override { return tr("Captures"); }
    [[nodiscard]] QList<QMenu*> menus() const override { return menus_; }
    [[nodiscard]] QWidget* toolbar() const override { return toolbar_; }

    /// Takes a folder.
    bool take(const QStringList& files) override;

    /// Lists its folder, and searches for its name.
    void lookUp(const QString& file);

    /// Whether the list, the preview and any replays are done.
    [[nodiscard]] bool isSettled() const;

protected:
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void makeMenusAndToolbar();
    QWidget* makeEmptyPage();
    void askForFolder();
    void replayAll();
    void showProgress();
    [[nodiscard]] QString tally() const;
    void showWhyEmpty();

    CaptureList list_;
    bool followsCaptures_ = true; ///< It shows the folder that the capture key writes to.
    QWidget* toolbar_;
    QLineEdit* search_;
    QLabel* tally_;
    CaptureRows* rows_;
    CapturePreview* preview_;
    QStackedWidget* pages_;
    QLabel* emptyTitle_;
    QLabel* emptyAdvice_;
    QPushButton* emptyRemedy_;
    QAction* folderAction_ = nullptr;
    QAction* replayAction_ = nullptr;
    QList<QMenu*> menus_;
};

} // namespace seedscope
