#pragma once

#include "genlib/generators/dungeon/room_set.h"

namespace seedscope {

/// Which part of a generator placed a room.
enum class Phase { Base, MainPath, Growth, Required, Secret };

const char* nameOf(Phase phase);

struct PlannedRoom {
    int sprite = 0;
    Cell corner;
    Phase phase = Phase::Growth;
};

/// One side of a door.
struct DoorEnd {
    int room = 0;
    int doorway = 0; ///< An index into its sprite's `doorways`.
};

struct PlannedDoor {
    DoorEnd near;
    DoorEnd far;
    std::uint8_t kind = tile::door;
};

/// A lock, and where its key lies.
struct PlannedLock {
    int door = 0;
    int keyRoom = 0;
};

/// Rooms of a room set and the doors between them, however they were arranged. The first room has
/// the entrance.
struct FloorPlan {
    std::shared_ptr<const RoomSet> set;
    CellBounds bounds;
    std::vector<PlannedRoom> rooms;
    std::vector<PlannedDoor> doors;
    std::vector<std::pair<Cell, Cell>> corridors; ///< Rectangles to dig, by two corners.
    std::vector<PlannedLock> locks;               ///< In the order in which they are met.
    int exitRoom = 0;

    [[nodiscard]] const RoomSprite& spriteOf(int room) const {
        return set->sprites[rooms[room].sprite];
    }

    [[nodiscard]] Door doorwayAt(DoorEnd end) const {
        Door doorway = spriteOf(end.room).doorways[end.doorway];
        doorway.start = doorway.start + rooms[end.room].corner;
        return doorway;
    }
};

/// Which rooms have a door between them.
class RoomGraph {
public:
    explicit RoomGraph(const FloorPlan& plan);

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
