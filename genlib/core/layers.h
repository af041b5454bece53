#pragma once

#include "genlib/core/geometry.h"
#include "genlib/core/raster.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// The few kinds of layer that every result is made of. Painters, exporters and checks are written
// once for each kind, and so work for every generator.
namespace seedscope {

struct Asset;
struct RoomArt;

/// 0xAARRGGBB.
using Colour = std::uint32_t;

struct TileKind {
    char symbol = '?'; ///< Stands for the tile in text and JSON.
    std::string name;
    bool walkable = false;
    Colour colour = 0;   ///< Fully transparent tiles are not drawn.
    bool raised = false; ///< Drawn with an edge and a shadow, like a wall.
};

struct GridLayer {
    static constexpr const char* kind = "grid";
    Raster<std::uint8_t> cells; ///< Indices into `legend`.
    std::vector<TileKind> legend;

    [[nodiscard]] bool walkable(Cell cell) const {
        return cells.contains(cell) && legend[cells[cell]].walkable;
    }

    [[nodiscard]] std::string symbolsOfRow(int y) const {
        std::string symbols(cells.width(), '\0');
        std::transform(cells.row(y), cells.row(y) + cells.width(), symbols.begin(),
                       [this](std::uint8_t index) { return legend[index].symbol; });
        return symbols;
    }
};

/// One number from 0 to `most` for each tile. A tile that has none has a negative one.
struct FieldLayer {
    static constexpr const char* kind = "field";
    Raster<float> values;
    float most = 1;
    std::vector<Colour> ramp = {0xff000000, 0xffffffff}; ///< Evenly spaced, from 0 to `most`.
};

/// A picture with one pixel for each tile, laid over the layers below it.
struct ImageLayer {
    static constexpr const char* kind = "image";
    Raster<std::uint8_t> pixels; ///< Indices into `palette`.
    std::vector<Colour> palette;
};

/// Shapes tell marker types apart where colour cannot.
enum class Glyph {
    Dot,
    Ring,
    Square,
    Diamond,
    Triangle,
    Star,
    Cross,
    House,
    Key,
    Lock,
    Entrance,
    Exit
};

struct MarkerType {
    std::string name;
    Glyph glyph = Glyph::Dot;
    Colour colour = 0;
    double size = 0.8;   ///< In tiles.
    std::string prop;    ///< What a node of this name became, such as "bed".
    bool blocks = false; ///< Nobody can walk through its tile.
};

struct Marker {
    int type = 0; ///< An index into the layer's `types`.
    Point position;
};

/// A named number for each marker of a layer. It is NaN for those that have none, and may end
/// early.
struct MarkerColumn {
    std::string name;
    std::vector<double> values;

    [[nodiscard]] std::optional<double> at(std::size_t marker) const {
        return marker < values.size() && !std::isnan(values[marker]) ? std::optional(values[marker])
                                                                     : std::nullopt;
    }
};

struct MarkersLayer {
    static constexpr const char* kind = "markers";
    std::vector<MarkerType> types;
    std::vector<Marker> items;
    std::vector<MarkerColumn> columns;

    /// `values` has one number for each column.
    void add(Marker marker, std::initializer_list<double> values) {
        items.push_back(marker);
        for (std::size_t i = 0; i < values.size(); ++i) {
            columns[i].values.push_back(values.begin()[i]);
        }
    }
};

struct Edge {
    int from = 0;
    int to = 0;
};

struct GraphLayer {
    static constexpr const char* kind = "graph";
    std::vector<Point> nodes;
    std::vector<Edge> edges;
    Glyph glyph = Glyph::Dot;
    Colour colour = 0;
};

/// A chain of quadratic Bézier segments that share their ends.
struct Curve {
    std::int64_t id = 0;
    std::vector<Point> points;
};

struct CurvesLayer {
    static constexpr const char* kind = "curves";
    std::vector<Curve> items;
    Colour colour = 0;
    double width = 0.1; ///< In tiles.
};

struct Door {
    Cell start; ///< Its top or left tile.
    int width = 1;
    Side side = Side::North;

    friend bool operator==(const Door&, const Door&) = default;
};

struct PlacedRoom {
    std::string source; ///< The file's name within its room set.
    Cell position;      ///< Of the sprite's top left pixel.
    Cell size;          ///< As it stands, after turning.
    Orientation orientation;
    std::vector<std::string> tags;
    std::vector<Door> doors;            ///< Those that are open.
    std::vector<Door> sealed;           ///< Doorways that became wall.
    std::shared_ptr<const RoomArt> art; ///< Null unless it was drawn in Tiled.
    /// Its own tiles as it stands, with every doorway sealed, and 0 outside it.
    const Raster<std::uint8_t>* tiles = nullptr;
    Cell tilesPosition;
};

/// Where each room of a room set went, so that an engine can place its own prefabs.
struct RoomsLayer {
    static constexpr const char* kind = "rooms";
    std::vector<PlacedRoom> items;
    std::shared_ptr<const Asset> roomSet; ///< Owns the `tiles` of the items.

    /// Null outside all rooms. Boxes overlap where a room is no rectangle, so its own tiles decide.
    [[nodiscard]] const PlacedRoom* roomAt(Cell cell) const {
        const auto room = std::ranges::find_if(items, [cell](const PlacedRoom& item) {
            return item.tiles != nullptr && item.tiles->valueOr(cell - item.tilesPosition, 0) != 0;
        });
        return room == items.end() ? nullptr : &*room;
    }
};

/// Stands for the art of the rooms in the `RoomsLayer`, among the layers that are drawn.
struct ArtLayer {
    static constexpr const char* kind = "art";
    Cell tileSize; ///< In pixels. The largest, if the rooms differ.
    std::string digest;
};

struct TextLayer {
    static constexpr const char* kind = "text";
    std::vector<std::string> items;
};

struct BytesLayer {
    static constexpr const char* kind = "bytes";
    std::vector<std::uint8_t> bytes;
};

struct Layer {
    std::string name;
    std::string title;
    std::variant<GridLayer, FieldLayer, ImageLayer, MarkersLayer, GraphLayer, CurvesLayer,
                 RoomsLayer, ArtLayer, TextLayer, BytesLayer>
        content;
    bool shown = true; ///< Whether a picture holds it unless the user says otherwise.
    /// Only explains the result: it is made on request, and is in neither digest nor JSON.
    bool overlay = false;
};

} // namespace seedscope
