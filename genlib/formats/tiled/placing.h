#pragma once

#include "genlib/formats/tiled/sprites.h"

namespace seedscope::tiled {

/// The flags that turn a tile that way.
Gid flagsOf(Orientation orientation);

/// The whole map flipped as a tile with `flips` is, on a grid of `tileSize`. Images become tile
/// objects, and so do tiles that a tile layer could not show in their new place and size.
Map turned(const Map& map, Gid flips, Cell tileSize);

/// Puts maps of one tile size together. Layers that are alike become one, and the layers of each
/// part keep their order.
class Collage {
public:
    static constexpr std::int64_t mostTiles = 256 << 20;

    Collage(Cell size, Cell tileSize) : map_{.size = size, .tileSize = tileSize} {}

    /// Tiles and objects are numbered anew, and properties that point to objects follow them.
    /// A layer unlike any before goes as high as the order allows.
    void add(const Map& part, Cell corner);

    /// Numbers the layer's objects, and puts it over all others.
    void addOnTop(MapLayer layer);

    /// Whether the tile layers came to more than `mostTiles`, so that some were left empty.
    [[nodiscard]] bool overflowed() const { return tiles_ > mostTiles; }
    Map& map() { return map_; }

private:
    struct Part {
        const Map& map;
        Cell corner;
        std::vector<Gid> firsts; ///< The new first number of each of its tilesets.
        std::map<int, int> objectIds;

        [[nodiscard]] Gid renumbered(Gid gid) const;
    };

    void merge(std::vector<MapLayer>& into, const std::vector<MapLayer>& layers, const Part& part);

    Map map_;
    int lastObject_ = 0;
    std::int64_t tiles_ = 0;
};

} // namespace seedscope::tiled
