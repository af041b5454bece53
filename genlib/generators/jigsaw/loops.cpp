#include "genlib/generators/jigsaw/phases.h"

namespace seedscope {
namespace {

/// The pairs of open doorways that face each other.
std::vector<std::pair<int, int>> findMeetings(const std::vector<Doorway>& doorways) {
    // Both doorways of a pair get the key of the one that faces south or east.
    std::vector<std::pair<std::tuple<int, int, int>, int>> keyed;
    keyed.reserve(doorways.size());
    for (int index = 0; index < std::ssize(doorways); ++index) {
        const Door& door = doorways[index].door;
        const bool forwards = door.side == Side::South || door.side == Side::East;
        const Cell at = forwards ? door.start : door.start + stepTowards(door.side);
        if (doorways[index].open) {
            keyed.push_back({{at.y, at.x, 2 * door.width + alongWall(door.side).x}, index});
        }
    }
    std::ranges::sort(keyed);
    std::vector<std::pair<int, int>> meetings;
    for (std::size_t i = 1; i < keyed.size(); ++i) {
        if (keyed[i - 1].first == keyed[i].first) {
            meetings.emplace_back(keyed[i - 1].second, keyed[i].second);
        }
    }
    return meetings;
}

/// The rooms' graph as loops are added, with each room's distance from both ends of the main path.
class Ways {
public:
    explicit Ways(const FloorPlan& plan)
        : tree_(plan.graph()), added_(plan.rooms.size()), fromEntrance_(tree_.distancesFrom(0)),
          fromExit_(tree_.distancesFrom(plan.exitRoom)) {}

    [[nodiscard]] bool areNeighbours(int a, int b) const {
        return std::ranges::count(tree_.neighbours(a), b) + std::ranges::count(added_[a], b) > 0;
    }

    [[nodiscard]] bool wouldRivalMainPath(int a, int b) const {
        return std::min(fromEntrance_[a] + fromExit_[b], fromEntrance_[b] + fromExit_[a]) + 1 <=
               fromExit_[0];
    }

    void add(int a, int b) {
        added_[a].push_back(b);
        added_[b].push_back(a);
        for (std::vector<int>* distances : {&fromEntrance_, &fromExit_}) {
            spread(*distances, (*distances)[a] < (*distances)[b] ? a : b);
        }
    }

private:
    void spread(std::vector<int>& distances, int from) {
        queue_ = {from};
        for (std::size_t i = 0; i < queue_.size(); ++i) {
            const int room = queue_[i];
            const auto shorten = [&](int next) {
                if (distances[next] > distances[room] + 1) {
                    distances[queue_.emplace_back(next)] = distances[room] + 1;
                }
            };
            std::ranges::for_each(tree_.neighbours(room), shorten);
            std::ranges::for_each(added_[room], shorten);
        }
    }

    RoomGraph tree_;
    std::vector<std::vector<int>> added_;
    std::vector<int> fromEntrance_;
    std::vector<int> fromExit_;
    std::vector<int> queue_;
};

} // namespace

void openLoops(Assembly& assembly, std::span<const int> zones, bool keepMainPath, double chance,
               Random random) {
    Ways ways(assembly.plan());
    for (const auto& [near, far] : findMeetings(assembly.doorways())) {
        const int a = assembly.doorways()[near].end.room;
        const int b = assembly.doorways()[far].end.room;
        if (random.chance(chance) && a != b && zones[a] == zones[b] && !ways.areNeighbours(a, b) &&
            assembly.pieceOf(a).mayJoin(assembly.pieceOf(b)) &&
            !(keepMainPath && ways.wouldRivalMainPath(a, b))) {
            assembly.join(near, far);
            ways.add(a, b);
        }
    }
}

} // namespace seedscope
