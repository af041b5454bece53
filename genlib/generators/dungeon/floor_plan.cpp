#include "genlib/generators/dungeon/floor_plan.h"

#include <numeric>

namespace seedscope {

const char* nameOf(Phase phase) {
    constexpr std::array names = {"base layout", "main path", "free growth", "required", "secret"};
    return names[static_cast<int>(phase)];
}

RoomGraph::RoomGraph(const FloorPlan& plan)
    : starts_(plan.rooms.size() + 1), neighbours_(2 * plan.doors.size()) {
    for (const PlannedDoor& door : plan.doors) {
        ++starts_[door.near.room];
        ++starts_[door.far.room];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const PlannedDoor& door : plan.doors) {
        neighbours_[--starts_[door.near.room]] = door.far.room;
        neighbours_[--starts_[door.far.room]] = door.near.room;
    }
}

std::vector<int> RoomGraph::distancesFrom(int start) const {
    std::vector<int> distances(starts_.size() - 1, -1);
    std::vector<int> queue;
    queue.reserve(distances.size());
    distances[queue.emplace_back(start)] = 0;
    for (std::size_t i = 0; i < queue.size(); ++i) {
        for (const int next : neighbours(queue[i])) {
            if (distances[next] < 0) {
                distances[queue.emplace_back(next)] = distances[queue[i]] + 1;
            }
        }
    }
    return distances;
}

std::vector<int> RoomGraph::path(int from, int to) const {
    const std::vector<int> distances = distancesFrom(to);
    std::vector<int> rooms = {from};
    while (rooms.back() != to) {
        rooms.push_back(*std::ranges::min_element(neighbours(rooms.back()), {},
                                                  [&](int room) { return distances[room]; }));
    }
    return rooms;
}

} // namespace seedscope
