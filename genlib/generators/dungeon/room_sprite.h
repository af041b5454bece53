#pragma once

#include "genlib/generators/dungeon/room_drawing.h"

#include <array>

namespace seedscope {

/// A place where something may spawn.
struct Node {
    int type = 0; ///< An index into the room set's `nodeTypes`.
    Cell cell;

    friend bool operator==(const Node&, const Node&) = default;
};

/// One room in one orientation, cut to its opaque tiles. Places count from the corner of `tiles`.
struct RoomSprite {
    int room = 0; ///< An index into the room set's `rooms`.
    Orientation orientation;
    Cell imageSize;
    Cell margin; ///< Where `tiles` begins in the image.
    Tiles tiles; ///< With every doorway sealed.
    std::vector<Door> doorways;
    std::vector<Node> nodes;
    std::array<Cell, 2> clearSpots; ///< Floor near the middle, for an entrance, an exit or a key.

    /// Why no dungeon with this room could be walked throughout. Places count in the image.
    std::vector<std::string> flaws;
    /// Something that is allowed but seldom meant, such as a gap in its outer wall.
    std::optional<std::string> oddity;

    [[nodiscard]] Cell size() const { return tiles.extent(); }
};

/// `nodeTypes` must have every type of the drawing.
RoomSprite spriteOf(const RoomDrawing& drawing, Orientation orientation,
                    std::span<const MarkerType> nodeTypes);

} // namespace seedscope
