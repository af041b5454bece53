#include "app/studio/capture/review_sheet.h"

#include "app/studio/capture/capture_form.h"
#include "app/studio/capture/captures_folder.h"
#include "app/studio/capture/contents_view.h"
#include "app/studio/capture/report_files.h"
#include "app/studio/recent.h"
#include "app/studio/workspace.h"
#include "widgets/chrome/banner.h"
#include "widgets/chrome/controls.h"
#include "widgets/report/report.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QLabel>
#include <QPushButton>

namespace seedscope {

ReviewSheet::ReviewSheet(CaptureDraft draft, Screenshot screenshot, QWidget* window)
    : QDialog(window), form_(new CaptureForm(draft)), contents_(new ContentsView({512, 320})),
      mishap_(new Banner), status_(confinedLabel("muted")) {
    setWindowTitle(tr("Capture"));
    mishap_->setObjectName("capture.mishap");
    status_->setObjectName("capture.status");
    status_->setText(tr("Writing…"));
    contents_->setPicture(screenshot.whole);
    contents_->setMinimumHeight(500);
    form_->setMinimumWidth(330);
    QBoxLayout* halves = row(nullptr, 22);
    halves->addWidget(contents_);
    halves->addWidget(form_, 1);
    QBoxLayout* layout = column(this, 12);
    layout->setContentsMargins(18, 18, 18, 16);
    layout->addWidget(mishap_);
    layout->addLayout(halves, 1);
    layout->addWidget(status_);
    layout->addLayout(makeButtons());
    form_->setFocus();
    connect(form_, &CaptureForm::switched, this, [this] { write({}); });
    connect(form_, &CaptureForm::finished, this, &ReviewSheet::accept);

    if (draft.streams) {
        draft.capture.incident = draft.streams->describe({}); // for the file's name
    }
    writer_ =
        std::make_unique<CaptureWriter>(std::move(draft), std::move(screenshot), capturesFolder());
    worker_.setMaxThreadCount(1);
    write({.copies = true});
}

ReviewSheet::~ReviewSheet() {
    worker_.waitForDone();
}

QLayout* ReviewSheet::makeButtons() {
    QBoxLayout* buttons = row(nullptr, 6);
    const auto add = [&](const char* id, const QString& title, const std::function<void()>& run) {
        auto* button = new QPushButton(title);
        button->setObjectName(id);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, run);
        buttons->addWidget(button);
        return button;
    };
    add("capture.copy", tr("Copy Report"), [this] { write({.copies = true}); });
    add("capture.png", tr("Export PNG…"), [this] { exportAs("png"); });
    add("capture.html", tr("Export HTML…"), [this] { exportAs("html"); });
    add("capture.reveal", tr("Show in Folder"), [this] {
        write({});
        showInFolder(suggestedFile());
    });
    buttons->addStretch();
    add("capture.discard", tr("Discard"), [this] { discard(); });
    add("capture.saveAs", tr("Save As…"), [this] { saveAs(); });
    QPushButton* save = add("capture.save", tr("Save"), [this] { accept(); });
    save->setDefault(true);
    save->setMinimumWidth(84);
    setRole(save, "primary");
    return buttons;
}

void ReviewSheet::inTurn(const std::function<std::function<void()>()>& work) {
    ++pending_;
    worker_.start([this, work] {
        QMetaObject::invokeMethod(this, [this, deliver = work()] {
            --pending_;
            deliver();
        });
    });
}

void ReviewSheet::write(const Order& order) {
    if (isClosing_) {
        return;
    }
    isClosing_ = order.closes;
    inTurn([this, order, choices = form_->choices()]() -> std::function<void()> {
        const Result<WrittenCapture> written = writer_->write(choices, order.otherFile);
        const Result<QString> news = written.and_then([&](const WrittenCapture& capture) {
            return order.sequel ? order.sequel(capture) : QString();
        });
        if (!news) {
            return [this, order, message = QString::fromStdString(news.error().message)] {
                isClosing_ = isClosing_ && !order.closes;
                status_->clear();
                mishap_->say(Banner::Kind::Error, message);
            };
        }
        return [this, order, written = *written, news = *news,
                report = QString::fromStdString(markdownReport(written->capture)),
                summary = CaptureSummary::of(written->capture, written->file)] {
            file_ = written.file;
            mishap_->hide();
            contents_->setSummary(summary);
            if (written.capture.seed) {
                form_->setSeed(*written.capture.seed);
            }
            copyReport(report, order.copies || order.closes);
            const QString saved = tr("Saved in %1. Its report is on the clipboard.");
            status_->setText(news.isEmpty() ? saved.arg(QFileInfo(file_).dir().dirName()) : news);
            if (order.closes) {
                noteRecent(file_);
                emit announced(tr("Saved %1. Its report is on the clipboard.")
                                   .arg(QFileInfo(file_).fileName()));
                QDialog::accept();
            }
        };
    });
}

/// The user may have copied something since, to paste into the note.
void ReviewSheet::copyReport(const QString& report, bool evenOverOtherText) {
    QClipboard* clipboard = QGuiApplication::clipboard();
    if (evenOverOtherText || copied_.isEmpty() || clipboard->text() == copied_) {
        copied_ = report;
        clipboard->setText(report);
    }
}

QString ReviewSheet::suggestedFile() const {
    return file_.isEmpty() ? QDir::home().filePath("capture.seedcap") : file_;
}

void ReviewSheet::accept() {
    if (form_->checkExpectation()) {
        write({.closes = true});
    }
}

void ReviewSheet::reject() {
    write({.closes = true});
}

void ReviewSheet::saveAs() {
    if (!form_->checkExpectation()) {
        return;
    }
    const QString file = askForFileLike(this, tr("Save Capture"), suggestedFile(), "seedcap");
    if (isCaptureFile(file)) {
        write({.otherFile = file, .closes = true});
    } else if (!file.isEmpty()) {
        mishap_->say(Banner::Kind::Error,
                     tr("%1 was not written: a capture's name ends in .seedcap.").arg(file));
    }
}

void ReviewSheet::exportAs(const QString& extension) {
    const QString target =
        askForFileLike(this, tr("Export the Report"), suggestedFile(), extension);
    if (!target.isEmpty()) {
        write({.sequel = [target](const WrittenCapture& written) {
            return exportReport(written.capture, target).map([&] {
                return tr("Exported %1").arg(QFileInfo(target).fileName());
            });
        }});
    }
}

void ReviewSheet::discard() {
    if (std::exchange(isClosing_, true)) {
        return;
    }
    inTurn([this] {
        return [this, removed = writer_->discard()] {
            if (QGuiApplication::clipboard()->text() == copied_) {
                QGuiApplication::clipboard()->clear();
            }
            emit announced(removed ? tr("Capture discarded")
                                   : QString::fromStdString(removed.error().message));
            QDialog::reject();
        };
    });
}

} // namespace seedscope
