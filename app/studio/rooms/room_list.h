#pragma once

#include "app/studio/rooms/room_folder.h"
#include "genlib/generators/jigsaw/room_check.h"

#include <QListWidget>

namespace seedscope {

/// Rows that each belong to a room, and open it when they are chosen.
class RoomRows : public QListWidget {
    Q_OBJECT

public:
    RoomRows();

signals:
    void chosen(const std::string& room);

protected:
    /// Keeps the rows that there are, and so the place that the user has scrolled to.
    void setRooms(std::vector<std::string> rooms);

    [[nodiscard]] const std::vector<std::string>& rooms() const { return rooms_; }

    void keyPressEvent(QKeyEvent* event) override;

private:
    void chooseCurrent();

    std::vector<std::string> rooms_; ///< One for each row; empty if it is about the whole set.
};

/// The rooms of a set, with how often each is used.
class RoomList : public RoomRows {
public:
    RoomList();

    void list(const RoomFolder& folder, const Result<RoomSetReport>& report);
    void setCurrent(const std::string& room);
};

/// What the check has found.
class FindingList : public RoomRows {
public:
    FindingList();

    void list(const RoomFolder& folder, const Result<RoomSetReport>& report);
};

} // namespace seedscope
