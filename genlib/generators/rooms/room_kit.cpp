#include "genlib/generators/rooms/room_kit.h"

#include "genlib/generators/dungeon/tiles.h"

#include <numeric>
#include <optional>

namespace seedscope {
namespace {

constexpr int corridorGutter = 3; // a wall, the corridor, a wall
constexpr int mostLooseCells = 3;

int roundedUp(int length, int unit) {
    return (length + unit - 1) / unit;
}

Shape shapeOf(Cell size, const auto& takes) {
    Shape shape{.size = size};
    for (const Cell cell : CellRange{size}) {
        if (takes(cell)) {
            shape.cells.push_back(cell);
        }
    }
    for (const Cell cell : shape.cells) {
        for (const Side side : allSides) {
            if (std::ranges::count(shape.cells, cell + stepTowards(side)) == 0) {
                shape.slots.push_back({cell, side});
            }
        }
    }
    return shape;
}

void add(RoomKit& kit, Shape shape, SpriteFit fit) {
    auto known = std::ranges::find_if(kit.shapes, [&](const Shape& other) {
        return other.size == shape.size && other.cells == shape.cells;
    });
    if (known == kit.shapes.end()) {
        known = kit.shapes.insert(known, std::move(shape));
    }
    known->sprites.push_back(static_cast<int>(kit.fits.size()));
    fit.shape = static_cast<int>(known - kit.shapes.begin());
    kit.fits.push_back(fit);
}

/// Where a doorway lies along the side of its cell, and its width.
using DoorSpan = std::pair<int, int>;

/// The rectangle that a sprite was drawn for: its whole image, or only what is opaque.
struct Frame {
    Cell size;
    Cell offset;

    static Frame of(const RoomSprite& room, bool wholeImage) {
        return wholeImage ? Frame{room.imageSize, room.margin} : Frame{room.size(), {}};
    }
};

/// Fails if the sprite's doorways would not meet those of the sprites before it.
bool addWallToWall(RoomKit& kit, int source, bool wholeImage, std::array<DoorSpan, 2>& spanByAxis) {
    const RoomSprite& room = kit.set->sprites[source];
    const Frame frame = Frame::of(room, wholeImage);
    const Cell unit = kit.cellSize;
    const Cell size = {frame.size.x / unit.x, frame.size.y / unit.y};
    if (2 * (size.x + size.y) > Shape::mostSlots) {
        return false;
    }
    Shape shape = shapeOf(size, [&](Cell cell) {
        bool drawn = false;
        for (const Cell inner : CellRange{unit}) {
            const Cell at = kit.tileOf(cell) + inner - frame.offset;
            drawn = drawn || room.tiles.valueOr(at, tile::outside) != tile::outside;
        }
        return drawn;
    });
    SpriteFit fit{.source = source, .offset = frame.offset};
    for (const Door& doorway : room.doorways) {
        const Cell at = doorway.start + frame.offset;
        const Cell cell = {at.x / unit.x, at.y / unit.y};
        const Cell inner = at - kit.tileOf(cell);
        const Cell next = inner + stepTowards(doorway.side);
        const bool onCellEdge = next.x < 0 || next.y < 0 || next.x == unit.x || next.y == unit.y;
        const int axis = alongWall(doorway.side).y;
        const DoorSpan span = {axis == 0 ? inner.x : inner.y, doorway.width};
        if (spanByAxis[axis].second == 0) {
            spanByAxis[axis] = span;
        }
        const int slot = shape.indexOf({cell, doorway.side});
        if (!onCellEdge || span != spanByAxis[axis] || slot == std::ssize(shape.slots) ||
            span.first + span.second > (axis == 0 ? unit.x : unit.y) ||
            shape.slots.size() > Shape::mostSlots) {
            return false;
        }
        fit.doors |= bitOf(slot);
        fit.doorways[slot] = static_cast<int>(&doorway - room.doorways.data());
    }
    add(kit, std::move(shape), fit);
    return true;
}

bool fitWallToWall(RoomKit& kit, std::span<const int> sources, bool wholeImages) {
    kit.shapes.clear();
    kit.fits.clear();
    kit.cellSize = {};
    const auto sizeOf = [&](int source) {
        return Frame::of(kit.set->sprites[source], wholeImages).size;
    };
    for (const int source : sources) {
        kit.cellSize = {std::gcd(kit.cellSize.x, sizeOf(source).x),
                        std::gcd(kit.cellSize.y, sizeOf(source).y)};
    }
    // Where few rooms are one cell, the cell is only the ruler that they were drawn with.
    const bool cellsAreRooms =
        5 * std::ranges::count(sources, kit.cellSize, sizeOf) >= std::ssize(sources);
    std::array<DoorSpan, 2> spanByAxis{};
    return cellsAreRooms && std::ranges::all_of(sources, [&](int source) {
               return addWallToWall(kit, source, wholeImages, spanByAxis);
           });
}

/// A doorway in a recess can be reached only if nothing of the room stands in front of it.
bool opensOutwards(const RoomSprite& room, const Door& doorway) {
    const Cell out = stepTowards(doorway.side);
    for (int i = 0; i < doorway.width; ++i) {
        for (Cell cell = doorway.start + alongWall(doorway.side) * i + out;
             room.tiles.contains(cell); cell = cell + out) {
            if (room.tiles[cell] != tile::outside) {
                return false;
            }
        }
    }
    return true;
}

/// The cell length along one axis at which a room of the median size takes one cell.
int looseCellLength(const RoomSet& set, std::span<const int> sources, int Cell::* axis) {
    std::vector<int> lengths;
    lengths.reserve(sources.size());
    for (const int source : sources) {
        lengths.push_back(set.sprites[source].size().*axis);
    }
    std::ranges::sort(lengths);
    return std::max(lengths[(lengths.size() - 1) / 2], roundedUp(lengths.back(), mostLooseCells));
}

void fitWithCorridors(RoomKit& kit, std::span<const int> sources) {
    kit.shapes.clear();
    kit.fits.clear();
    kit.gutter = corridorGutter;
    kit.cellSize = {looseCellLength(*kit.set, sources, &Cell::x),
                    looseCellLength(*kit.set, sources, &Cell::y)};
    const Cell pitch = kit.pitch();
    for (const int source : sources) {
        const RoomSprite& room = kit.set->sprites[source];
        const Cell needed = room.size() + Cell{kit.gutter, kit.gutter};
        const Cell size = {roundedUp(needed.x, pitch.x), roundedUp(needed.y, pitch.y)};
        const Cell spare = kit.tileOf(size) - needed;
        Shape shape = shapeOf(size, [](Cell) { return true; });
        SpriteFit fit{.source = source, .offset = {spare.x / 2, spare.y / 2}};
        for (const Door& doorway : room.doorways) {
            const Cell at = doorway.start + fit.offset;
            Slot slot = {{at.x / pitch.x, at.y / pitch.y}, doorway.side};
            while (std::ranges::count(shape.cells, slot.beyond()) != 0) {
                slot.cell = slot.beyond();
            }
            const int index = shape.indexOf(slot);
            if ((fit.doors & bitOf(index)) == 0 && opensOutwards(room, doorway)) {
                fit.doors |= bitOf(index);
                fit.doorways[index] = static_cast<int>(&doorway - room.doorways.data());
            }
        }
        add(kit, std::move(shape), fit);
    }
}

} // namespace

RoomKit::RoomKit(std::shared_ptr<const RoomSet> roomSet) : set(std::move(roomSet)) {
    std::vector<int> sources;
    for (int source = 0; source < std::ssize(set->sprites); ++source) {
        if (set->rules.isConstrained(set->ruleOf(source))) {
            leftOut.push_back(set->roomOf(source).name);
        } else if (set->weightOf(source) > 0) {
            sources.push_back(source);
        }
    }
    leftOut.erase(std::unique(leftOut.begin(), leftOut.end()), leftOut.end());
    if (!sources.empty() && !fitWallToWall(*this, sources, true) &&
        !fitWallToWall(*this, sources, false)) {
        fitWithCorridors(*this, sources);
    }
}

} // namespace seedscope
