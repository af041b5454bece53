#include "app/studio/main_window.h"

#include "app/studio/workspace.h"
#include "widgets/chrome/controls.h"
#include "widgets/chrome/segments.h"
#include "widgets/theme/icons.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QGuiApplication>
#include <QMenuBar>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QStyle>
#include <QToolButton>

namespace seedscope {
namespace {

constexpr int announcementMilliseconds = 6000;

void useTheme(bool light) {
    applyTheme(light ? ThemeKind::Light : ThemeKind::Dark);
}

void switchTheme() {
    const bool light = theme().kind == ThemeKind::Dark;
    QSettings().setValue("window/light", light);
    useTheme(light);
}

} // namespace

MainWindow::MainWindow() {
    useTheme(QSettings().value("window/light").toBool());
    setWindowIcon(themedIcon("seedscope"));
    switch_ = new Segments;
    toolbars_ = new QStackedWidget;
    workspaces_ = new QStackedWidget;
    connect(switch_, &Segments::chosen, this, [this](int i) { showWorkspace(workspaceAt(i)); });

    QAction* themeAction =
        makeAction(this, {"window.theme", tr("Light or Dark Theme"), "theme"}, switchTheme);
    windowMenu_ = new QMenu(tr("&Window"), this);
    windowMenu_->addSeparator();
    windowMenu_->addAction(themeAction);
    windowMenu_->addAction(makeAction(this, {"window.quit", tr("Quit"), {}, {Qt::CTRL | Qt::Key_Q}},
                                      [this] { close(); }));

    auto* topBar = new QFrame;
    setRole(topBar, "topBar");
    QBoxLayout* bar = row(topBar, 12);
    bar->setContentsMargins(10, 4, 10, 7);
    bar->addWidget(switch_);
    bar->addWidget(toolbars_, 1);
    bar->addWidget(toolButton(themeAction));

    setCentralWidget(new QWidget);
    QBoxLayout* layout = column(centralWidget(), 0);
    layout->addWidget(topBar);
    layout->addWidget(workspaces_, 1);
    statusBar()->setSizeGripEnabled(false);

    if (!restoreGeometry(QSettings().value("window/geometry").toByteArray())) {
        // The frame is not known until the window is shown.
        const int titleBar = style()->pixelMetric(QStyle::PM_TitleBarHeight) + 8;
        const QSize usual(1440, 900);
        // With no display, as for a screenshot, Qt makes up a small screen.
        const bool hasScreen = QGuiApplication::platformName() != "offscreen";
        resize(hasScreen ? usual.boundedTo(screen()->availableSize() - QSize(0, titleBar)) : usual);
    }
}

void MainWindow::addWorkspace(Workspace* workspace) {
    const int index = workspaces_->addWidget(workspace);
    toolbars_->addWidget(workspace->toolbar());
    QAction* action = makeAction(
        this, {"window.workspace", workspace->name(), {}, {Qt::CTRL | Qt::Key(Qt::Key_1 + index)}},
        [this, workspace] { showWorkspace(workspace); });
    windowMenu_->insertAction(windowMenu_->actions()[index], action);
    switch_->addSegment(workspace->name(), action->toolTip());

    workspace->installEventFilter(this);
    connect(workspace, &Workspace::wantsAttention, action, &QAction::trigger);
    connect(workspace, &Workspace::handedOn, this, [this](const QStringList& files) {
        for (int i = 0; i < workspaces_->count(); ++i) {
            if (workspaceAt(i)->take(files)) {
                showWorkspace(workspaceAt(i));
                return;
            }
        }
    });
    connect(workspace, &Workspace::announced, this, [this](const QString& text) {
        statusBar()->showMessage(text, announcementMilliseconds);
    });
    if (index == 0) {
        showWorkspace(workspace);
    }
}

void MainWindow::showWorkspace(Workspace* workspace) {
    workspaces_->setCurrentWidget(workspace);
    toolbars_->setCurrentIndex(workspaces_->currentIndex());
    switch_->setCurrent(workspaces_->currentIndex());
    menuBar()->clear();
    for (QMenu* menu : workspace->menus()) {
        menuBar()->addMenu(menu);
    }
    menuBar()->addMenu(windowMenu_);
    workspace->setFocus();
    showTitle();
}

Workspace* MainWindow::workspaceAt(int index) const {
    return static_cast<Workspace*>(workspaces_->widget(index));
}

void MainWindow::showTitle() {
    const Workspace* current = workspaceAt(workspaces_->currentIndex());
    const QString title = current->windowTitle();
    setWindowTitle((title.isEmpty() ? current->name() : title) + " — Seedscope");
}

bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::WindowTitleChange) {
        showTitle();
    }
    return QMainWindow::eventFilter(watched, event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    for (int i = 0; i < workspaces_->count(); ++i) {
        if (!workspaceAt(i)->mayClose()) {
            event->ignore();
            return;
        }
    }
    QSettings().setValue("window/geometry", saveGeometry());
}

} // namespace seedscope
