#include "genlib/core/text.h"
#include "genlib/generators/dungeon/room_art.h"
#include "netdebug/capture/contents/codecs.h"

#include <deque>

namespace seedscope::capture {
namespace {

constexpr std::size_t mostLayers = 64;
constexpr double largestMark = 1024; ///< In tiles.
constexpr int longestTile = 1024;    ///< In pixels.

/// Stands in for the room set, which may not be at hand, as the owner of the rooms' tiles.
struct StoredTiles : Asset {
    std::deque<Tiles> tiles;
};

bool isIndex(int index, const auto& list) {
    return index >= 0 && index < std::ssize(list);
}

void checkIndices(Coder& coder, const Raster<std::uint8_t>& indices, std::size_t count) {
    std::uint8_t highest = 0;
    for (const std::uint8_t index : indices.values()) {
        highest = std::max(highest, index);
    }
    coder.check(count <= 256 && (indices.size() == 0 || highest < count), "the kind of a tile");
}

/// The distinct things that rooms point to, and the number of each, from 1. Null is 0.
template <class Pointer>
struct Shared {
    std::vector<Pointer> all;
    std::map<Pointer, std::size_t> numbers{{nullptr, 0}};

    void add(const Pointer& pointer) {
        if (numbers.emplace(pointer, all.size() + 1).second) {
            all.push_back(pointer);
        }
    }

    void refer(Coder& coder, Pointer& pointer) const {
        std::size_t number = numbers.at(pointer);
        coder.between(number, 0, all.size(), "a room's drawing");
        if (coder.reading() && number > 0) {
            pointer = all[number - 1];
        }
    }
};

} // namespace

// These are found by the namespace of `Coder`, which an unnamed one within it would not be.

static void code(Coder& coder, GridLayer& grid) {
    coder.list(grid.legend, [&](TileKind& tile) {
        auto& symbol = reinterpret_cast<unsigned char&>(tile.symbol);
        coder(symbol, tile.name, tile.walkable, tile.colour, tile.raised);
    });
    coder.raster(grid.cells);
    checkIndices(coder, grid.cells, grid.legend.size());
}

static void code(Coder& coder, FieldLayer& field) {
    constexpr double largest = std::numeric_limits<float>::max();
    double most = field.most;
    coder.between(most, 0, largest, "the top of a field");
    if (coder.reading()) {
        field.most = static_cast<float>(most);
        field.ramp.clear();
    }
    coder(field.ramp);
    coder.raster(field.values);
    coder.check(field.ramp.size() >= 2 && field.ramp.size() <= 256, "a field's ramp");
    coder.check(std::ranges::all_of(field.values.values(),
                                    [](float value) { return std::isfinite(value); }),
                "a value of a field");
}

static void code(Coder& coder, ImageLayer& image) {
    coder(image.palette);
    coder.raster(image.pixels);
    checkIndices(coder, image.pixels, image.palette.size());
}

static void code(Coder& coder, MarkersLayer& markers) {
    coder.list(markers.types, [&](MarkerType& type) {
        coder(type.name, type.colour, type.prop, type.blocks);
        coder.choice(type.glyph, Glyph::Exit, "a glyph");
        coder.between(type.size, 0, largestMark, "the size of a marker");
    });
    coder.list(markers.items, [&](Marker& marker) {
        coder(marker.type, marker.position);
        coder.check(isIndex(marker.type, markers.types), "the type of a marker");
    });
    coder.list(markers.columns, [&](MarkerColumn& column) {
        coder(column.name, column.values);
        coder.check(std::ranges::none_of(column.values, [](double v) { return std::isinf(v); }),
                    "a value of a marker");
    });
}

static void code(Coder& coder, GraphLayer& graph) {
    coder(graph.colour, graph.nodes);
    coder.choice(graph.glyph, Glyph::Exit, "a glyph");
    coder.list(graph.edges, [&](Edge& edge) {
        coder(edge.from, edge.to);
        coder.check(isIndex(edge.from, graph.nodes) && isIndex(edge.to, graph.nodes), "an edge");
    });
}

static void code(Coder& coder, CurvesLayer& curves) {
    coder(curves.colour);
    coder.between(curves.width, 0, largestMark, "the width of a curve");
    coder.list(curves.items, [&](Curve& curve) { coder(curve.id, curve.points); });
}

static void code(Coder& coder, Door& door) {
    coder(door.start);
    coder.between(door.width, 0, Coder::longestSide, "the width of a door");
    coder.choice(door.side, Side::West, "the side of a door");
}

static void code(Coder& coder, RoomsLayer& rooms) {
    Shared<const Tiles*> tiles;
    Shared<ArtPointer> arts;
    for (const PlacedRoom& room : rooms.items) {
        tiles.add(room.tiles);
        arts.add(room.art);
    }
    const auto owner = std::make_shared<StoredTiles>();
    coder.list(tiles.all, [&](const Tiles*& each) {
        each = coder.reading() ? &owner->tiles.emplace_back() : each;
        coder.raster(const_cast<Tiles&>(*each));
    });
    codeArt(coder, arts.all);
    coder.list(rooms.items, [&](PlacedRoom& room) {
        coder(room.source, room.position, room.tilesPosition, room.orientation.mirrored);
        coder.between(room.orientation.quarterTurns, 0, 3, "the turn of a room");
        coder.between(room.size.x, 0, Coder::longestSide, "the size of a room");
        coder.between(room.size.y, 0, Coder::longestSide, "the size of a room");
        coder(room.tags, room.doors, room.sealed);
        tiles.refer(coder, room.tiles);
        arts.refer(coder, room.art);
        coder.check(!room.art || room.size == room.orientation.sizeOf(room.art->map.size),
                    "the size of a room");
    });
    if (coder.reading()) {
        rooms.roomSet = owner;
    }
}

static void code(Coder& coder, ArtLayer& art) {
    coder.between(art.tileSize.x, 1, longestTile, "the size of a tile");
    coder.between(art.tileSize.y, 1, longestTile, "the size of a tile");
    coder(art.digest);
}

static void code(Coder& coder, TextLayer& text) {
    coder(text.items);
}

static void code(Coder& coder, BytesLayer& layer) {
    std::string bytes(layer.bytes.begin(), layer.bytes.end());
    coder(bytes);
    if (coder.reading()) {
        layer.bytes.assign(bytes.begin(), bytes.end());
    }
}

/// A kind is stored by its name, so the order of the variant is free to change.
template <class... Contents>
static void code(Coder& coder, std::variant<Contents...>& content) {
    std::string kind = std::visit([](const auto& held) { return held.kind; }, content);
    coder(kind);
    if (coder.reading() &&
        !((kind == Contents::kind && (content.template emplace<Contents>(), true)) || ...)) {
        throw Trouble(fmt::format(
            "it is from a newer Seedscope: this one knows no layer of kind {}", inQuotes(kind)));
    }
    std::visit([&](auto& held) { coder(held); }, content);
}

void code(Coder& coder, Artifact& artifact) {
    coder(artifact.bounds, artifact.anchor, artifact.ground, artifact.steps);
    coder.check(std::min(artifact.bounds.width, artifact.bounds.height) >= 1, "the result's size");
    int roomLayers = 0;
    coder.list(artifact.layers, [&](Layer& layer) {
        coder.check(artifact.layers.size() <= mostLayers, "the number of layers");
        coder(layer.name, layer.title, layer.shown, layer.overlay, layer.content);
        // Each could unpack as much art as a whole room set.
        roomLayers += std::holds_alternative<RoomsLayer>(layer.content) ? 1 : 0;
        coder.check(roomLayers <= 1, "the number of layers of rooms");
    });
    coder.check(firstLayer<ArtLayer>(artifact) == nullptr ||
                    (firstLayer<GridLayer>(artifact) != nullptr &&
                     firstLayer<RoomsLayer>(artifact) != nullptr),
                "art with no rooms");
}

} // namespace seedscope::capture
