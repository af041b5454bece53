#pragma once

#include "app/studio/design/document.h"
#include "app/studio/design/latest_job.h"
#include "app/studio/rooms/room_folder.h"
#include "app/studio/rooms/room_history.h"
#include "genlib/generators/jigsaw/room_check.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QPushButton;
class QStackedWidget;

namespace seedscope {

class Banner;
class FindingList;
class RoomList;
class RoomSheet;

/// The rooms of the document's `room_set`, their check, and one of them to paint. The files are
/// the only state: a stroke writes one, and everything that is shown is read back from them.
class RoomEditor : public QWidget {
    Q_OBJECT

public:
    RoomEditor(Document& document, AssetCache& assets);

    [[nodiscard]] bool hasRoomSet() const { return !location().empty(); }

    void openRoom(const std::string& name);
    [[nodiscard]] const std::string& openedRoom() const { return open_; }

    /// Reads the folder and checks it anew, if the editor is in view.
    void reload();

    [[nodiscard]] bool isSettled() const;

    /// Asks about strokes that could not be written. False if the user backs out.
    bool mayClose();

    /// In groups, for a menu.
    [[nodiscard]] QList<QList<QAction*>> menuActions() const;

signals:
    void filesChanged();

    /// Empty when the editor is hidden, or has no room.
    void roomShown(const std::string& name);

    void wantsToShow();
    void wantsToHide();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void makeActions();
    void layOut();
    QWidget* makeHeader();
    QWidget* makeWelcome();
    void connectHistory();

    [[nodiscard]] std::string location() const { return roomSetOf(document_.recipe()); }
    [[nodiscard]] AssetFilesPointer held() const { return document_.recipe().held(roomSetKey); }
    [[nodiscard]] bool isWritable() const;
    [[nodiscard]] std::filesystem::path pathOf(const std::string& name) const;
    void followRecipe();
    void check();
    void showFolder();
    void showRoom();
    void showFailure();

    void addRoom(const QString& title, const QString& suggestion, const std::string& png);
    void newRoom();
    void duplicateRoom();
    void newRoomSet();
    void copyToFolder();
    void editRules();
    [[nodiscard]] std::string askForFolder(const QString& title, const QString& suggestion);
    void useFolder(Recipe recipe, const std::string& folder, const QString& what);
    bool succeeded(const Result<void>& result);

    Document& document_;
    AssetCache& assets_;
    RoomHistory history_;
    RoomFolder folder_;
    Result<RoomSetReport> report_;
    std::string open_;
    RoomHistory::Content openContent_; ///< What the sheet shows, and so what a stroke may replace.
    QTimer checkDue_;
    LatestJob reading_;
    LatestJob checking_;

    QLabel* title_;
    QLabel* readOnly_;
    QPushButton* copyButton_;
    Banner* mishap_;
    Banner* unsaved_;
    RoomList* list_;
    QStackedWidget* pages_;
    RoomSheet* sheet_;
    QLabel* summary_;
    FindingList* findings_;
    QAction* newRoom_ = nullptr;
    QAction* duplicate_ = nullptr;
    QAction* newSet_ = nullptr;
    QAction* copy_ = nullptr;
    QAction* rules_ = nullptr;
};

} // namespace seedscope
