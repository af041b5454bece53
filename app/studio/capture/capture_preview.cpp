#include "app/studio/capture/capture_preview.h"

#include "app/studio/capture/capture_list.h"
#include "app/studio/capture/captures_folder.h"
#include "app/studio/capture/contents_view.h"
#include "app/studio/capture/expectation.h"
#include "app/studio/capture/report_files.h"
#include "app/studio/capture/wording.h"
#include "widgets/chrome/controls.h"
#include "widgets/report/report.h"

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace seedscope {

CapturePreview::CapturePreview()
    : subject_(confinedLabel("title")), when_(confinedLabel("small")), note_(confinedLabel()),
      expectation_(confinedLabel("muted")), state_(confinedLabel()), replay_(confinedLabel()),
      contents_(new ContentsView({544, 340})) {
    note_->setObjectName("preview.note");
    state_->setObjectName("preview.state");
    replay_->setObjectName("preview.replay");
    note_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    makeActions();
    auto* words = new QWidget;
    QBoxLayout* lines = column(words, 5);
    for (QLabel* line : {subject_, when_, note_, expectation_, state_, replay_}) {
        lines->addWidget(line);
    }
    auto* bar = new QFrame;
    setRole(bar, "bottomBar");
    QBoxLayout* buttons = row(bar, 6);
    buttons->setContentsMargins(14, 10, 14, 10);
    for (QAction* action : actions_) {
        auto* button = new QPushButton(action->text());
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
        setRole(button, action == actions_.front() ? "primary" : "");
        buttons->addWidget(button);
    }
    const int width = contents_->width() + 36;
    QBoxLayout* layout = column(this, 0);
    layout->addWidget(sidePanel({words, contents_}, width), 1);
    layout->addWidget(bar);
    setFixedWidth(width);
    showCapture();
}

CapturePreview::~CapturePreview() {
    exports_.waitForDone();
}

void CapturePreview::makeActions() {
    const auto copy = [this] {
        QGuiApplication::clipboard()->setText(QString::fromStdString(markdownReport(*capture_)));
        emit announced(tr("Copied the report of %1").arg(QFileInfo(file_).fileName()));
    };
    actions_ = {
        makeAction(this, {"captures.open", tr("Open")}, [this] { emit wantsOpened(file_); }),
        makeAction(this,
                   {"captures.copy", tr("Copy Report"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_C}},
                   copy),
        makeAction(this, {"captures.png", tr("Export PNG…")}, [this] { exportAs("png"); }),
        makeAction(this, {"captures.html", tr("Export HTML…")}, [this] { exportAs("html"); }),
        makeAction(this, {"captures.reveal", tr("Show in Folder")},
                   [this] { showInFolder(file_); })};
}

void CapturePreview::setRow(const QModelIndex& row) {
    constexpr qsizetype mostLines = 12;
    const QStringList replayed =
        row.data(CaptureList::ReplayRole).toString().split('\n', Qt::SkipEmptyParts);
    replay_->setText(tr("Replayed, %1").arg(replayed.mid(0, mostLines).join('\n')));
    replay_->setVisible(!replayed.empty());
    setRole(replay_, row.data(CaptureList::IsSetbackRole).toBool() ? "error" : "advice");

    const QString file = row.data(CaptureList::FileRole).toString();
    const QString stamp = row.data(CaptureList::StampRole).toString();
    if (file == file_ && stamp == stamp_) {
        return;
    }
    file_ = file;
    stamp_ = stamp;
    subject_->setText(row.data(CaptureList::IsUnreadableRole).toBool()
                          ? QFileInfo(file).fileName()
                          : row.data(CaptureList::SubjectRole).toString());
    when_->setText(row.data(CaptureList::WhenRole).toString());
    capture_.reset();
    reading_.cancel();
    showCapture();
    if (row.isValid()) {
        read();
    }
}

void CapturePreview::read() {
    reading_.request([this, file = file_](const std::stop_token&) {
        const Result<Capture> capture = readCapture(file.toStdString());
        return [this, capture, summary = CaptureSummary::of(capture.value_or(Capture()), file)] {
            contents_->setSummary(summary);
            if (capture) {
                capture_ = *capture;
                showCapture();
            } else {
                setRole(note_, "error");
                note_->setText(QString::fromStdString(capture.error().message));
            }
        };
    });
}

void CapturePreview::showCapture() {
    for (QAction* action : actions_) {
        const bool needsContents = action != actions_.front() && action != actions_.back();
        action->setEnabled(needsContents ? capture_.has_value() : !file_.isEmpty());
    }
    setRole(note_, capture_ && capture_->note.empty() ? "muted" : "");
    note_->setText(capture_ ? noteOf(*capture_) : " ");
    const bool expects = capture_ && capture_->seed && !capture_->seed->expectation.empty();
    expectation_->setVisible(expects);
    state_->setVisible(expects);
    if (expects) {
        const QString expected = QString::fromStdString(capture_->seed->expectation);
        expectation_->setText(tr("Expected: %1").arg(expected));
        showExpectation(*state_, expected, *capture_->seed);
    }
}

void CapturePreview::exportAs(const QString& extension) {
    const Capture capture = *capture_; // the folder may change while the dialog is open
    const QString target = askForFileLike(this, tr("Export the Report"), file_, extension);
    if (!target.isEmpty()) {
        exports_.start([this, capture, target] {
            const Result<void> done = exportReport(capture, target);
            emit announced(done ? tr("Exported %1").arg(QFileInfo(target).fileName())
                                : QString::fromStdString(done.error().message));
        });
    }
}

} // namespace seedscope
