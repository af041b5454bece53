// The files that maps name: images, tilesets and templates.
#include "genlib/formats/png.h"
#include "genlib/formats/tiled/attributes.h"
#include "genlib/formats/tiled/image.h"
#include "genlib/formats/tiled/reader.h"
#include "genlib/formats/tiled/syntax.h"

namespace seedscope::tiled {
namespace {

namespace fs = std::filesystem;

constexpr Gid highestTileId = 1U << 20U;

/// Reads `file` only the first time.
template <class T>
const T& once(std::map<fs::path, T>& known, const fs::path& file, const auto& read) {
    const fs::path key = file.lexically_normal();
    if (!known.contains(key)) {
        known.emplace(key, inside(printable(key.string()), [&] { return read(key); }));
    }
    return known.at(key);
}

Cutout takeCutout(Element& tile, const ImageUse& from) {
    const Cell whole = from.image->size();
    const Cell corner = {takeNumber(tile, "x", 0, whole.x - 1, 0),
                         takeNumber(tile, "y", 0, whole.y - 1, 0)};
    const Cell most = whole - corner;
    return {from,
            corner,
            {std::min(takeNumber(tile, "width", 1, Reader::longestSide, most.x), most.x),
             std::min(takeNumber(tile, "height", 1, Reader::longestSide, most.y), most.y)}};
}

} // namespace

Element Reader::readDocument(const Path& file, std::string_view rootTag) {
    const std::string text = orRefuse(readFile_(file.string()));
    if (std::ssize(text) > mostFileBytes) {
        refuse("it is larger than the limit of {} MB.", mostFileBytes >> 20);
    }
    spend(bytes_, std::ssize(text), mostBytes, "bytes");
    const std::string extension = lowered(file.extension().string());
    const bool isJson = extension == ".json" || extension.ends_with('j');
    Element root = isJson ? parseJson(text, rootTag) : parseXml(text);
    if (root.tag != rootTag) {
        refuse("it holds {}, and not a Tiled {}.", inQuotes(root.tag), rootTag);
    }
    // These describe the file and the editor, not the content.
    for (const char* name : {"version", "tiledversion", "compressionlevel"}) {
        root.take(name);
    }
    root.takeAll("editorsettings");
    return root;
}

ImageUse Reader::readImage(Element& owner, const Path& folder) {
    std::vector<Element> images = owner.takeAll("image");
    if (!images.empty() && images[0].child("data") != nullptr) {
        refuse("an image is embedded in it. Save the image as a PNG file.");
    }
    if (images.empty() || images[0].get("source").empty()) {
        return {};
    }
    const auto decode = [&](const Path& file) {
        std::string bytes = orRefuse(readFile_(file.string()));
        if (const std::optional<Cell> size = pngSize(bytes)) {
            if (std::max(size->x, size->y) > longestSide) {
                refuse("it is {}×{} pixels, and the limit is {} a side.", size->x, size->y,
                       longestSide);
            }
            spend(pixels_, std::int64_t{size->x} * size->y, mostPixels, "pixels of images");
        }
        Raster<Colour> pixels = orRefuse(decodePng(bytes, longestSide));
        return makeImage(file.stem().string(), std::move(pixels), std::move(bytes));
    };
    return {once(images_, folder / images[0].get("source"), decode),
            takeColour(images[0], "trans", 0)};
}

Map::Numbered Reader::readTilesetUse(Element use, const Path& folder) {
    const Gid first = takeNumber<Gid>(use, "firstgid", 1, numberBits, 1);
    if (use.has("source")) {
        return {first, once(tilesets_, folder / use.get("source"), [&](const Path& file) {
                    return readTileset(readDocument(file, "tileset"), file.parent_path());
                })};
    }
    const std::string place = "tileset " + inQuotes(use.get("name"));
    return {first, inside(place, [&] { return readTileset(std::move(use), folder); })};
}

TilesetPointer Reader::readTileset(Element element, const Path& folder) {
    auto set = std::make_shared<Tileset>();
    set->sheet = readImage(element, folder);
    const int least = set->sheet.image ? 1 : 0;
    set->tileSize = {takeNumber(element, "tilewidth", least, longestSide),
                     takeNumber(element, "tileheight", least, longestSide)};
    set->margin = takeNumber(element, "margin", 0, longestSide, 0);
    set->spacing = takeNumber(element, "spacing", 0, longestSide, 0);
    for (Element& offset : element.takeAll("tileoffset")) {
        set->offset = takePoint(offset, "x", "y");
    }
    for (Element& source : element.takeAll("tile")) {
        Tile& tile = set->tiles[takeNumber<Gid>(source, "id", 0, highestTileId)];
        if (const ImageUse image = readImage(source, folder); image.image) {
            tile.cutout = takeCutout(source, image);
        }
        if (const Element* frames = source.child("animation");
            frames != nullptr && !frames->children.empty()) {
            tile.firstFrame =
                numberIn<Gid>("tileid", frames->children[0].get("tileid"), 0, highestTileId);
        }
        nameClassAsType(source);
        tile.rest = std::move(source);
    }
    // Tiled counts these anew from the image, which may have grown.
    element.take("tilecount");
    element.take("columns");
    set->rest = std::move(element);
    return set;
}

const Reader::Template& Reader::readTemplate(const Path& file) {
    const Template& found = once(templates_, file, [&](const Path& normal) {
        const std::int64_t before = bytes_;
        Element root = readDocument(normal, "template");
        Template read{.object = root.ensure("object"), .bytes = bytes_ - before};
        nameClassAsType(read.object);
        for (Element& use : root.takeAll("tileset")) {
            read.tileset = readTilesetUse(std::move(use), normal.parent_path());
        }
        return read;
    });
    spend(bytes_, found.bytes, mostBytes, "bytes");
    return found;
}

} // namespace seedscope::tiled
