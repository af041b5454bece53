#include "widgets/sprite/sprite.h"

#include "genlib/generators/dungeon/tiles.h"
#include "widgets/render/glyphs.h"
#include "widgets/render/viewport.h"

#include <QBuffer>
#include <QPainter>

namespace seedscope {
namespace {

bool isStray(Colour pixel, const Palette& palette) {
    return qAlpha(pixel) != 0 && entryOf(pixel, palette) == nullptr;
}

void drawLine(Sprite& sprite, Cell from, Cell to, Colour ink) {
    const int steps = std::max({std::abs(to.x - from.x), std::abs(to.y - from.y), 1});
    for (int step = 0; step <= steps; ++step) {
        const Cell cell = cellAt(from.centre() + (to - from).corner() * (1.0 * step / steps));
        if (sprite.contains(cell)) {
            sprite[cell] = ink;
        }
    }
}

void flood(Sprite& sprite, Cell start, Colour ink) {
    // Editors leave any colour under a transparent pixel.
    const auto seen = [&](Cell cell) { return qAlpha(sprite[cell]) == 0 ? noInk : sprite[cell]; };
    if (!sprite.contains(start) || seen(start) == ink) {
        return;
    }
    const Colour old = seen(start);
    for (std::vector<Cell> open = {start}; !open.empty();) {
        const Cell cell = open.back();
        open.pop_back();
        if (sprite.contains(cell) && seen(cell) == old) {
            sprite[cell] = ink;
            for (const Side side : allSides) {
                open.push_back(cell + stepTowards(side));
            }
        }
    }
}

Colour inWalledRoom(Colour old, bool onEdge, const Palette& palette) {
    const PaletteEntry* entry = entryOf(old, palette);
    const bool stays = entry != nullptr && (onEdge || entry->isNode() || entry->name == "floor");
    return stays ? old : inkOf(onEdge ? "wall" : "floor", palette);
}

void drawBox(Sprite& sprite, const Stroke& stroke, const Palette& palette) {
    CellBounds box;
    box.add(stroke.path.front());
    box.add(stroke.path.back());
    // A room that is dragged past the edge still gets its wall.
    const Cell least = {std::max(box.least.x, 0), std::max(box.least.y, 0)};
    const Cell last =
        Cell{std::min(box.most.x, sprite.width() - 1), std::min(box.most.y, sprite.height() - 1)} -
        least;
    if (last.x < 0 || last.y < 0) {
        return;
    }
    for (const Cell cell : CellRange{last + Cell{1, 1}}) {
        const bool onEdge = cell.x == 0 || cell.y == 0 || cell.x == last.x || cell.y == last.y;
        Colour& pixel = sprite[least + cell];
        pixel = stroke.tool == Tool::WalledRoom && stroke.ink != noInk
                    ? inWalledRoom(pixel, onEdge, palette)
                    : stroke.ink;
    }
}

} // namespace

Sprite withStroke(Sprite sprite, const Stroke& stroke, const Palette& palette) {
    if (stroke.tool == Tool::Pencil) {
        Cell from = stroke.path.front();
        for (const Cell to : stroke.path) {
            drawLine(sprite, std::exchange(from, to), to, stroke.ink);
        }
    } else if (stroke.tool == Tool::Fill) {
        flood(sprite, stroke.path.front(), stroke.ink);
    } else {
        drawBox(sprite, stroke, palette);
    }
    return sprite;
}

Sprite resized(const Sprite& sprite, Cell size) {
    Sprite result(size.x, size.y);
    for (const Cell cell : cellsOf(result)) {
        result[cell] = sprite.valueOr(cell, noInk);
    }
    return result;
}

const PaletteEntry* entryOf(Colour pixel, const Palette& palette) {
    const auto entry = std::ranges::find(palette.entries, pixel, &PaletteEntry::colour);
    return entry == palette.entries.end() ? nullptr : &*entry;
}

Colour inkOf(std::string_view name, const Palette& palette) {
    const PaletteEntry* entry = palette.find(name);
    return entry != nullptr ? entry->colour : noInk;
}

std::vector<Cell> strayPixels(const Sprite& sprite, const Palette& palette) {
    std::vector<Cell> strays;
    for (const Cell cell : cellsOf(sprite)) {
        if (isStray(sprite[cell], palette)) {
            strays.push_back(cell);
        }
    }
    return strays;
}

Sprite withNearestColours(Sprite sprite, const Palette& palette) {
    for (const Cell cell : strayPixels(sprite, palette)) {
        sprite[cell] = palette.nearest(sprite[cell]).colour;
    }
    return sprite;
}

QImage imageOf(const Sprite& sprite) {
    return QImage(reinterpret_cast<const uchar*>(sprite.values().data()), sprite.width(),
                  sprite.height(), QImage::Format_ARGB32)
        .copy();
}

std::string encodePng(const Sprite& sprite) {
    QBuffer buffer;
    imageOf(sprite).save(&buffer, "PNG");
    return buffer.data().toStdString();
}

QColor lookOf(Colour pixel, const Palette& palette) {
    static const std::vector<TileKind> legend = dungeonLegend("stone", tile::openDoorway);
    const PaletteEntry* entry = entryOf(pixel, palette);
    if (entry == nullptr) {
        return QColor::fromRgba(pixel);
    }
    return QColor::fromRgba(legend[entry->name == "wall"        ? tile::wall
                                   : entry->name == "connector" ? tile::openDoorway
                                                                : tile::floor]
                                .colour);
}

void paintSprite(QPainter& painter, const QRectF& area, const Sprite& sprite,
                 const Palette& palette) {
    Sprite tiles = sprite;
    for (Colour& pixel : tiles.values()) {
        pixel = lookOf(pixel, palette).rgba();
    }
    painter.drawImage(area, imageOf(tiles));
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    const double side = area.width() / sprite.width();
    for (const Cell cell : cellsOf(sprite)) {
        const PaletteEntry* entry = entryOf(sprite[cell], palette);
        if (entry != nullptr && entry->isNode()) {
            const MarkerType style = nodeStyle(*entry);
            drawGlyph(painter, style.glyph,
                      area.topLeft() + QPointF(cell.centre().x, cell.centre().y) * side,
                      side * std::min(style.size, 0.8), QColor::fromRgba(style.colour));
        }
    }
    painter.restore();
}

QImage thumbnailOf(const Sprite& sprite, const Palette& palette, int side) {
    QImage image(side, side, QImage::Format_RGB32);
    image.fill(dungeonGround);
    if (sprite.size() > 0) {
        const Rect whole = {0, 0, 1.0 * sprite.width(), 1.0 * sprite.height()};
        QPainter painter(&image);
        paintSprite(painter, Viewport::fitting(whole, image.size()).toScreen(whole), sprite,
                    palette);
    }
    return image;
}

} // namespace seedscope
