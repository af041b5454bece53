#include "genlib/formats/tiled/sprites.h"

#include <numbers>

namespace seedscope::tiled {
namespace {

using Visit = std::function<void(const Sprite&)>;

/// A tile stretched to `size`, whose bottom left corner would be at `foot` but for its offset.
Rect tileBox(TileRef tile, Gid gid, Point foot, Point size) {
    const Point own = tile.set->cutoutOf(tile.id).size.corner();
    Point scale = {size.x / std::max(own.x, 1.0), size.y / std::max(own.y, 1.0)};
    if (tile.set->rest.get("fillmode") == "preserve-aspect-fit") {
        scale.x = scale.y = std::min(scale.x, scale.y);
    }
    Point drawn = {own.x * scale.x, own.y * scale.y};
    if ((gid & flipDiagonally) != 0) {
        std::swap(size.x, size.y);
        std::swap(drawn.x, drawn.y);
    }
    return {foot.x + tile.set->offset.x * scale.x + (size.x - drawn.x) / 2,
            foot.y + tile.set->offset.y * scale.y - (size.y + drawn.y) / 2, drawn.x, drawn.y};
}

void visitTile(const Map& map, Gid gid, const Frame& frame, Sprite sprite, const Visit& visit) {
    auto [set, id] = map.find(gid);
    if (const auto tile = set->tiles.find(id);
        tile != set->tiles.end() && set->has(tile->second.firstFrame.value_or(id))) {
        id = tile->second.firstFrame.value_or(id);
    }
    sprite.cutout = set->cutoutOf(id);
    sprite.frame = sprite.frame * frame * flipsOf(gid);
    if (sprite.cutout.from.image) {
        visit(sprite);
    }
}

/// `sprite` holds what the groups around the layer hand down.
void visitLayer(const Map& map, const MapLayer& layer, Sprite sprite, const Visit& visit) {
    const LayerStyle& style = layer.style;
    if (!style.visible) {
        return;
    }
    sprite.frame.origin = sprite.frame.origin + style.offset;
    sprite.opacity *= style.opacity;
    sprite.tint = multiplied(sprite.tint, style.tint);
    for (const MapLayer& inner : layer.layers) {
        visitLayer(map, inner, sprite, visit);
    }
    forEachTile(map, layer, [&](Cell cell, Gid gid) {
        visitTile(map, gid, frameOf(boxOf(map, cell, gid)), sprite, visit);
    });

    std::vector<const Object*> objects;
    for (const Object& object : layer.objects) {
        if (object.visible && map.find(object.gid).set != nullptr) {
            objects.push_back(&object);
        }
    }
    if (style.rest.get("draworder") != "index") {
        std::ranges::sort(objects, {}, [](const Object* o) { return std::pair(o->position.y, o); });
    }
    for (const Object* object : objects) {
        visitTile(map, object->gid, frameOf(*object) * frameOf(boxOf(map, *object)), sprite, visit);
    }

    if (layer.image.image) {
        const Cell size = layer.image.image->size();
        sprite.cutout = {layer.image, {}, size};
        sprite.frame = sprite.frame * frameOf(Rect{0, 0, size.corner().x, size.corner().y});
        sprite.repeatsAcross = style.rest.get("repeatx") == "1";
        sprite.repeatsDown = style.rest.get("repeaty") == "1";
        visit(sprite);
    }
}

} // namespace

Frame frameOf(Rect box) {
    return {{box.x, box.y}, {box.width, 0}, {0, box.height}};
}

Frame frameOf(const Object& object) {
    // Rounding makes quarter turns exact, and hides the last bits, in which maths libraries differ.
    const auto rounded = [](double value) { return std::round(value * 0x1p30) / 0x1p30; };
    const double angle = object.rotation * std::numbers::pi / 180;
    const Point across = {rounded(std::cos(angle)), rounded(std::sin(angle))};
    return {object.position, across, {-across.y, across.x}};
}

Rect boxOf(const Map& map, const Object& object) {
    const TileRef tile = map.find(object.gid);
    if (tile.set == nullptr) {
        return {0, 0, object.size.x, object.size.y};
    }
    std::string_view anchor = tile.set->rest.get("objectalignment");
    anchor = anchor.empty() || anchor == "unspecified" ? "bottomleft" : anchor;
    const double left = anchor.ends_with("left") ? 0 : anchor.ends_with("right") ? 1 : 0.5;
    const double below = anchor.starts_with("bottom") ? 0 : anchor.starts_with("top") ? 1 : 0.5;
    return tileBox(tile, object.gid, {-left * object.size.x, below * object.size.y}, object.size);
}

Rect boxOf(const Map& map, Cell cell, Gid gid) {
    const TileRef tile = map.find(gid);
    const bool fitted = tile.set->rest.get("tilerendersize") == "grid";
    return tileBox(tile, gid, Cell{cell.x * map.tileSize.x, (cell.y + 1) * map.tileSize.y}.corner(),
                   (fitted ? map.tileSize : tile.set->cutoutOf(tile.id).size).corner());
}

Frame flipsOf(Gid gid) {
    Frame frame = (gid & flipDiagonally) != 0 ? Frame{{}, {0, 1}, {1, 0}} : Frame{};
    if ((gid & flipAcross) != 0) {
        frame = Frame{{1, 0}, {-1, 0}, {0, 1}} * frame;
    }
    if ((gid & flipDown) != 0) {
        frame = Frame{{0, 1}, {1, 0}, {0, -1}} * frame;
    }
    return frame;
}

void forEachTile(const Map& map, const MapLayer& layer,
                 const std::function<void(Cell, Gid)>& visit) {
    const std::string_view order = map.rest.get("renderorder");
    for (const Cell step : cellsOf(layer.tiles)) {
        const Cell cell = {order.starts_with("left") ? map.size.x - 1 - step.x : step.x,
                           order.ends_with("up") ? map.size.y - 1 - step.y : step.y};
        if (layer.tiles[cell] != 0) {
            visit(cell, layer.tiles[cell]);
        }
    }
}

void forEachSprite(const Map& map, const Visit& visit) {
    for (const MapLayer& layer : map.layers) {
        visitLayer(map, layer, {}, visit);
    }
}

Colour multiplied(Colour a, Colour b) {
    Colour product = 0;
    for (const unsigned shift : {0U, 8U, 16U, 24U}) {
        product |= ((a >> shift & 255U) * (b >> shift & 255U) + 127) / 255 << shift;
    }
    return product;
}

} // namespace seedscope::tiled
