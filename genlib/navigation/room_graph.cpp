#include "genlib/navigation/room_graph.h"

#include <numeric>

namespace seedscope {

RoomGraph::RoomGraph(int rooms, std::span<const Edge> doors)
    : starts_(rooms + 1), neighbours_(2 * doors.size()) {
    for (const Edge door : doors) {
        ++starts_[door.from];
        ++starts_[door.to];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const Edge door : doors) {
        neighbours_[--starts_[door.from]] = door.to;
        neighbours_[--starts_[door.to]] = door.from;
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
