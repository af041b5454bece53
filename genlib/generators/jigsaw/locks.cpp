#include "genlib/generators/jigsaw/phases.h"

namespace seedscope {

std::vector<int> placeLocks(Assembly& assembly, int locks, bool hasRing, Random random) {
    FloorPlan& plan = assembly.plan();
    std::vector<int> zones(plan.rooms.size());
    if (locks == 0) {
        return zones;
    }
    // Before loops are opened, every door outside a ring is the only way to what lies behind it.
    std::vector<int> lockable;
    std::vector<bool> onPath(plan.rooms.size());
    for (int room = plan.exitRoom; room > 0; room = assembly.originOf(room).parent) {
        onPath[room] = true;
        if (!hasRing || plan.rooms[room].phase != Phase::Base) {
            lockable.push_back(assembly.originOf(room).door);
        }
    }
    std::ranges::reverse(lockable);
    // One in the far half of each equal stretch, so that there is somewhere to look for its key.
    const auto count = static_cast<int>(lockable.size());
    for (int lock = 0; lock < locks; ++lock) {
        const int first = lock * count / locks;
        const int last = (lock + 1) * count / locks - 1;
        const int door = lockable[random.between((first + last + 1) / 2, last)];
        plan.doors[door].kind = tile::lockedDoor;
        plan.locks.push_back({door, plan.doors[door].near.room});
    }

    // Each key lies as far off the path as its zone goes.
    std::vector<int> detours(plan.rooms.size());
    for (int room = 1; room < assembly.count(); ++room) {
        const Assembly::Origin& origin = assembly.originOf(room);
        zones[room] =
            zones[origin.parent] + (plan.doors[origin.door].kind == tile::lockedDoor ? 1 : 0);
        detours[room] = onPath[room] ? 0 : detours[origin.parent] + 1;
        if (zones[room] < locks && plan.rooms[room].phase != Phase::Secret) {
            int& keyRoom = plan.locks[zones[room]].keyRoom;
            keyRoom = detours[room] > detours[keyRoom] ? room : keyRoom;
        }
    }
    return zones;
}

} // namespace seedscope
