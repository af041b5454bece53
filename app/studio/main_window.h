#pragma once

#include "genlib/core/result.h"

#include <QMainWindow>
#include <QPointer>

class QStackedWidget;

namespace seedscope {

class Banner;
class CaptureBrowser;
class ReviewSheet;
class Segments;
class Workspace;

/// The frame around the workspaces: their switch, menus and toolbars, the theme, and what
/// concerns them all: taking a capture, and handing files to whichever they are for.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// Takes it over. Its window title is the window's while it is current.
    void addWorkspace(Workspace* workspace);

    void showWorkspace(Workspace* workspace);

    /// Shows files, or a folder of captures, where they belong. What is wrong with a capture is
    /// also shown in a banner.
    Result<void> open(const QStringList& files);

    /// Whether a folder of captures is still being read.
    [[nodiscard]] bool isBusyWithFiles() const;

    /// Writes a capture of what is on screen, and shows it for review.
    void capture();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addPage(Workspace* page);
    CaptureBrowser& browser();
    void showTitle();
    Result<void> openCapture(const QString& file);
    void handOut(const QStringList& files);
    void announce(const QString& text);
    void askForCapturesFolder();

    Segments* switch_;
    QStackedWidget* toolbars_;
    QStackedWidget* pages_; ///< The workspaces, and the browser once it has been asked for.
    QList<Workspace*> workspaces_;
    Workspace* working_ = nullptr; ///< The current one, or the one that the browser hides.
    CaptureBrowser* browser_ = nullptr;
    QAction* browse_;
    QMenu* windowMenu_;
    Banner* refusal_;
    QPointer<ReviewSheet> sheet_;
};

} // namespace seedscope
