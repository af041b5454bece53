#pragma once

#include "genlib/core/layers.h"
#include "genlib/formats/tiled/element.h"

#include <map>
#include <optional>

// An orthogonal map of the Tiled editor, whole in memory. What Seedscope acts on has a field. All
// else, such as properties, terrains and text, is carried in `rest` and written back as it came.
// Places are in pixels, y down, unless they are a `Cell` of a layer.
namespace seedscope::tiled {

/// A tile's number within a map, under flags that flip it. 0 is no tile.
using Gid = std::uint32_t;

inline constexpr Gid flipAcross = 0x80000000;
inline constexpr Gid flipDown = 0x40000000;
inline constexpr Gid flipDiagonally = 0x20000000; ///< Swaps x and y, before the other two.
inline constexpr Gid numberBits = 0x0fffffff;

inline constexpr Colour noTint = 0xffffffff;

struct Image {
    std::string name;  ///< Of its file, with no folder or extension.
    std::string bytes; ///< The PNG file.
    Raster<Colour> pixels;
    std::string digest; ///< Of the pixels.

    [[nodiscard]] Cell size() const { return {pixels.width(), pixels.height()}; }
};

struct ImageUse {
    std::shared_ptr<const Image> image;
    Colour transparent = 0; ///< Pixels of this colour are left out.

    friend bool operator==(const ImageUse&, const ImageUse&) = default;
};

/// A rectangle of an image, in pixels.
struct Cutout {
    ImageUse from;
    Cell corner;
    Cell size;

    friend bool operator==(const Cutout&, const Cutout&) = default;
};

struct Tile {
    Cutout cutout; ///< Only in a collection of images.
    std::optional<Gid> firstFrame;
    Element rest{"tile"};

    friend bool operator==(const Tile&, const Tile&) = default;
};

struct Tileset {
    ImageUse sheet; ///< A collection of images has none.
    Cell tileSize;
    int margin = 0;
    int spacing = 0;
    Point offset;
    std::map<Gid, Tile> tiles; ///< By their number within the set. A sheet lists only some.
    Element rest{"tileset"};

    /// Columns and rows of the sheet.
    [[nodiscard]] Cell grid() const;
    /// How many numbers it takes up in a map.
    [[nodiscard]] Gid span() const;
    [[nodiscard]] bool has(Gid id) const;
    [[nodiscard]] Cutout cutoutOf(Gid id) const;

    friend bool operator==(const Tileset&, const Tileset&) = default;
};

using TilesetPointer = std::shared_ptr<const Tileset>;

enum class Shape { Rectangle, Ellipse, Capsule, Point, Polygon, Polyline, Text };

/// The tag of each shape's element.
inline constexpr std::string_view shapeTags[] = {"",        "ellipse",  "capsule", "point",
                                                 "polygon", "polyline", "text"};

struct Object {
    int id = 0;
    Point position;
    Point size;
    double rotation = 0; ///< Degrees clockwise, around `position`.
    Gid gid = 0;
    bool visible = true;
    Shape shape = Shape::Rectangle;
    std::vector<Point> points; ///< Of a polygon or polyline, from `position`.
    Element rest{"object"};
};

enum class LayerKind { Tiles, Objects, Image, Group };

inline constexpr std::string_view layerTags[] = {"layer", "objectgroup", "imagelayer", "group"};

/// What a layer is, apart from what it holds.
struct LayerStyle {
    LayerKind kind = LayerKind::Tiles;
    std::string name;
    bool visible = true;
    double opacity = 1;
    Colour tint = noTint;
    Point offset;
    Element rest;

    friend bool operator==(const LayerStyle&, const LayerStyle&) = default;
};

struct MapLayer {
    LayerStyle style;
    Raster<Gid> tiles; ///< As large as the map.
    std::vector<Object> objects;
    ImageUse image;
    std::vector<MapLayer> layers;
};

/// The tile that a `Gid` stands for.
struct TileRef {
    const Tileset* set = nullptr;
    Gid id = 0;

    /// Its class and properties, if it has any.
    [[nodiscard]] const Element* details() const;
};

struct Map {
    struct Numbered {
        Gid first = 1;
        TilesetPointer set;
    };

    Cell size; ///< In tiles.
    Cell tileSize;
    Cell origin; ///< An infinite map is cut to its tiles, and this is where they began.
    std::vector<Numbered> tilesets; ///< In the order of their numbers.
    std::vector<MapLayer> layers;   ///< From the bottom up.
    Element rest{"map"};

    /// With no `set` if there is no such tile.
    [[nodiscard]] TileRef find(Gid gid) const;
    /// The number of the set's first tile. Adds the set if the map lacks it.
    Gid include(const TilesetPointer& set);
};

/// Visits groups, and then what is in them.
template <class Layers>
void forEachLayer(Layers& layers, const auto& visit) {
    for (auto& layer : layers) {
        visit(layer);
        forEachLayer(layer.layers, visit);
    }
}

} // namespace seedscope::tiled
