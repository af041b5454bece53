#pragma once

#include "genlib/generators/dungeon/palette.h"

#include <QImage>

namespace seedscope {

/// A room as pixels, one for each tile.
using Sprite = Raster<Colour>;

/// The ink of the eraser.
inline constexpr Colour noInk = 0;

enum class Tool {
    WalledRoom, ///< Floor with a wall around it, which merges with the floor that it overlaps.
    Pencil,
    Rectangle,
    Fill,
};

struct Stroke {
    Tool tool = Tool::Pencil;
    Colour ink = noInk;
    std::vector<Cell> path; ///< Where the pointer has been, on the sprite or off it.
};

Sprite withStroke(Sprite sprite, const Stroke& stroke, const Palette& palette);

/// Grows or is cut at the right and the bottom.
Sprite resized(const Sprite& sprite, Cell size);

/// Null for a transparent pixel, and for a stray one.
const PaletteEntry* entryOf(Colour pixel, const Palette& palette);

/// The ink for tiles or nodes of that name. `noInk` if the palette has none.
Colour inkOf(std::string_view name, const Palette& palette);

/// The pixels whose colour is not in the palette.
std::vector<Cell> strayPixels(const Sprite& sprite, const Palette& palette);

Sprite withNearestColours(Sprite sprite, const Palette& palette);

/// In the sprite's own colours.
QImage imageOf(const Sprite& sprite);

std::string encodePng(const Sprite& sprite);

/// Walls, floors and connectors in the colours of a dungeon, since black walls and white floors
/// would each vanish in one theme. Nodes are floor.
QColor lookOf(Colour pixel, const Palette& palette);

/// Fills `area` with the tiles, and draws nodes as a dungeon shows them.
void paintSprite(QPainter& painter, const QRectF& area, const Sprite& sprite,
                 const Palette& palette);

/// The whole sprite on a dungeon's ground, `side` pixels each way.
QImage thumbnailOf(const Sprite& sprite, const Palette& palette, int side);

} // namespace seedscope
