#include "genlib/generators/rooms/stitching.h"

namespace seedscope {
namespace {

/// Straight out of each doorway to the middle of the gutter, then along it.
void addCorridor(FloorPlan& plan, const RoomKit& kit, Slot slot, const PlannedDoor& door) {
    const bool forwards = slot.side == Side::East || slot.side == Side::South;
    const Cell middle =
        kit.tileOf(forwards ? slot.beyond() : slot.cell) - Cell{1, 1} * (kit.gutter / 2 + 1);
    const Cell along = alongWall(slot.side);
    const auto inGutter = [&](Cell cell) {
        return along.x != 0 ? Cell{cell.x, middle.y} : Cell{middle.x, cell.y};
    };
    const Door near = plan.doorwayAt(door.near);
    const Door far = plan.doorwayAt(door.far);
    for (const Door& end : {near, far}) {
        plan.corridors.emplace_back(end.start + stepTowards(end.side),
                                    inGutter(end.start + along * (end.width - 1)));
    }
    plan.corridors.emplace_back(inGutter(near.start), inGutter(far.start));
}

} // namespace

FloorPlan stitch(const RoomTemplate& layout, int roomCount) {
    const RoomKit& kit = layout.kit();
    FloorPlan plan{.set = kit.set,
                   .bounds = {{0, 0}, kit.tileOf(layout.size()) - Cell{1, 1} * (kit.gutter + 1)},
                   .exitRoom = roomCount - 1};
    const auto fitOf = [&](int room) -> const SpriteFit& {
        return kit.fits[layout.rooms()[room].sprite];
    };
    for (int room = 0; room < roomCount; ++room) {
        plan.rooms.push_back(
            {fitOf(room).source, kit.tileOf(layout.rooms()[room].origin) + fitOf(room).offset});
        layout.forEachDoor(room, [&](int slot) {
            if (const Passage far = layout.behind(room, slot); far.room < room) {
                plan.doors.push_back({{far.room, fitOf(far.room).doorways[far.slot]},
                                      {room, fitOf(room).doorways[slot]}});
                if (kit.gutter > 0) {
                    addCorridor(plan, kit, layout.slotOf(room, slot), plan.doors.back());
                }
            }
        });
    }
    return plan;
}

} // namespace seedscope
