#include "app/studio/rooms/room_editor.h"

#include "app/studio/capture/screenshot.h"
#include "app/studio/rooms/room_list.h"
#include "app/studio/rooms/room_sheet.h"
#include "genlib/core/files.h"
#include "widgets/chrome/banner.h"
#include "widgets/chrome/controls.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QStackedWidget>
#include <QToolButton>

namespace seedscope {
namespace {

constexpr int checkedSeeds = 50;

QString summaryOf(const Result<RoomSetReport>& report) {
    if (!report) {
        return RoomEditor::tr("Check: the set does not load");
    }
    if (report->rooms.empty()) {
        return {};
    }
    const QString seeds = RoomEditor::tr("Check: %1 of %2 seeds work")
                              .arg(report->dungeons)
                              .arg(report->dungeons + report->failed);
    return report->isClean() ? RoomEditor::tr("%1, and nothing is wrong").arg(seeds) : seeds;
}

} // namespace

RoomEditor::RoomEditor(Document& document, AssetCache& assets)
    : document_(document), assets_(assets), history_(document.history()), title_(plainLabel()),
      readOnly_(plainLabel({}, "muted")), copyButton_(new QPushButton), mishap_(new Banner),
      unsaved_(new Banner), list_(new RoomList), pages_(new QStackedWidget), sheet_(new RoomSheet),
      summary_(plainLabel({}, "muted")), findings_(new FindingList) {
    makeActions();
    layOut();
    connectHistory();
    // The dungeon comes first, and a run of strokes is checked once.
    checkDue_.setSingleShot(true);
    checkDue_.setInterval(150);
    connect(&checkDue_, &QTimer::timeout, this, &RoomEditor::check);
    connect(&document, &Document::changed, this, &RoomEditor::followRecipe);
    connect(list_, &RoomRows::chosen, this, &RoomEditor::openRoom);
    connect(findings_, &RoomRows::chosen, this, &RoomEditor::openRoom);
    showFolder();
    followRecipe();
}

void RoomEditor::layOut() {
    mishap_->setObjectName("rooms.mishap");
    unsaved_->setObjectName("rooms.unsaved");
    summary_->setObjectName("rooms.summary");
    readOnly_->setObjectName("rooms.readOnly");
    copyButton_->setText(copy_->text());
    setRole(copyButton_, "primary");
    connect(copyButton_, &QPushButton::clicked, copy_, &QAction::trigger);
    markAsShowingAssets(*list_);
    markAsShowingAssets(*pages_);
    pages_->addWidget(sheet_);
    pages_->addWidget(makeWelcome());

    auto* shelf = new QWidget;
    shelf->setFixedWidth(184);
    QBoxLayout* buttons = row(nullptr, 2);
    buttons->setContentsMargins(6, 4, 6, 4);
    buttons->addWidget(toolButton(newRoom_, Qt::ToolButtonTextBesideIcon));
    buttons->addStretch();
    buttons->addWidget(toolButton(duplicate_));
    QBoxLayout* rooms = column(shelf, 0);
    rooms->addLayout(buttons);
    rooms->addWidget(list_);
    QBoxLayout* middle = row(nullptr, 0);
    middle->addWidget(shelf);
    middle->addWidget(pages_, 1);

    auto* footer = new QFrame;
    setRole(footer, "bottomBar");
    footer->setFixedHeight(132);
    QBoxLayout* check = column(footer, 2);
    check->setContentsMargins(10, 8, 4, 2);
    check->addWidget(summary_);
    check->addWidget(findings_);

    QBoxLayout* layout = column(this, 0);
    layout->addWidget(makeHeader());
    QBoxLayout* banners = column(nullptr, 4);
    banners->setContentsMargins(6, 4, 6, 0);
    banners->addWidget(unsaved_);
    banners->addWidget(mishap_);
    layout->addLayout(banners);
    layout->addLayout(middle, 1);
    layout->addWidget(footer);
}

QWidget* RoomEditor::makeHeader() {
    auto* header = new QFrame;
    setRole(header, "topBar");
    header->setFixedHeight(40);
    title_->setMaximumWidth(160);
    readOnly_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QBoxLayout* layout = row(header, 4);
    layout->setContentsMargins(12, 0, 6, 0);
    layout->addWidget(title_);
    layout->addSpacing(4);
    layout->addWidget(readOnly_, 1);
    layout->addWidget(copyButton_);
    layout->addWidget(toolButton(rules_, Qt::ToolButtonTextBesideIcon));
    layout->addWidget(toolButton(newSet_, Qt::ToolButtonTextOnly));
    layout->addWidget(toolButton(makeAction(this, {"rooms.close", tr("Close the Editor"), "close"},
                                            [this] { emit wantsToHide(); })));
    return header;
}

QWidget* RoomEditor::makeWelcome() {
    auto* page = new QWidget;
    QLabel* text = plainLabel(tr("Draw a room here, or save PNG sprites\nor Tiled maps into the "
                                 "folder."),
                              "muted");
    text->setAlignment(Qt::AlignCenter);
    auto* button = new QPushButton(newRoom_->text());
    setRole(button, "primary");
    connect(button, &QPushButton::clicked, newRoom_, &QAction::trigger);
    QBoxLayout* layout = column(page, 12);
    layout->addStretch();
    layout->addWidget(plainLabel(tr("No rooms yet"), "title"), 0, Qt::AlignHCenter);
    layout->addWidget(text);
    layout->addWidget(button, 0, Qt::AlignHCenter);
    layout->addStretch();
    return page;
}

void RoomEditor::connectHistory() {
    connect(sheet_, &RoomSheet::edited, this, [this](const Sprite& sprite, const QString& what) {
        history_.edit(pathOf(open_), RoomHistory::Content(openContent_), encodePng(sprite),
                      what + ' ' + plainTitle(QString::fromStdString(open_)));
    });
    connect(&history_, &RoomHistory::changed, this, [this](const std::filesystem::path& file) {
        // Undo shows what it has undone.
        if (file == pathOf(file.filename())) {
            openRoom(file.filename());
        }
    });
    connect(&history_, &RoomHistory::saveEnded, this, [this] {
        emit filesChanged();
        showFailure();
    });
    connect(&history_, &RoomHistory::overtaken, this, [this](const QString& message) {
        emit wantsToShow();
        mishap_->say(Banner::Kind::Warning, message);
    });
}

bool RoomEditor::isWritable() const {
    return !folder_.location.empty() && !isBundled(folder_.location) && !folder_.held;
}

std::filesystem::path RoomEditor::pathOf(const std::string& name) const {
    return std::filesystem::path(folder_.location) / name;
}

bool RoomEditor::isSettled() const {
    return reading_.isIdle() && checking_.isIdle() && !checkDue_.isActive();
}

void RoomEditor::showEvent(QShowEvent*) {
    reload();
}

void RoomEditor::hideEvent(QHideEvent*) {
    emit roomShown({});
}

void RoomEditor::followRecipe() {
    checking_.cancel();
    if (location() != folder_.location || held() != folder_.held) {
        reading_.cancel();
        folder_ = {location(), held()};
        report_ = {};
        mishap_->hide();
        showFolder();
        reload();
    } else if (isVisible()) {
        checkDue_.start();
    }
}

void RoomEditor::reload() {
    if (!isVisible() || !hasRoomSet()) {
        return;
    }
    checking_.cancel();
    checkDue_.start();
    reading_.request([this, location = location(), held = held()](const std::stop_token&) {
        return [this, folder = RoomFolder::read(location, assets_, held)] {
            folder_ = folder;
            const bool exists =
                folder_.find(open_) != nullptr ||
                (isWritable() && isSpriteFile(open_) && history_.contentOf(pathOf(open_)));
            if (!exists) {
                open_ = folder_.rooms.empty() ? "" : folder_.rooms.front().name;
            }
            pages_->setCurrentIndex(open_.empty() ? 1 : 0);
            showFolder();
        };
    });
}

void RoomEditor::check() {
    if (!hasRoomSet()) {
        return;
    }
    checking_.request([this, recipe = document_.recipe()](const std::stop_token& stop) {
        return [this, report = checkRoomSet(recipe, assets_, checkedSeeds, stop)] {
            report_ = report;
            showFolder();
        };
    });
}

void RoomEditor::openRoom(const std::string& name) {
    open_ = name;
    mishap_->hide();
    pages_->setCurrentIndex(0);
    showRoom();
}

void RoomEditor::showFolder() {
    const std::filesystem::path folder = folder_.location;
    title_->setText(QString::fromStdString(folder.filename().string()));
    title_->setToolTip(folder_.held ? QString()
                                    : plainTip(QString::fromStdString(withTilde(folder))));
    list_->list(folder_, report_);
    findings_->list(folder_, report_);
    summary_->setText(summaryOf(report_));
    newSet_->setEnabled(hasRoomSet());
    newRoom_->setEnabled(isWritable());
    rules_->setEnabled(isWritable());
    copy_->setEnabled(isBundled(folder_.location) || folder_.held);
    copyButton_->setVisible(copy_->isEnabled());
    showRoom();
}

void RoomEditor::showRoom() {
    const RoomFile* listed = folder_.find(open_);
    RoomFile room = listed != nullptr ? *listed : RoomFile();
    // Read here and now, since the list may be a stroke behind.
    openContent_ =
        isWritable() && isSpriteFile(open_) ? history_.contentOf(pathOf(open_)) : std::nullopt;
    if (openContent_) {
        room = decodeRoom(open_, *openContent_, folder_.palette);
    }
    sheet_->setRoom(room, folder_.palette, openContent_.has_value());
    list_->setCurrent(open_);
    duplicate_->setEnabled(openContent_.has_value() && isVisible());
    readOnly_->setText(folder_.held    ? tr("From the capture")
                       : !isWritable() ? tr("Read-only")
                       : listed != nullptr && !isSpriteFile(open_)
                           ? tr("Read-only: edit this room in Tiled")
                           : QString());
    emit roomShown(isVisible() ? open_ : std::string());
}

void RoomEditor::showFailure() {
    if (history_.failure().isEmpty()) {
        unsaved_->hide();
        return;
    }
    emit wantsToShow();
    unsaved_->say(Banner::Kind::Error,
                  tr("Not saved: %1 Your drawing is kept here.").arg(history_.failure()),
                  {tr("Try Again"), [this] { history_.save(); }});
}

} // namespace seedscope
