#include "genlib/formats/tiled/writer.h"

#include "genlib/core/text.h"
#include "genlib/formats/tiled/syntax.h"
#include "genlib/formats/tiled/tile_data.h"

namespace seedscope::tiled {
namespace {

constexpr std::string_view formatVersion = "1.10";

/// Tiled takes a path with a colon for a URL, and Windows forbids the others.
std::string safeName(std::string_view name) {
    std::string safe = printable(name);
    const auto isUnsafe = [](char c) {
        return std::string_view("/\\:*?\"<>|\t\r\n").find(c) != std::string_view::npos;
    };
    std::ranges::replace_if(safe, isUnsafe, '_');
    return safe.empty() || safe.starts_with('.') ? '_' + safe : safe;
}

template <class T>
void setUnless(Element& element, std::string_view name, T value, std::type_identity_t<T> usual) {
    if (value != usual) {
        element.set(name, value);
    }
}

/// Adds what was only carried along.
Element withRest(Element element, const Element& rest) {
    for (const auto& [name, value] : rest.attributes) {
        if (!element.has(name)) {
            element.setText(name, value);
        }
    }
    element.children.insert(element.children.end(), rest.children.begin(), rest.children.end());
    return element;
}

Element objectElement(const Object& object) {
    Element element{"object"};
    element = withRest(element.set("id", object.id), object.rest);
    setUnless(element, "gid", object.gid, 0);
    element.set("x", object.position.x).set("y", object.position.y);
    setUnless(element, "width", object.size.x, 0);
    setUnless(element, "height", object.size.y, 0);
    setUnless(element, "rotation", object.rotation, 0);
    setUnless<int>(element, "visible", object.visible, 1);
    if (object.shape != Shape::Rectangle) {
        Element& shape = element.ensure(shapeTags[static_cast<int>(object.shape)]);
        std::string points;
        for (const Point point : object.points) {
            points += fmt::format("{},{} ", point.x, point.y);
        }
        setUnless(shape, "points", trimmed(points), "");
    }
    return element;
}

} // namespace

Writer::Writer(std::string_view folder) : folder_(safeName(folder)) {}

std::string Writer::addFile(std::string_view name, std::string_view extension, std::string bytes) {
    const std::string stem = safeName(name.substr(0, 60));
    std::string file = fmt::format("{}{}", stem, extension);
    for (int copy = 2; !lowerNames_.insert(lowered(file)).second; ++copy) {
        file = fmt::format("{}-{}{}", stem, copy, extension);
    }
    files_.push_back({folder_ + '/' + file, std::move(bytes)});
    return file;
}

Element Writer::imageElement(const ImageUse& use) {
    const Image& image = *use.image;
    std::string& file = imageFiles_[image.digest];
    if (file.empty()) {
        file = addFile(image.name, ".png", image.bytes);
    }
    Element element{"image"};
    element.set("source", inFolder_ ? file : folder_ + '/' + file);
    if (use.transparent != 0) {
        element.set("trans", fmt::format("#{:06x}", use.transparent & 0xffffffU));
    }
    return element.set("width", image.size().x).set("height", image.size().y);
}

Element Writer::tilesetElement(const Tileset& set) {
    Element element{"tileset"};
    element.set("name", set.rest.get("name"));
    element.set("tilewidth", set.tileSize.x).set("tileheight", set.tileSize.y);
    setUnless(element, "spacing", set.spacing, 0);
    setUnless(element, "margin", set.margin, 0);
    element.set("tilecount", set.sheet.image ? set.span() : set.tiles.size());
    element.set("columns", set.grid().x);
    if (set.offset != Point{}) {
        element.ensure("tileoffset").set("x", set.offset.x).set("y", set.offset.y);
    }
    if (set.sheet.image) {
        element.children.push_back(imageElement(set.sheet));
    }
    for (const auto& [id, tile] : set.tiles) {
        if (!set.has(id)) {
            continue; // Its number would run into the next tileset's.
        }
        Element entry{"tile"};
        entry.set("id", id);
        if (const auto& [from, corner, size] = tile.cutout; from.image) {
            if (size != from.image->size()) {
                entry.set("x", corner.x).set("y", corner.y);
                entry.set("width", size.x).set("height", size.y);
            }
            entry.children.push_back(imageElement(from));
        }
        element.children.push_back(withRest(std::move(entry), tile.rest));
    }
    return withRest(std::move(element), set.rest);
}

Element Writer::layerElement(const MapLayer& layer, int& lastId) {
    const LayerStyle& style = layer.style;
    Element element{std::string(layerTags[static_cast<int>(style.kind)])};
    element = withRest(element.set("id", ++lastId).set("name", style.name), style.rest);
    setUnless<int>(element, "visible", style.visible, 1);
    setUnless(element, "opacity", style.opacity, 1);
    setUnless(element, "offsetx", style.offset.x, 0);
    setUnless(element, "offsety", style.offset.y, 0);
    if (style.tint != noTint) {
        element.set("tintcolor", fmt::format("#{:08x}", style.tint));
    }
    if (style.kind == LayerKind::Tiles) {
        element.set("width", layer.tiles.width()).set("height", layer.tiles.height());
        element.children.push_back(encodeTiles(layer.tiles));
    }
    if (layer.image.image) {
        element.children.push_back(imageElement(layer.image));
    }
    std::ranges::transform(layer.objects, std::back_inserter(element.children), objectElement);
    for (const MapLayer& inner : layer.layers) {
        element.children.push_back(layerElement(inner, lastId));
    }
    return element;
}

Element Writer::mapElement(const Map& map) {
    Element root{"map"};
    root.set("version", formatVersion).set("orientation", "orthogonal").set("infinite", 0);
    root.set("width", map.size.x).set("height", map.size.y);
    root.set("tilewidth", map.tileSize.x).set("tileheight", map.tileSize.y);
    root = withRest(std::move(root), map.rest);
    if (root.get("renderorder").empty()) {
        root.set("renderorder", "right-down");
    }
    for (const auto& [first, set] : map.tilesets) {
        Element use{"tileset"};
        use.set("firstgid", first);
        if (inFolder_ && !tilesetFiles_.contains(set)) {
            tilesetFiles_[set] = addFile(set->rest.get("name"), ".tsx",
                                         toXml(tilesetElement(*set).set("version", formatVersion)));
        }
        root.children.push_back(inFolder_ ? use.set("source", tilesetFiles_[set])
                                          : withRest(use, tilesetElement(*set)));
    }
    int lastLayer = 0;
    for (const MapLayer& layer : map.layers) {
        root.children.push_back(layerElement(layer, lastLayer));
    }
    std::int64_t lastObject = 0;
    forEachLayer(map.layers, [&](const MapLayer& layer) {
        for (const Object& object : layer.objects) {
            lastObject = std::max<std::int64_t>(lastObject, object.id);
        }
    });
    root.set("nextlayerid", lastLayer + 1).set("nextobjectid", lastObject + 1);
    return root;
}

std::string Writer::write(const Map& map, Syntax syntax) {
    inFolder_ = false;
    return syntax == Syntax::Xml ? toXml(mapElement(map)) : toJson(mapElement(map));
}

std::string Writer::add(const Map& map, std::string_view name) {
    inFolder_ = true;
    return folder_ + '/' + addFile(name, ".tmx", toXml(mapElement(map)));
}

} // namespace seedscope::tiled
