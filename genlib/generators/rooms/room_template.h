#pragma once

#include "genlib/generators/rooms/room_kit.h"

#include <bit>

namespace seedscope {

struct TemplateRoom {
    int shape = 0;
    int sprite = 0;
    Cell origin;       ///< The cell at the top left of its shape.
    SlotMask open = 0; ///< The slots that have a door.
};

/// The far side of a door.
struct Passage {
    int room = 0;
    int slot = 0;
};

/// A dungeon as a server decides it: which room stands on which cells, and where the doors are.
/// The first room has the entrance and the last one the exit.
class RoomTemplate {
public:
    static constexpr int longestSide = 256;
    static constexpr int noRoom = -1;

    RoomTemplate(const RoomKit& kit, Cell size) : kit_(&kit), owners_(size.x, size.y, noRoom) {}

    /// The same rooms on the smallest grid that holds them.
    static RoomTemplate around(const RoomKit& kit, std::vector<TemplateRoom> rooms);

    [[nodiscard]] const RoomKit& kit() const { return *kit_; }
    [[nodiscard]] Cell size() const { return {owners_.width(), owners_.height()}; }
    [[nodiscard]] int count() const { return static_cast<int>(rooms_.size()); }
    [[nodiscard]] const std::vector<TemplateRoom>& rooms() const { return rooms_; }
    [[nodiscard]] const Shape& shapeOf(int room) const { return kit_->shapes[rooms_[room].shape]; }

    [[nodiscard]] int roomAt(Cell cell) const { return owners_.valueOr(cell, noRoom); }
    [[nodiscard]] bool isFree(Cell cell) const { return owners_.valueOr(cell, 0) == noRoom; }

    /// A room's slot, in the cells of the template.
    [[nodiscard]] Slot slotOf(int room, int slot) const {
        const Slot& local = shapeOf(room).slots[slot];
        return {local.cell + rooms_[room].origin, local.side};
    }

    /// What lies behind a slot. Its `room` is `noRoom` where the cell is empty.
    [[nodiscard]] Passage behind(int room, int slot) const;

    /// Calls `visit(slot)` for each door of the room.
    void forEachDoor(int room, const auto& visit) const {
        for (unsigned open = rooms_[room].open; open != 0; open &= open - 1) {
            visit(std::countr_zero(open));
        }
    }

    void add(const TemplateRoom& room);
    void setSprite(int room, int sprite) { rooms_[room].sprite = sprite; }

    /// Opens the door on both of its sides.
    void openDoor(int room, int slot);

    /// Breadth first from the entrance, through each room's doors in slot order. It is the order
    /// in which a message lists the rooms, and ends on a room that is furthest from the entrance.
    [[nodiscard]] RoomTemplate inWalkingOrder() const;

private:
    const RoomKit* kit_;
    Raster<int> owners_;
    std::vector<TemplateRoom> rooms_;
};

/// One string a line, in Unicode box drawing. `S` marks the entrance and `E` the exit.
std::vector<std::string> drawInBoxes(const RoomTemplate& layout);

} // namespace seedscope
