#include "genlib/generators/jigsaw/footprint.h"

namespace seedscope {
namespace {

constexpr int wordBits = 64;

Cell wordOf(Cell cell) {
    return {cell.x >> 6, cell.y};
}

unsigned shiftOf(Cell cell) {
    return static_cast<unsigned>(cell.x) % wordBits;
}

} // namespace

Silhouette::Silhouette(const Tiles& tiles)
    : size(tiles.extent()), words((size.x + wordBits - 1) / wordBits, size.y, 0) {
    for (const Cell cell : cellsOf(tiles)) {
        words[wordOf(cell)] |= std::uint64_t{tiles[cell] != tile::outside} << shiftOf(cell);
    }
}

std::uint64_t Footprint::bitsAt(Cell cell) const {
    const Cell word = wordOf(cell) - origin_;
    // In two steps, since a shift by 64 is undefined.
    return words_.valueOr(word, 0) >> shiftOf(cell) | words_.valueOr(word + Cell{1, 0}, 0)
                                                          << 1U << (wordBits - 1 - shiftOf(cell));
}

bool Footprint::isTaken(Cell cell) const {
    return (bitsAt(cell) & 1U) != 0;
}

bool Footprint::fits(const Silhouette& room, Cell corner) const {
    for (const Cell word : cellsOf(room.words)) {
        if ((bitsAt(corner + Cell{word.x * wordBits, word.y}) & room.words[word]) != 0) {
            return false;
        }
    }
    return true;
}

void Footprint::take(const Silhouette& room, Cell corner) {
    reach(wordOf(corner));
    reach(wordOf(corner) + room.words.extent());
    for (const Cell word : cellsOf(room.words)) {
        std::uint64_t* target = &words_[wordOf(corner) + word - origin_];
        target[0] |= room.words[word] << shiftOf(corner);
        target[1] |= room.words[word] >> 1U >> (wordBits - 1 - shiftOf(corner));
    }
}

/// Doubles towards `word`, so that copying stays in proportion to the area.
void Footprint::reach(Cell word) {
    while (!words_.contains(word - origin_)) {
        const Cell at = word - origin_;
        const Cell size = words_.extent();
        const Cell shift = {at.x < 0 ? size.x : 0, at.y < 0 ? size.y : 0};
        Raster<std::uint64_t> larger(at.x < 0 || at.x >= size.x ? 2 * size.x : size.x,
                                     at.y < 0 || at.y >= size.y ? 2 * size.y : size.y, 0);
        for (int y = 0; y < size.y; ++y) {
            std::copy_n(words_.row(y), size.x, &larger[shift + Cell{0, y}]);
        }
        words_ = std::move(larger);
        origin_ = origin_ - shift;
    }
}

} // namespace seedscope
