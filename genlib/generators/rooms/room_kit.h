#pragma once

#include "genlib/generators/dungeon/room_set.h"

namespace seedscope {

/// One bit for each slot of a shape.
using SlotMask = std::uint16_t;

/// A place for a door: one side of one cell, on the outline of a shape.
struct Slot {
    Cell cell;
    Side side = Side::North;

    [[nodiscard]] Cell beyond() const { return cell + stepTowards(side); }
    friend bool operator==(const Slot&, const Slot&) = default;
};

constexpr SlotMask bitOf(int slot) {
    return static_cast<SlotMask>(1U << static_cast<unsigned>(slot));
}

/// The cells of the template that a room takes.
struct Shape {
    static constexpr int mostSlots = 16;

    Cell size;
    std::vector<Cell> cells;
    std::vector<Slot> slots;
    std::vector<int> sprites; ///< Those of this shape.

    /// The index of a slot that is known to exist.
    [[nodiscard]] int indexOf(Slot slot) const {
        return static_cast<int>(std::ranges::find(slots, slot) - slots.begin());
    }
};

/// How one sprite sits on the template.
struct SpriteFit {
    int source = 0; ///< An index into the room set's `sprites`.
    int shape = 0;
    Cell offset; ///< From the corner of its first cell, in tiles.
    SlotMask doors = 0;
    std::array<int, Shape::mostSlots> doorways; ///< By slot, which of the sprite's.
};

/// A room set, measured against a grid of cells.
///
/// Sprites that were drawn for a grid, with doorways that line up, meet wall to wall. Any others
/// are centred in their cells, and a gutter between the cells leaves room for short corridors.
struct RoomKit {
    explicit RoomKit(std::shared_ptr<const RoomSet> roomSet);

    std::shared_ptr<const RoomSet> set;
    Cell cellSize; ///< In tiles.
    int gutter = 0;
    std::vector<Shape> shapes;
    std::vector<SpriteFit> fits; ///< A template's sprites are indices into these.
    /// Rooms whose rules say how often or where they may stand. A template knows nothing of that.
    std::vector<std::string> leftOut;

    [[nodiscard]] Cell pitch() const { return cellSize + Cell{gutter, gutter}; }
    [[nodiscard]] Cell tileOf(Cell cell) const { return {cell.x * pitch().x, cell.y * pitch().y}; }

    [[nodiscard]] bool hasDoors(int sprite, SlotMask doors) const {
        return (fits[sprite].doors & doors) == doors;
    }

    /// Whether some sprite of the shape has a doorway in each of these slots.
    [[nodiscard]] bool allows(int shape, SlotMask doors) const {
        return std::ranges::any_of(shapes[shape].sprites,
                                   [&](int sprite) { return hasDoors(sprite, doors); });
    }
};

} // namespace seedscope
