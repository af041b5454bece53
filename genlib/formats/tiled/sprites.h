#pragma once

#include "genlib/formats/tiled/map.h"

#include <functional>

// Where Tiled draws what. Painting, digests and the turning of rooms all start from here.
namespace seedscope::tiled {

/// Takes (x, y) to `origin + across * x + down * y`.
struct Frame {
    Point origin;
    Point across = {1, 0};
    Point down = {0, 1};

    [[nodiscard]] Point step(Point by) const { return across * by.x + down * by.y; }
    Point operator()(Point place) const { return origin + step(place); }
    friend bool operator==(const Frame&, const Frame&) = default;
    /// First `inner`, then this.
    Frame operator*(const Frame& inner) const {
        return {(*this)(inner.origin), step(inner.across), step(inner.down)};
    }
};

/// From the unit square to the box.
Frame frameOf(Rect box);

/// From an object's own axes to its layer's.
Frame frameOf(const Object& object);

/// What an object covers on its own axes.
Rect boxOf(const Map& map, const Object& object);

/// What the tile in a cell covers. It may be larger than the cell.
Rect boxOf(const Map& map, Cell cell, Gid gid);

/// Flips the unit square as the flags say.
Frame flipsOf(Gid gid);

/// Visits the cells that hold a tile, in the order that the map draws them.
void forEachTile(const Map& map, const MapLayer& layer,
                 const std::function<void(Cell, Gid)>& visit);

struct Sprite {
    Cutout cutout;
    Frame frame; ///< From the unit square to the map.
    double opacity = 1;
    Colour tint = noTint;
    bool repeatsAcross = false;
    bool repeatsDown = false;
};

/// Visits the visible tiles, tile objects and images from the bottom up. Shapes and text are notes
/// for the editor, and are not among them.
void forEachSprite(const Map& map, const std::function<void(const Sprite&)>& visit);

/// Each channel of one colour times that of the other.
Colour multiplied(Colour a, Colour b);

} // namespace seedscope::tiled
