#include "genlib/generators/rooms/room_template.h"

namespace seedscope {

RoomTemplate RoomTemplate::around(const RoomKit& kit, std::vector<TemplateRoom> rooms) {
    CellBounds bounds;
    for (const TemplateRoom& room : rooms) {
        bounds.add(room.origin);
        bounds.add(room.origin + kit.shapes[room.shape].size - Cell{1, 1});
    }
    RoomTemplate layout(kit, bounds.size());
    for (TemplateRoom& room : rooms) {
        room.origin = room.origin - bounds.least;
        layout.add(room);
    }
    return layout;
}

Passage RoomTemplate::behind(int room, int slot) const {
    const Slot near = slotOf(room, slot);
    const int other = roomAt(near.beyond());
    if (other == noRoom) {
        return {noRoom};
    }
    return {other,
            shapeOf(other).indexOf({near.beyond() - rooms_[other].origin, opposite(near.side)})};
}

void RoomTemplate::add(const TemplateRoom& room) {
    for (const Cell cell : kit_->shapes[room.shape].cells) {
        owners_[room.origin + cell] = count();
    }
    rooms_.push_back(room);
}

void RoomTemplate::openDoor(int room, int slot) {
    const Passage far = behind(room, slot);
    rooms_[room].open |= bitOf(slot);
    rooms_[far.room].open |= bitOf(far.slot);
}

RoomTemplate RoomTemplate::inWalkingOrder() const {
    std::vector<int> order = {0};
    std::vector<bool> seen(rooms_.size());
    seen[0] = true;
    std::vector<TemplateRoom> sorted;
    sorted.reserve(rooms_.size());
    while (sorted.size() < order.size()) {
        const int room = order[sorted.size()];
        sorted.push_back(rooms_[room]);
        forEachDoor(room, [&](int slot) {
            const int next = roomAt(slotOf(room, slot).beyond());
            if (!seen[next]) {
                seen[next] = true;
                order.push_back(next);
            }
        });
    }
    return around(*kit_, std::move(sorted));
}

} // namespace seedscope
