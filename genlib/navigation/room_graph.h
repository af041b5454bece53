#pragma once

#include "genlib/core/layers.h"

namespace seedscope {

/// Which rooms have a door between them.
class RoomGraph {
public:
    RoomGraph(int rooms, std::span<const Edge> doors);

    [[nodiscard]] int roomCount() const { return static_cast<int>(starts_.size()) - 1; }
    [[nodiscard]] int doorCount() const { return static_cast<int>(neighbours_.size()) / 2; }

    [[nodiscard]] std::span<const int> neighbours(int room) const {
        return std::span(neighbours_).subspan(starts_[room], starts_[room + 1] - starts_[room]);
    }

    /// For each room, the fewest doors from `start`.
    [[nodiscard]] std::vector<int> distancesFrom(int start) const;

    /// A shortest way, with both its ends.
    [[nodiscard]] std::vector<int> path(int from, int to) const;

private:
    std::vector<int> starts_;
    std::vector<int> neighbours_;
};

} // namespace seedscope
