#include "genlib/generators/rooms/room_template.h"

namespace seedscope {
namespace {

// A cell is a box of five characters by three, with one more column before the next.
constexpr Cell pitch = {6, 3};
constexpr Cell box = {4, 2};

/// Indexed by the sides that lines leave a character through.
constexpr std::string_view glyphs[] = {" ", "╵", "╶", "└", "╷", "│", "┌", "├",
                                       "╴", "┘", "─", "┴", "┐", "┤", "┬", "┼"};

class Sheet {
public:
    explicit Sheet(Cell cells) : lines_(cells.x * pitch.x, cells.y * pitch.y, 0) {}

    void draw(Cell from, Side towards, int length) {
        for (int i = 0; i < length; ++i, from = from + stepTowards(towards)) {
            lines_[from] |= bitOf(static_cast<int>(towards));
            lines_[from + stepTowards(towards)] |= bitOf(static_cast<int>(opposite(towards)));
        }
    }

    void write(Cell at, char letter) { lines_[at] = letter; }

    [[nodiscard]] std::vector<std::string> rows() const {
        std::vector<std::string> rows(lines_.height());
        for (const Cell at : cellsOf(lines_)) {
            if (lines_[at] < std::size(glyphs)) {
                rows[at.y] += glyphs[lines_[at]];
            } else {
                rows[at.y] += static_cast<char>(lines_[at]);
            }
        }
        for (std::string& row : rows) {
            row.erase(row.find_last_not_of(' ') + 1);
        }
        return rows;
    }

private:
    Raster<std::uint8_t> lines_;
};

Cell middleOf(Cell cell) {
    return {cell.x * pitch.x + box.x / 2, cell.y * pitch.y + box.y / 2};
}

int lengthOf(Cell size, Side side) {
    return stepTowards(side).x != 0 ? size.x : size.y;
}

Cell halfBoxTowards(Side side) {
    return stepTowards(side) * (lengthOf(box, side) / 2);
}

void drawSlot(Sheet& sheet, const RoomTemplate& layout, int room, int index) {
    const Slot slot = layout.slotOf(room, index);
    const Cell middle = middleOf(slot.cell) + halfBoxTowards(slot.side);
    for (const int turn : {1, 3}) {
        // Where the room goes on into the next cell, so does its wall, across the gap.
        const Side along = allSides[(static_cast<int>(slot.side) + turn) % 4];
        const bool goesOn = layout.roomAt(slot.cell + stepTowards(along)) == room;
        const int half = lengthOf(box, along) / 2;
        sheet.draw(middle, along, goesOn ? lengthOf(pitch, along) - half : half);
    }
    if ((layout.rooms()[room].open & bitOf(index)) != 0) {
        sheet.draw(middle, slot.side, lengthOf(pitch - box, slot.side));
    }
}

} // namespace

std::vector<std::string> drawInBoxes(const RoomTemplate& layout) {
    Sheet sheet(layout.size());
    for (int room = 0; room < layout.count(); ++room) {
        for (int slot = 0; slot < std::ssize(layout.shapeOf(room).slots); ++slot) {
            drawSlot(sheet, layout, room, slot);
        }
    }
    const auto labelOf = [&](int room) { return middleOf(layout.slotOf(room, 0).cell); };
    sheet.write(labelOf(0), 'S');
    sheet.write(labelOf(layout.count() - 1) + Cell{layout.count() == 1 ? 1 : 0, 0}, 'E');
    return sheet.rows();
}

} // namespace seedscope
