#include "genlib/formats/tiled/result_maps.h"

#include "genlib/formats/json.h"
#include "genlib/formats/recipe_json.h"
#include "genlib/formats/tiled/image.h"
#include "genlib/formats/tiled/node_objects.h"
#include "genlib/formats/tiled/placing.h"
#include "genlib/generators/dungeon/room_art.h"

#include <fmt/format.h>

namespace seedscope::tiled {
namespace {

namespace fs = std::filesystem;

constexpr Cell plainTileSize = {16, 16};

/// A property of the designer's keeps its name, and ours gives way.
void addProperty(Element& element, std::string name, std::string_view type, const auto& value) {
    const auto isTaken = [&](const Element& property) { return property.get("name") == name; };
    while (std::ranges::any_of(element.properties(), isTaken)) {
        name.insert(0, "seedscope_");
    }
    element.setProperty(name, type, fmt::format("{}", value));
}

/// The property tells it from a designer's layer of the same name.
MapLayer generatedLayer(LayerKind kind, const std::string& name, bool visible) {
    MapLayer layer{{.kind = kind, .name = name, .visible = visible}};
    addProperty(layer.style.rest, "generated", "bool", true);
    return layer;
}

/// The room map's own properties, and how it was placed.
Element detailsOf(const PlacedRoom& room) {
    Element details = room.art ? room.art->map.rest : Element{};
    addProperty(details, "source", "string", room.source);
    addProperty(details, "rotation", "int", 90 * room.orientation.quarterTurns);
    addProperty(details, "mirrored", "bool", room.orientation.mirrored);
    addProperty(details, "tags", "string", fmt::to_string(fmt::join(room.tags, ",")));
    return details;
}

/// A node's point takes the properties of the designer's object that it came from, and each such
/// object says whether it spawned.
void tieToOwnObjects(MapLayer& points, Map& map, std::span<const MarkerType> types) {
    std::map<std::pair<int, int>, Element*> byTile;
    for (Object& point : points.objects) {
        const Cell tile =
            cellAt({point.position.x / map.tileSize.x, point.position.y / map.tileSize.y});
        byTile[{tile.x, tile.y}] = &point.rest;
    }
    forEachNodeObject(map, types, [&](Object& own, Cell tile) {
        const auto point = byTile.find({tile.x, tile.y});
        if (point != byTile.end()) {
            const std::vector<Element> ours =
                std::exchange(point->second->ensure("properties").children, own.rest.properties());
            for (const Element& property : ours) {
                addProperty(*point->second, std::string(property.get("name")),
                            property.has("type") ? property.get("type") : "string",
                            valueOf(property));
            }
        }
        addProperty(own.rest, "spawned", "bool", point != byTile.end());
    });
}

/// Each kind of export has a folder of its own, so that `a.tmx` and `a.world` can stand together.
std::string folderOf(const fs::path& file) {
    return fmt::format("{}-{}", file.stem().string(), file.extension().string().substr(1));
}

/// A rectangle of a result, and which of the things in it go into its map.
struct Piece {
    Cell corner;
    Cell size;
    int owner = 0; ///< It has the tiles with this number in `owners`.
    std::vector<const PlacedRoom*> rooms;
    std::map<const Layer*, std::vector<std::size_t>> markers;
};

class Exporter {
public:
    Exporter(const Recipe& recipe, const Artifact& artifact, const fs::path& mapFolder)
        : recipe_(recipe), recipeText_(toRecipeJson(recipe, mapFolder)), artifact_(artifact),
          grid_(*firstLayer<GridLayer>(artifact)) {
        const auto* art = firstLayer<ArtLayer>(artifact);
        tileSize_ = art != nullptr ? art->tileSize : plainTileSize;
        legend_ = tilesetOf(recipe.generator->name, grid_.legend, tileSize_);
        if (const auto* rooms = firstLayer<RoomsLayer>(artifact)) {
            rooms_ = rooms->items;
        }
    }

    [[nodiscard]] Cell inPixels(Cell tiles) const {
        return {tiles.x * tileSize_.x, tiles.y * tileSize_.y};
    }

    Piece whole() {
        std::vector<Piece> pieces = {{.size = grid_.cells.extent()}};
        for (const PlacedRoom& room : rooms_) {
            pieces[0].rooms.push_back(&room);
        }
        shareOutMarkers(pieces);
        return std::move(pieces[0]);
    }

    /// What lies in no room comes first, if there is any.
    std::vector<Piece> byRoom() {
        std::vector<Piece> pieces = {{.size = grid_.cells.extent()}};
        owners_ = {grid_.cells.width(), grid_.cells.height(), 0};
        for (const PlacedRoom& room : rooms_) {
            const auto owner = static_cast<int>(pieces.size());
            pieces.push_back({room.position, room.size, owner, {&room}});
            for (const Cell cell : CellRange{room.size}) {
                const Cell at = room.position + cell;
                if (owners_.contains(at) &&
                    (room.tiles == nullptr ||
                     room.tiles->valueOr(at - room.tilesPosition, 0) != 0)) {
                    owners_[at] = owner;
                }
            }
        }
        shareOutMarkers(pieces);
        bool hasRest = !pieces[0].markers.empty();
        for (const Cell cell : cellsOf(owners_)) {
            hasRest |= gidAt(cell, 0) != 0;
        }
        pieces.erase(pieces.begin(), pieces.begin() + (hasRest ? 0 : 1));
        return pieces;
    }

    Result<Map> mapOf(const Piece& piece) {
        Collage collage(piece.size, tileSize_);
        Map& map = collage.map();
        map.include(legend_);
        for (const PlacedRoom* room : piece.rooms) {
            if (room->art) {
                collage.add(artOf(*room), room->position - piece.corner);
                map.rest.set("renderorder", room->art->map.rest.get("renderorder"));
            }
        }
        if (collage.overflowed()) {
            return unmet("its layers would hold more than {} million tiles, which is the limit. "
                         "Export a .world.",
                         Collage::mostTiles / 1000000);
        }
        map.layers.insert(map.layers.begin(), tilesOf(piece));
        for (const Layer& layer : artifact_.layers) {
            if (piece.markers.contains(&layer) || (layer.name == "nodes" && !piece.rooms.empty())) {
                MapLayer points = markersOf(layer, piece);
                tieToOwnObjects(points, map, std::get<MarkersLayer>(layer.content).types);
                if (!points.objects.empty()) {
                    collage.addOnTop(std::move(points));
                }
            }
        }
        if (piece.owner != 0) {
            map.rest = detailsOf(*piece.rooms[0]);
        } else if (!piece.rooms.empty()) {
            collage.addOnTop(outlinesOf(piece));
        }
        if (artifact_.ground != 0 && !map.rest.has("backgroundcolor")) {
            map.rest.set("backgroundcolor", fmt::format("#{:08x}", artifact_.ground));
        }
        addProperty(map.rest, "generator", "string", recipe_.generator->name);
        addProperty(map.rest, "seed", "string", recipe_.seed);
        addProperty(map.rest, "recipe", "string", recipeText_);
        return std::move(map);
    }

private:
    void shareOutMarkers(std::vector<Piece>& pieces) const {
        for (const Layer& layer : artifact_.layers) {
            const auto* markers =
                layer.overlay ? nullptr : std::get_if<MarkersLayer>(&layer.content);
            for (std::size_t i = 0; markers != nullptr && i < markers->items.size(); ++i) {
                const int owner = owners_.valueOr(cellAt(markers->items[i].position), 0);
                pieces[owner].markers[&layer].push_back(i);
            }
        }
    }

    [[nodiscard]] Gid gidAt(Cell cell, int owner) const {
        const bool isOwn = grid_.cells.contains(cell) && owners_.valueOr(cell, 0) == owner;
        return isOwn && grid_.legend[grid_.cells[cell]].colour != 0 ? grid_.cells[cell] + 1 : 0;
    }

    const Map& artOf(const PlacedRoom& room) {
        const auto [entry, isNew] = looks_.try_emplace(lookOf(room, grid_));
        if (isNew) {
            entry->second = seedscope::mapOf(entry->first, tileSize_);
        }
        return entry->second;
    }

    [[nodiscard]] MapLayer tilesOf(const Piece& piece) const {
        MapLayer layer = generatedLayer(LayerKind::Tiles, "tiles", true);
        layer.tiles = {piece.size.x, piece.size.y};
        for (const Cell cell : cellsOf(layer.tiles)) {
            layer.tiles[cell] = gidAt(piece.corner + cell, piece.owner);
        }
        return layer;
    }

    [[nodiscard]] MapLayer markersOf(const Layer& source, const Piece& piece) const {
        const auto& markers = std::get<MarkersLayer>(source.content);
        MapLayer layer = generatedLayer(LayerKind::Objects, source.name, source.shown);
        if (!piece.markers.contains(&source)) {
            return layer;
        }
        for (const std::size_t i : piece.markers.at(&source)) {
            const MarkerType& type = markers.types[markers.items[i].type];
            const Point at = markers.items[i].position - piece.corner.corner();
            Object object{.position = {at.x * tileSize_.x, at.y * tileSize_.y},
                          .shape = Shape::Point};
            object.rest.set("name", type.prop.empty() ? type.name : type.prop)
                .set("type", type.name);
            if (!type.prop.empty()) {
                addProperty(object.rest, "prop", "string", type.prop);
            }
            addProperty(object.rest, "blocks", "bool", type.blocks);
            for (const MarkerColumn& column : markers.columns) {
                if (const std::optional<double> value = column.at(i)) {
                    const bool isInt = *value == std::trunc(*value) && std::abs(*value) < 0x1p31;
                    addProperty(object.rest, column.name, isInt ? "int" : "float", *value);
                }
            }
            layer.objects.push_back(std::move(object));
        }
        return layer;
    }

    [[nodiscard]] MapLayer outlinesOf(const Piece& piece) const {
        MapLayer layer = generatedLayer(LayerKind::Objects, "rooms", false);
        for (const PlacedRoom* room : piece.rooms) {
            Element details = detailsOf(*room);
            Object object{.position = inPixels(room->position).corner(),
                          .size = inPixels(room->size).corner()};
            object.rest.set("name", room->source);
            object.rest.set("type", details.get("class").empty() ? "room" : details.get("class"));
            object.rest.children = std::move(details.children);
            layer.objects.push_back(std::move(object));
        }
        return layer;
    }

    const Recipe& recipe_;
    std::string recipeText_;
    const Artifact& artifact_;
    const GridLayer& grid_;
    std::span<const PlacedRoom> rooms_;
    Cell tileSize_;
    TilesetPointer legend_;
    Raster<int> owners_; ///< The piece that each tile belongs to. Empty while there is only one.
    std::map<RoomLook, Map> looks_;
};

Result<void> checkHasGrid(const Recipe& recipe, const Artifact& artifact) {
    if (firstLayer<GridLayer>(artifact) == nullptr) {
        return badInput("{} makes no tiles. Use .png, .svg or .json.", recipe.generator->name);
    }
    return {};
}

std::vector<OutputFile> endingWith(Writer& writer, const fs::path& file, std::string bytes) {
    std::vector<OutputFile> files = writer.takeFiles();
    files.push_back({file.filename().string(), std::move(bytes)});
    return files;
}

} // namespace

Result<std::vector<OutputFile>> toMapFiles(const Recipe& recipe, const Artifact& artifact,
                                           const fs::path& file, Syntax syntax) {
    SEEDSCOPE_CHECK(checkHasGrid(recipe, artifact));
    Exporter exporter(recipe, artifact, file.parent_path());
    SEEDSCOPE_TRY(map, exporter.mapOf(exporter.whole()));
    Writer writer(folderOf(file));
    return endingWith(writer, file, writer.write(map, syntax));
}

Result<std::vector<OutputFile>> toWorldFiles(const Recipe& recipe, const Artifact& artifact,
                                             const fs::path& file) {
    SEEDSCOPE_CHECK(checkHasGrid(recipe, artifact));
    Exporter exporter(recipe, artifact, file.parent_path() / folderOf(file));
    Writer writer(folderOf(file));
    const std::vector<Piece> pieces = exporter.byRoom();
    std::vector<std::string> entries;
    for (const Piece& piece : pieces) {
        SEEDSCOPE_TRY(map, exporter.mapOf(piece));
        const std::string name = piece.owner != 0     ? fmt::format("room-{:03}", piece.owner)
                                 : pieces.size() == 1 ? "map"
                                                      : "corridors";
        const Cell at = exporter.inPixels(piece.corner);
        const Cell size = exporter.inPixels(piece.size);
        entries.push_back(
            fmt::format(R"(    {{"fileName": {}, "x": {}, "y": {}, "width": {}, "height": {}}})",
                        jsonString(writer.add(map, name)), at.x, at.y, size.x, size.y));
    }
    return endingWith(writer, file,
                      fmt::format("{{\n  \"type\": \"world\",\n  \"onlyShowAdjacentMaps\": false,\n"
                                  "  \"maps\": [\n{}\n  ]\n}}\n",
                                  fmt::join(entries, ",\n")));
}

} // namespace seedscope::tiled
