#pragma once

#include "genlib/generators/dungeon/room_set.h"
#include "genlib/navigation/room_graph.h"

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

    /// For each door, the rooms that it joins.
    [[nodiscard]] std::vector<Edge> edges() const;
    [[nodiscard]] RoomGraph graph() const { return {static_cast<int>(rooms.size()), edges()}; }
};

} // namespace seedscope
