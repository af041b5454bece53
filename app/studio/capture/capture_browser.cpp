#include "app/studio/capture/capture_browser.h"

#include "app/studio/capture/capture_preview.h"
#include "app/studio/capture/capture_rows.h"
#include "app/studio/capture/captures_folder.h"
#include "genlib/core/files.h"
#include "widgets/chrome/controls.h"
#include "widgets/theme/icons.h"

#include <QAction>
#include <QBoxLayout>
#include <QCoreApplication>
#include <QFileDialog>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QStackedWidget>
#include <QToolButton>

namespace seedscope {

CaptureBrowser::CaptureBrowser()
    : toolbar_(new QWidget(this)), search_(new QLineEdit), tally_(plainLabel({}, "muted")),
      rows_(new CaptureRows(list_)), preview_(new CapturePreview), pages_(new QStackedWidget),
      emptyTitle_(plainLabel({}, "title")), emptyAdvice_(plainLabel({}, "muted")),
      emptyRemedy_(new QPushButton) {
    makeMenusAndToolbar();
    auto* full = new QWidget;
    auto* line = new QFrame;
    setRole(line, "divider");
    line->setFixedWidth(1);
    QBoxLayout* halves = row(full, 0);
    halves->addWidget(rows_, 1);
    halves->addWidget(line);
    halves->addWidget(preview_);
    pages_->addWidget(makeEmptyPage());
    pages_->addWidget(full);
    column(this)->addWidget(pages_);
    setFocusProxy(search_);

    const auto open = [this](const QString& file) { emit handedOn({file}); };
    connect(&list_, &CaptureList::progressed, this, &CaptureBrowser::showProgress);
    connect(rows_->selectionModel(), &QItemSelectionModel::currentChanged, preview_,
            &CapturePreview::setRow);
    connect(rows_, &QListView::activated, this,
            [open](const QModelIndex& row) { open(row.data(CaptureList::FileRole).toString()); });
    connect(preview_, &CapturePreview::wantsOpened, this, open);
    connect(preview_, &CapturePreview::announced, this, &Workspace::announced);
    connect(search_, &QLineEdit::returnPressed, preview_->captureActions().front(),
            &QAction::trigger);
    connect(search_, &QLineEdit::textChanged, this, [this](const QString& words) {
        rows_->search(words);
        showProgress();
    });
}

void CaptureBrowser::makeMenusAndToolbar() {
    QAction* choose =
        makeAction(this, {"captures.choose", tr("Open a Folder…"), "open", {QKeySequence::Open}},
                   [this] { askForFolder(); });
    folderAction_ = makeAction(this, {"captures.folder", {}, "open"}, [this] { askForFolder(); });
    QAction* own = makeAction(this, {"captures.own", tr("My Captures")}, [this] {
        followsCaptures_ = true;
        list_.setFolder(capturesFolder());
    });
    QAction* find =
        makeAction(this, {"captures.find", tr("Search"), {}, {QKeySequence::Find}}, [this] {
            search_->setFocus();
            search_->selectAll();
        });
    replayAction_ =
        makeAction(this, {"captures.replay", tr("Replay All"), "play", {Qt::CTRL | Qt::Key_R}},
                   [this] { replayAll(); });
    replayAction_->setStatusTip(
        tr("Makes each listed capture again, and says whether it is the same."));
    menus_ = {makeMenu(this, tr("&Folder"), {{choose, own}, {find, replayAction_}}),
              makeMenu(this, tr("&Capture"), {preview_->captureActions()})};

    search_->setObjectName("captures.search");
    search_->setAccessibleName(tr("Search"));
    search_->setPlaceholderText(tr("Search notes, generators, seeds, causes, peers and builds"));
    search_->setMaximumWidth(420);
    search_->installEventFilter(this);
    tally_->setObjectName("captures.tally");
    QBoxLayout* bar = row(toolbar_, 10);
    bar->addWidget(toolButton(folderAction_, Qt::ToolButtonTextBesideIcon));
    bar->addWidget(search_, 4);
    bar->addStretch(1);
    bar->addWidget(tally_);
    bar->addWidget(toolButton(replayAction_, Qt::ToolButtonTextBesideIcon));
}

QWidget* CaptureBrowser::makeEmptyPage() {
    emptyTitle_->setObjectName("captures.empty");
    emptyAdvice_->setAlignment(Qt::AlignCenter);
    emptyAdvice_->setWordWrap(true);
    setRole(emptyRemedy_, "primary");
    connect(emptyRemedy_, &QPushButton::clicked, this,
            [this] { list_.rowCount() > 0 ? search_->clear() : askForFolder(); });
    auto* page = new QWidget;
    QBoxLayout* layout = column(page, 12);
    layout->addStretch();
    layout->addWidget(emptyTitle_, 0, Qt::AlignHCenter);
    layout->addWidget(emptyAdvice_);
    layout->addWidget(emptyRemedy_, 0, Qt::AlignHCenter);
    layout->addStretch();
    return page;
}

bool CaptureBrowser::take(const QStringList& files) {
    if (files.size() != 1 || !QFileInfo(files.front()).isDir()) {
        return false;
    }
    followsCaptures_ = false;
    search_->clear();
    list_.setFolder(QDir(files.front()).absolutePath());
    return true;
}

void CaptureBrowser::lookUp(const QString& file) {
    take({QFileInfo(file).path()});
    search_->setText(QFileInfo(file).fileName());
}

bool CaptureBrowser::isSettled() const {
    return !list_.isReading() && list_.replaysLeft() == 0 && preview_->isSettled();
}

void CaptureBrowser::showEvent(QShowEvent*) {
    list_.setFolder(followsCaptures_ ? capturesFolder() : list_.folder());
}

/// The arrows move through the list while the user is still in the search box.
bool CaptureBrowser::eventFilter(QObject*, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    return (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp ||
            key == Qt::Key_PageDown) &&
           QCoreApplication::sendEvent(rows_, event);
}

void CaptureBrowser::askForFolder() {
    const QString folder =
        QFileDialog::getExistingDirectory(this, tr("Open a Folder of Captures"), list_.folder());
    take({folder});
}

void CaptureBrowser::replayAll() {
    list_.replay(list_.replaysLeft() > 0 ? QStringList() : rows_->valuesOf(CaptureList::FileRole));
}

void CaptureBrowser::showProgress() {
    const bool hasRows = rows_->model()->rowCount() > 0;
    const bool isReplaying = list_.replaysLeft() > 0;
    const QString folder = QDir(list_.folder()).dirName();
    setWindowTitle(folder);
    folderAction_->setText(plainTitle(fontMetrics().elidedText(folder, Qt::ElideMiddle, 200)));
    folderAction_->setToolTip(plainTip(list_.folder()));
    replayAction_->setText(isReplaying ? tr("Stop") : tr("Replay All"));
    replayAction_->setIcon(themedIcon(isReplaying ? "stop" : "play"));
    replayAction_->setEnabled(hasRows || isReplaying);
    tally_->setText(tally());
    pages_->setCurrentIndex(hasRows ? 1 : 0);
    if (!hasRows) {
        showWhyEmpty();
    } else if (!rows_->selectionModel()->hasSelection()) {
        rows_->setCurrentIndex(rows_->model()->index(0, 0));
    }
    preview_->setRow(rows_->currentIndex());
}

QString CaptureBrowser::tally() const {
    const int shown = rows_->model()->rowCount();
    const QString all = counted(list_.rowCount(), "capture", "captures");
    QStringList parts = {shown == list_.rowCount() ? all : tr("%1 of %2").arg(shown).arg(all)};
    QMap<QString, int> standings;
    for (const QString& standing : rows_->valuesOf(CaptureList::StandingRole)) {
        ++standings[standing];
    }
    standings.remove({});
    for (const auto [standing, count] : standings.asKeyValueRange()) {
        parts << (standing == "differs" ? counted(count, "differs", "differ")
                  : standing == "error" ? counted(count, "error", "errors")
                                        : QString("%1 %2").arg(count).arg(standing));
    }
    if (list_.replaysLeft() > 0) {
        parts << tr("%1 to go").arg(list_.replaysLeft());
    }
    return parts.join(" · ");
}

void CaptureBrowser::showWhyEmpty() {
    const QString folder = QString::fromStdString(withTilde(list_.folder().toStdString()));
    const auto say = [this](const QString& title, const QString& advice, const QString& remedy) {
        emptyTitle_->setText(title);
        emptyAdvice_->setText(advice);
        emptyRemedy_->setText(remedy);
    };
    if (list_.rowCount() > 0) {
        say(tr("Nothing matches"), tr("No capture here has all of those words."),
            tr("Clear the Search"));
    } else if (list_.isReading()) {
        say(tr("Reading…"), folder, tr("Open a Folder…"));
    } else if (!list_.trouble().isEmpty()) {
        say(tr("This folder cannot be listed"), list_.trouble(), tr("Open a Folder…"));
    } else {
        say(tr("No captures yet"),
            tr("There are none in %1.\nF12 captures what you see in any workspace, as a bug report "
               "that replays.")
                .arg(folder),
            tr("Open a Folder…"));
    }
}

} // namespace seedscope
