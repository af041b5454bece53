#include "genlib/formats/tiled/reader.h"

#include "genlib/formats/tiled/attributes.h"
#include "genlib/formats/tiled/tile_data.h"

#include <set>

namespace seedscope::tiled {
namespace {

constexpr int longestTile = 1024;
/// Leaves room for more tilesets below the flags.
constexpr Gid highestTile = 1U << 24U;
constexpr std::size_t mostTilesets = 256;

Gid takeGid(Element& object) {
    return takeNumber<Gid>(object, "gid", 0, std::numeric_limits<Gid>::max(), 0);
}

/// Gives an object whatever its template has and it lacks.
void inherit(Element& object, const Element& model) {
    for (const auto& [name, value] : model.attributes) {
        if (!object.has(name)) {
            object.setText(name, value);
        }
    }
    const bool hasShape = std::ranges::any_of(
        shapeTags, [&](std::string_view tag) { return object.child(tag) != nullptr; });
    for (const Element& child : model.children) {
        if (!hasShape && child.tag != "properties") {
            object.children.push_back(child);
        }
    }
    std::set<std::string, std::less<>> overridden;
    for (const Element& property : object.properties()) {
        overridden.emplace(property.get("name"));
    }
    for (const Element& property : model.properties()) {
        if (!overridden.contains(property.get("name"))) {
            object.ensure("properties").children.push_back(property);
        }
    }
}

void takeShape(Element& element, Object& object) {
    for (const std::string_view& tag : shapeTags) {
        if (element.child(tag) != nullptr) {
            object.shape = static_cast<Shape>(&tag - shapeTags);
        }
    }
    if (object.shape == Shape::Text) {
        return;
    }
    for (const Element& shape : element.takeAll(shapeTags[static_cast<int>(object.shape)])) {
        for (const std::string_view point : split(shape.get("points"), ' ')) {
            if (const std::vector<std::string_view> pair = split(point, ','); !point.empty()) {
                object.points.push_back({numberIn("points", pair.front(), -farthest, farthest),
                                         numberIn("points", pair.back(), -farthest, farthest)});
            }
        }
    }
}

Cell takeSize(Element& element, int least, int most, std::optional<Cell> absent = std::nullopt) {
    const auto side = [&](const char* name, int Cell::* axis) {
        return takeNumber(element, name, least, most,
                          absent ? std::optional((*absent).*axis) : std::nullopt);
    };
    return {side("width", &Cell::x), side("height", &Cell::y)};
}

LayerStyle takeStyle(Element& element, LayerKind kind) {
    // Ids are given anew on writing, and the others follow from the content.
    for (const char* name : {"id", "x", "y", "startx", "starty", "width", "height"}) {
        element.take(name);
    }
    if (element.get("draworder") == "topdown") {
        element.take("draworder");
    }
    if (!element.get("tintcolor").starts_with('#')) {
        element.take("tintcolor"); // as Tiled does
    }
    return {.kind = kind,
            .name = element.take("name"),
            .visible = element.take("visible") != "0",
            .opacity = takeNumber(element, "opacity", 0.0, 1.0, 1),
            .tint = takeColour(element, "tintcolor", noTint),
            .offset = takePoint(element, "offsetx", "offsety"),
            .rest = std::move(element)};
}

void checkTile(const Map& map, Gid gid) {
    if ((gid & numberBits) != 0 && map.find(gid).set == nullptr) {
        refuse("it uses tile {}, which is in none of the map's tilesets. Erase it in Tiled.",
               gid & numberBits);
    }
}

} // namespace

Object Reader::readObject(Element element, Map& map, const Path& folder) {
    nameClassAsType(element);
    if (element.has("template")) {
        const Template& model = readTemplate(folder / element.take("template"));
        const bool ownTile = element.has("gid");
        inherit(element, model.object);
        if (!ownTile && element.has("gid") && model.tileset.set) {
            element.set("gid",
                        takeGid(element) - model.tileset.first + map.include(model.tileset.set));
        }
    }
    Object object{.id = takeNumber(element, "id", 0, std::numeric_limits<int>::max(), 0),
                  .position = takePoint(element, "x", "y"),
                  .size = takePoint(element, "width", "height"),
                  .rotation = takeNumber(element, "rotation", -farthest, farthest, 0),
                  .gid = takeGid(element),
                  .visible = element.take("visible") != "0"};
    checkTile(map, object.gid);
    if (const TileRef tile = map.find(object.gid); tile.set != nullptr && object.size == Point{}) {
        object.size = tile.set->cutoutOf(tile.id).size.corner();
    }
    takeShape(element, object);
    object.rest = std::move(element);
    return object;
}

std::vector<Reader::Chunk> Reader::readChunks(Element& layer, const Draft& draft) {
    std::vector<Chunk> chunks;
    for (Element& data : layer.takeAll("data")) {
        const auto add = [&](const Element& holder, Point corner, Cell size) {
            spend(tiles_, std::int64_t{size.x} * size.y, mostTiles, "tiles");
            chunks.push_back({cellAt(corner), decodeTiles(data, holder, size)});
            for (const Gid gid : chunks.back().tiles.values()) {
                checkTile(draft.map, gid);
            }
        };
        for (Element& chunk : data.takeAll("chunk")) {
            add(chunk, takePoint(chunk, "x", "y"), takeSize(chunk, 1, longestMap_));
        }
        if (!draft.infinite && chunks.empty()) {
            add(data, {}, takeSize(layer, 1, longestMap_, draft.map.size));
        }
    }
    return chunks;
}

std::vector<MapLayer> Reader::readLayers(Element& parent, Draft& draft) {
    std::vector<MapLayer> layers;
    for (Element& element : std::exchange(parent.children, {})) {
        const auto* tag = std::ranges::find(layerTags, element.tag);
        if (tag == std::end(layerTags)) {
            if (element.tag == "properties") {
                parent.children.push_back(std::move(element));
            }
            continue;
        }
        inside("layer " + inQuotes(element.get("name")), [&] {
            const auto kind = static_cast<LayerKind>(tag - layerTags);
            MapLayer& layer = layers.emplace_back();
            if (kind == LayerKind::Tiles) {
                draft.chunks.push_back(readChunks(element, draft));
            } else if (kind == LayerKind::Image) {
                layer.image = readImage(element, draft.folder);
            } else if (kind == LayerKind::Group) {
                layer.layers = readLayers(element, draft);
            } else {
                for (Element& object : element.takeAll("object")) {
                    layer.objects.push_back(readObject(std::move(object), draft.map, draft.folder));
                }
            }
            layer.style = takeStyle(element, kind);
        });
    }
    return layers;
}

void Reader::layTiles(Draft& draft) {
    const auto forEachTile = [](const std::vector<Chunk>& chunks, const auto& visit) {
        for (const auto& [corner, tiles] : chunks) {
            for (const Cell cell : cellsOf(tiles)) {
                if ((tiles[cell] & numberBits) != 0) {
                    visit(corner + cell, tiles[cell]);
                }
            }
        }
    };
    Map& map = draft.map;
    CellBounds used;
    for (const std::vector<Chunk>& chunks : draft.chunks) {
        forEachTile(chunks, [&](Cell cell, Gid) { used.add(cell); });
    }
    if (draft.infinite && !used.empty()) {
        map.origin = used.least;
        map.size = used.size();
    }
    if (std::max(map.size.x, map.size.y) > longestMap_) {
        refuse("its tiles span {}×{}, and the limit is {} a side.", map.size.x, map.size.y,
               longestMap_);
    }
    const Point shift = {1.0 * map.origin.x * map.tileSize.x, 1.0 * map.origin.y * map.tileSize.y};
    auto chunks = draft.chunks.begin();
    forEachLayer(map.layers, [&](MapLayer& layer) {
        for (Object& object : layer.objects) {
            object.position = object.position - shift;
        }
        if (layer.style.kind == LayerKind::Image) {
            layer.style.offset = layer.style.offset - shift;
        } else if (layer.style.kind == LayerKind::Tiles) {
            // The layer takes the place of its chunks.
            for (const Chunk& chunk : *chunks) {
                tiles_ -= std::ssize(chunk.tiles.values());
            }
            spend(tiles_, std::int64_t{map.size.x} * map.size.y, mostTiles, "tiles");
            layer.tiles = {map.size.x, map.size.y, 0};
            forEachTile(std::exchange(*chunks++, {}), [&](Cell cell, Gid gid) {
                if (layer.tiles.contains(cell - map.origin)) {
                    layer.tiles[cell - map.origin] = gid;
                }
            });
        }
    });
}

Result<Map> Reader::read(const std::string& path) {
    try {
        Element root = readDocument(path, "map");
        if (const std::string orientation = root.take("orientation"); orientation != "orthogonal") {
            refuse("its orientation is {}, and only orthogonal maps can be read.",
                   inQuotes(orientation));
        }
        Draft draft{.folder = Path(path).parent_path(), .infinite = root.take("infinite") == "1"};
        Map& map = draft.map;
        map.size = takeSize(root, draft.infinite ? 0 : 1, longestMap_);
        map.tileSize = {takeNumber(root, "tilewidth", 1, longestTile),
                        takeNumber(root, "tileheight", 1, longestTile)};
        for (Element& use : root.takeAll("tileset")) {
            if (map.tilesets.size() == mostTilesets) {
                refuse("it has more than {} tilesets, which is the limit.", mostTilesets);
            }
            map.tilesets.push_back(readTilesetUse(std::move(use), draft.folder));
        }
        if (!std::ranges::is_sorted(map.tilesets, {}, &Map::Numbered::first)) {
            refuse(
                "its tilesets are not in the order of their firstgid. Save it again with Tiled.");
        }
        map.layers = readLayers(root, draft);
        for (const auto& [first, set] : map.tilesets) {
            if (first + set->span() > highestTile) {
                refuse("its tiles are numbered past {}, which is the limit.", highestTile);
            }
        }
        layTiles(draft);
        root.take("nextlayerid");
        root.take("nextobjectid");
        map.rest = std::move(root);
        return std::move(map);
    } catch (const Refusal& refusal) {
        return badInput("{}", refusal.what());
    }
}

} // namespace seedscope::tiled
