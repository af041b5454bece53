#pragma once

#include <QMainWindow>

class QStackedWidget;

namespace seedscope {

class Segments;
class Workspace;

/// The frame around the workspaces: their switch, menus and toolbars, and the theme.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();

    /// Takes it over. Its window title is the window's while it is current.
    void addWorkspace(Workspace* workspace);

    void showWorkspace(Workspace* workspace);

protected:
    void closeEvent(QCloseEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] Workspace* workspaceAt(int index) const;
    void showTitle();

    Segments* switch_;
    QStackedWidget* toolbars_;
    QStackedWidget* workspaces_;
    QMenu* windowMenu_;
};

} // namespace seedscope
