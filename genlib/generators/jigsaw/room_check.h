#pragma once

#include "genlib/core/plan.h"

namespace seedscope {

struct RoomReport {
    std::string name;
    bool placeable = true;
    std::vector<std::string> problems;
    std::int64_t uses = 0;     ///< Over all the dungeons.
    std::int64_t dungeons = 0; ///< That have it at least once.
};

struct RoomSetReport {
    std::vector<RoomReport> rooms;  ///< In name order.
    std::vector<std::string> notes; ///< About `rooms.txt`.
    std::int64_t dungeons = 0;      ///< The seeds that worked.
    std::int64_t failed = 0;
    std::string firstFailure;

    [[nodiscard]] bool isClean() const;
};

/// What is wrong with the rooms of a recipe's `room_set`, and how often seeds 1 to `seeds` use
/// each. It reports on a recipe that cannot run too, and fails only if the set cannot be read.
Result<RoomSetReport> checkRoomSet(const Recipe& recipe, AssetCache& cache, int seeds,
                                   const std::stop_token& stop = {});

} // namespace seedscope
