#include "app/studio/debug/recording_button.h"

#include "app/studio/debug/form.h"
#include "app/studio/debug/session.h"
#include "widgets/chrome/controls.h"
#include "widgets/theme/icons.h"

#include <QCheckBox>
#include <QDateTime>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace seedscope {
namespace {

QString tr(const char* text) {
    return RecordingButton::tr(text);
}

QString placeOf(const RunRecorder& recorder) {
    const bool temporary = recorder.file().isEmpty() && !recorder.status().stopped;
    const QString path = recorder.file().isEmpty() ? ArchiveSlot::folder() : recorder.file();
    return temporary ? tr("A temporary file") : placeText(path);
}

QString usageOf(const RecorderStatus& status) {
    return (status.hasDropped ? tr("%1 of %2 used. The oldest part has been dropped.")
                              : tr("%1 of %2 used."))
        .arg(sizeText(status.bytes), sizeText(status.budget));
}

/// A size that the user has not touched keeps its every byte.
Result<std::uint64_t> sizeIn(const QLineEdit& field, std::uint64_t before) {
    return field.text() == sizeText(before) ? before : parseBudget(field.text().toStdString());
}

} // namespace

RecordingButton::RecordingButton(DebugSession& session, QWidget* owner)
    : session_(session), owner_(owner),
      save_(makeAction(owner,
                       {"debug.save", tr("Save Recording As…"), "save", {QKeySequence::Save}},
                       [this] { askToSave(); })),
      settings_(makeAction(owner, {"debug.recording", tr("Recording Settings…")},
                           [this] { askForSettings(); })) {
    setObjectName("recording");
    setRole(this, "quiet");
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(this, &QToolButton::clicked, settings_, &QAction::trigger);
}

void RecordingButton::refresh() {
    const RunRecorder& recorder = session_.recorder();
    const RecorderStatus status = recorder.status();
    save_->setEnabled(session_.canSave());
    setVisible(recorder.hasBegun() && (!session_.trace().peers().empty() || status.stopped));
    setText(!status.trouble.empty() ? tr("Not recording")
            : status.hasDropped     ? tr("Recording · last %1").arg(sizeText(status.budget))
                                    : tr("Recording · %1").arg(sizeText(status.bytes)));
    const QString trouble = QString::fromStdString(status.trouble);
    setToolTip(
        plainTip(placeOf(recorder) + '\n' + (trouble.isEmpty() ? usageOf(status) : trouble)));
    if (std::exchange(trouble_, status.trouble) == status.trouble) {
        return;
    }
    setIcon(trouble.isEmpty() ? themedIcon("record", &Theme::danger)
                              : themedIcon("warning", &Theme::warning));
    emit troubleChanged(trouble.isEmpty() ? QString()
                        : status.stopped
                            ? tr("Not recording: %1.").arg(trouble)
                            : tr("Not recording: %1. The studio keeps trying.").arg(trouble));
}

void RecordingButton::askToSave() {
    QFileDialog dialog(owner_, tr("Save Recording"), QDir::currentPath(), "*.seedcap");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("seedcap");
    dialog.selectFile(QDateTime::currentDateTime().toString("'run'-yyyy-MM-dd-HHmm'.seedcap'"));
    if (dialog.exec() == QDialog::Accepted) {
        session_.saveAs(dialog.selectedFiles().value(0));
    }
}

void RecordingButton::askForSettings() {
    RunRecorder& recorder = session_.recorder();
    const ArchiveSettings before = ArchiveSettings::load();
    auto* dialog = new QDialog(owner_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* place = new QLineEdit(placeOf(recorder));
    auto* budget = new QLineEdit(sizeText(before.budget));
    auto* oldBudget = new QLineEdit(sizeText(before.oldBudget));
    auto* keeps = new QCheckBox(tr("Keep each run in a dated file"));
    auto* save = new QPushButton(tr("Save As…"));
    place->setReadOnly(true);
    keeps->setChecked(before.keeps);
    save->setEnabled(session_.canSave());

    Form form(*dialog, tr("Recording"),
              tr("Everything received goes to disk as it arrives. Past its budget, a recording "
                 "drops its oldest part, and past theirs, the oldest dated files go. A file that "
                 "you save or rename is never deleted."));
    form.addField("place", tr("Place"), place);
    if (!recorder.status().stopped) {
        form.addField("usage", {}, plainLabel(usageOf(recorder.status()), "advice"));
    }
    form.addField("budget", tr("Budget"), budget);
    form.addField("oldBudget", tr("Older files, in all"), oldBudget);
    form.addField("keeps", {}, keeps);
    QLabel* trouble = form.addTrouble();
    const auto apply = [=, &recorder]() -> Result<void> {
        SEEDSCOPE_TRY(one, sizeIn(*budget, before.budget));
        SEEDSCOPE_TRY(old, sizeIn(*oldBudget, before.oldBudget));
        SEEDSCOPE_CHECK(recorder.configure({keeps->isChecked(), one, old}));
        dialog->accept();
        return {};
    };
    connect(form.addButtons(tr("Apply"), save), &QPushButton::clicked, dialog,
            [=] { showOutcome(*trouble, apply()); });
    connect(save, &QPushButton::clicked, save_, &QAction::trigger);
    budget->setFocus();
    dialog->open();
}

} // namespace seedscope
