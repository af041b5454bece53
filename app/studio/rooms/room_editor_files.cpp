#include "app/studio/rooms/room_editor.h"

#include "app/studio/rooms/room_sheet.h"
#include "widgets/chrome/banner.h"
#include "widgets/chrome/controls.h"

#include <QAction>
#include <QBoxLayout>
#include <QDesktopServices>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>

// The room editor's commands that make files and folders.
namespace seedscope {
namespace {

/// The name of a new room's file, or nothing if the user backs out.
std::string askForName(QWidget* parent, const QString& title, const QString& suggestion,
                       const RoomFolder& folder) {
    QDialog dialog(parent);
    dialog.setWindowTitle(title);
    auto* entry = new QLineEdit(folder.freeName(suggestion));
    entry->setAccessibleName(RoomEditor::tr("Name"));
    entry->selectAll();
    QLabel* objection = plainLabel({}, "error");
    objection->setWordWrap(true);
    objection->setMinimumSize(320, 34);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    setRole(buttons->button(QDialogButtonBox::Ok), "primary");
    QBoxLayout* layout = column(&dialog, 6);
    layout->setContentsMargins(16, 16, 16, 16);
    layout->addWidget(plainLabel(RoomEditor::tr("Name")));
    layout->addWidget(entry);
    layout->addWidget(objection);
    layout->addWidget(buttons);

    std::string chosen;
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        if (const Result<std::string> name = folder.fileNameFor(entry->text())) {
            chosen = *name;
            dialog.accept();
        } else {
            objection->setText(QString::fromStdString(name.error().message));
        }
    });
    dialog.exec();
    return chosen;
}

} // namespace

void RoomEditor::makeActions() {
    const auto action = [this](const ActionSpec& spec, void (RoomEditor::*run)()) {
        return makeAction(this, spec, [this, run] {
            emit wantsToShow();
            (this->*run)();
        });
    };
    newRoom_ =
        action({"rooms.new", tr("New Room…"), "add", {Qt::CTRL | Qt::Key_N}}, &RoomEditor::newRoom);
    duplicate_ = action({"rooms.duplicate", tr("Duplicate…"), "duplicate", {Qt::CTRL | Qt::Key_D}},
                        &RoomEditor::duplicateRoom);
    newSet_ = action({"rooms.newSet", tr("New Room Set…")}, &RoomEditor::newRoomSet);
    copy_ = action({"rooms.copy", tr("Copy to a Folder…")}, &RoomEditor::copyToFolder);
    rules_ = action({"rooms.rules", tr("Rules"), "rules"}, &RoomEditor::editRules);
    rules_->setToolTip(tr("Open rooms.txt: weights, counts, turning, tags and bases"));
}

QList<QList<QAction*>> RoomEditor::menuActions() const {
    return {{newRoom_, duplicate_}, sheet_->toolActions(), {rules_, copy_, newSet_}};
}

bool RoomEditor::succeeded(const Result<void>& result) {
    if (!result) {
        mishap_->say(Banner::Kind::Error, QString::fromStdString(result.error().message));
    }
    return result.has_value();
}

void RoomEditor::addRoom(const QString& title, const QString& suggestion, const std::string& png) {
    if (const std::string name = askForName(this, title, suggestion, folder_); !name.empty()) {
        history_.edit(pathOf(name), std::nullopt, png, title);
    }
}

void RoomEditor::newRoom() {
    constexpr int side = 15;
    const std::string before = open_;
    addRoom(tr("New Room"), "room", encodePng({side, side, noInk}));
    if (open_ != before) {
        sheet_->startAfresh();
    }
}

void RoomEditor::duplicateRoom() {
    addRoom(tr("Duplicate Room"), QFileInfo(QString::fromStdString(open_)).completeBaseName(),
            openContent_.value_or(""));
}

std::string RoomEditor::askForFolder(const QString& title, const QString& suggestion) {
    QFileDialog dialog(this, title,
                       document_.file().isEmpty() ? QDir::currentPath()
                                                  : QFileInfo(document_.file()).absolutePath());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setOptions(QFileDialog::ShowDirsOnly | QFileDialog::DontConfirmOverwrite);
    dialog.setLabelText(QFileDialog::FileName, tr("New folder:"));
    dialog.setLabelText(QFileDialog::Accept, tr("Create"));
    dialog.selectFile(suggestion);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0).toStdString() : "";
}

void RoomEditor::useFolder(Recipe recipe, const std::string& folder, const QString& what) {
    if (succeeded(recipe.set(roomSetKey, folder))) {
        document_.edit(std::move(recipe), what);
    }
}

void RoomEditor::newRoomSet() {
    const std::string folder = askForFolder(tr("New Room Set"), "my-rooms");
    if (!folder.empty() && succeeded(makeEmptyFolder(folder))) {
        useFolder(withoutDemandsOnRooms(document_.recipe()), folder, tr("New Room Set"));
    }
}

void RoomEditor::copyToFolder() {
    const QString name = QString::fromStdString(location()).section(':', -1).section('/', -1);
    if (const std::string folder = askForFolder(tr("Copy to a Folder"), name); !folder.empty()) {
        succeeded(copyRoomsOf(document_.recipe(), folder).map([this](const std::string& copy) {
            useFolder(document_.recipe(), copy, tr("Copy Room Set"));
        }));
    }
}

void RoomEditor::editRules() {
    succeeded(ensureRulesFile(location()).and_then([](const auto& file) -> Result<void> {
        if (!QDesktopServices::openUrl(QUrl::fromLocalFile(QString::fromStdString(file)))) {
            return badInput("No program is set to open {}. Open it in any text editor.",
                            file.string());
        }
        return {};
    }));
}

bool RoomEditor::mayClose() {
    if (!history_.failure().isEmpty()) {
        history_.save();
    }
    if (history_.failure().isEmpty()) {
        return true;
    }
    QMessageBox question(QMessageBox::NoIcon, tr("Unsaved Rooms"), {},
                         QMessageBox::Discard | QMessageBox::Cancel, this);
    question.setTextFormat(Qt::PlainText);
    question.setText(tr("Some strokes are not saved: %1").arg(history_.failure()));
    question.setDefaultButton(QMessageBox::Cancel);
    return question.exec() == QMessageBox::Discard;
}

} // namespace seedscope
