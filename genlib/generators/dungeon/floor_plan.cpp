#include "genlib/generators/dungeon/floor_plan.h"

namespace seedscope {

const char* nameOf(Phase phase) {
    constexpr std::array names = {"base layout", "main path", "free growth", "required", "secret"};
    return names[static_cast<int>(phase)];
}

std::vector<Edge> FloorPlan::edges() const {
    std::vector<Edge> joined;
    joined.reserve(doors.size());
    for (const PlannedDoor& door : doors) {
        joined.push_back({door.near.room, door.far.room});
    }
    return joined;
}

} // namespace seedscope
