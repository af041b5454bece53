#include "app/studio/main_window.h"

#include "app/studio/capture/capture_browser.h"
#include "app/studio/capture/captures_folder.h"
#include "app/studio/capture/review_sheet.h"
#include "app/studio/recent.h"
#include "app/studio/workspace.h"
#include "widgets/chrome/banner.h"
#include "widgets/chrome/controls.h"
#include "widgets/chrome/segments.h"
#include "widgets/theme/icons.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QFileDialog>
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

std::string nameInCaptures(const Workspace& workspace) {
    return workspace.name().toLower().toStdString();
}

} // namespace

MainWindow::MainWindow() {
    useTheme(QSettings().value("window/light").toBool());
    setWindowIcon(themedIcon("seedscope"));
    switch_ = new Segments;
    toolbars_ = new QStackedWidget;
    pages_ = new QStackedWidget;
    connect(switch_, &Segments::chosen, this, [this](int i) { showWorkspace(workspaces_[i]); });

    QAction* themeAction =
        makeAction(this, {"window.theme", tr("Light or Dark Theme"), "theme"}, switchTheme);
    QAction* captureAction = makeAction(
        this, {"window.capture", tr("Capture"), "camera", {Qt::Key_F12}}, [this] { capture(); });
    captureAction->setStatusTip(
        tr("Writes what you see into one file, as a bug report that replays."));
    browse_ = makeAction(
        this, {"window.browse", tr("Browse Captures"), "captures", {Qt::CTRL | Qt::Key_B}},
        [this] { showWorkspace(browse_->isChecked() ? &browser() : working_); });
    browse_->setCheckable(true);
    windowMenu_ = new QMenu(tr("&Window"), this);
    windowMenu_->addSeparator();
    windowMenu_->addActions({captureAction, browse_});
    windowMenu_->addAction(makeAction(this, {"window.capturesFolder", tr("Keep Captures In…")},
                                      [this] { askForCapturesFolder(); }));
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
    QBoxLayout* corner = row(nullptr, 2);
    corner->addWidget(toolButton(captureAction));
    corner->addWidget(toolButton(browse_));
    corner->addWidget(toolButton(themeAction));
    bar->addWidget(divider());
    bar->addLayout(corner);
    refusal_ = new Banner;
    refusal_->setObjectName("refusal");

    setCentralWidget(new QWidget);
    QBoxLayout* layout = column(centralWidget(), 0);
    layout->addWidget(topBar);
    layout->addWidget(refusal_);
    layout->addWidget(pages_, 1);
    setAcceptDrops(true);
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

MainWindow::~MainWindow() {
    delete sheet_; // it may still be writing what a workspace has
    hide();
    while (!workspaces_.empty()) {
        delete workspaces_.takeLast(); // one may work on what an earlier one holds
    }
}

void MainWindow::addWorkspace(Workspace* workspace) {
    const auto index = static_cast<int>(workspaces_.size());
    workspaces_ << workspace;
    addPage(workspace);
    QAction* action = makeAction(
        this, {"window.workspace", workspace->name(), {}, {Qt::CTRL | Qt::Key(Qt::Key_1 + index)}},
        [this, workspace] { showWorkspace(workspace); });
    windowMenu_->insertAction(windowMenu_->actions()[index], action);
    switch_->addSegment(workspace->name(), action->toolTip());
    if (index == 0) {
        showWorkspace(workspace);
    }
}

void MainWindow::addPage(Workspace* page) {
    pages_->addWidget(page);
    toolbars_->addWidget(page->toolbar());
    page->installEventFilter(this);
    connect(page, &Workspace::wantsAttention, this, [this, page] { showWorkspace(page); });
    connect(page, &Workspace::handedOn, this, &MainWindow::open);
    connect(page, &Workspace::wantsCapture, this, &MainWindow::capture);
    connect(page, &Workspace::announced, this, &MainWindow::announce);
}

void MainWindow::showWorkspace(Workspace* workspace) {
    pages_->setCurrentWidget(workspace);
    toolbars_->setCurrentIndex(pages_->currentIndex());
    switch_->setCurrent(static_cast<int>(workspaces_.indexOf(workspace)));
    browse_->setChecked(workspace == browser_);
    if (workspace != browser_) {
        working_ = workspace;
    }
    menuBar()->clear();
    for (QMenu* menu : workspace->menus()) {
        menuBar()->addMenu(menu);
    }
    menuBar()->addMenu(windowMenu_);
    workspace->setFocus();
    showTitle();
}

CaptureBrowser& MainWindow::browser() {
    if (browser_ == nullptr) {
        browser_ = new CaptureBrowser;
        addPage(browser_);
    }
    return *browser_;
}

bool MainWindow::isBusyWithFiles() const {
    return browser_ != nullptr && !browser_->isSettled();
}

Result<void> MainWindow::open(const QStringList& files) {
    refusal_->hide();
    const QFileInfo only(files.size() == 1 ? files.front() : QString());
    if (only.isDir() && !isRecording(only.filePath())) {
        browser().take(files);
        showWorkspace(browser_);
    } else if (!isCaptureFile(only.filePath())) {
        handOut(files);
    } else if (Result<void> opened = openCapture(only.absoluteFilePath()); !opened) {
        refusal_->say(Banner::Kind::Error, QString::fromStdString(opened.error().message));
        return opened;
    }
    return {};
}

void MainWindow::handOut(const QStringList& files) {
    for (Workspace* workspace : workspaces_) {
        if (workspace->take(files)) {
            showWorkspace(workspace);
            return;
        }
    }
}

Result<void> MainWindow::openCapture(const QString& file) {
    SEEDSCOPE_TRY(capture, readCapture(file.toStdString()));
    for (Workspace* workspace : workspaces_) {
        if (!workspace->mayTurnTo(capture)) {
            return {};
        }
    }
    Workspace* chosen = nullptr;
    for (Workspace* workspace : workspaces_) {
        if (workspace->showCapture(capture, file) &&
            (chosen == nullptr || nameInCaptures(*workspace) == capture.view.workspace)) {
            chosen = workspace;
        }
    }
    noteRecent(file);
    if (chosen == nullptr && !capture.version.empty() &&
        !hasStreams(file.toStdString()).value_or(true)) {
        browser().lookUp(file); // only a note and a screenshot
        showWorkspace(browser_);
    } else if (chosen == nullptr) {
        handOut({file}); // a plain recording
    } else {
        showWorkspace(chosen);
        announce(tr("Opened %1").arg(QFileInfo(file).fileName()));
    }
    return {};
}

void MainWindow::capture() {
    if (sheet_ != nullptr && sheet_->isVisible()) {
        return;
    }
    if (pages_->currentWidget() != working_) {
        showWorkspace(working_); // a picture of the browser would give other captures away
    }
    CaptureDraft draft;
    draft.capture.view.workspace = nameInCaptures(*working_);
    for (Workspace* workspace : workspaces_) {
        workspace->addTo(draft, workspace == working_);
    }
    statusBar()->clearMessage(); // old news, which may name any file
    sheet_ = new ReviewSheet(std::move(draft), Screenshot::of(*this), this);
    sheet_->setAttribute(Qt::WA_DeleteOnClose);
    connect(sheet_, &ReviewSheet::announced, this, &MainWindow::announce);
    sheet_->open();
}

void MainWindow::askForCapturesFolder() {
    const QString folder =
        QFileDialog::getExistingDirectory(this, tr("Keep Captures In"), capturesFolder());
    if (!folder.isEmpty()) {
        setCapturesFolder(folder);
        announce(tr("Captures go to %1").arg(folder));
    }
}

void MainWindow::announce(const QString& text) {
    statusBar()->showMessage(text, announcementMilliseconds);
}

void MainWindow::showTitle() {
    const auto* current = static_cast<Workspace*>(pages_->currentWidget());
    const QString title = current->windowTitle();
    setWindowTitle((title.isEmpty() ? current->name() : title) + " — Seedscope");
}

bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::WindowTitleChange) {
        showTitle();
    }
    return QMainWindow::eventFilter(watched, event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!filesOf(*event->mimeData()).empty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    open(filesOf(*event->mimeData()));
}

void MainWindow::closeEvent(QCloseEvent* event) {
    for (Workspace* workspace : workspaces_) {
        if (!workspace->mayClose()) {
            event->ignore();
            return;
        }
    }
    QSettings().setValue("window/geometry", saveGeometry());
}

} // namespace seedscope
