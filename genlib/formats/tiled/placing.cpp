#include "genlib/formats/tiled/placing.h"

#include "genlib/core/text.h"

#include <numbers>

namespace seedscope::tiled {
namespace {

/// Without the dust of arithmetic, and never "-0".
double tidy(double value) {
    return std::round(value * 1e6) / 1e6 + 0.0;
}

Point tidy(Point point) {
    return {tidy(point.x), tidy(point.y)};
}

/// The flags that flip a tile as `frame` flips the unit square.
Gid flagsFor(const Frame& frame) {
    const Point sum = frame.across + frame.down;
    return (frame.across.x == 0 ? flipDiagonally : 0) | (sum.x < 0 ? flipAcross : 0) |
           (sum.y < 0 ? flipDown : 0);
}

Frame scalingOf(Point by) {
    return frameOf(Rect{0, 0, by.x, by.y});
}

/// From the tiles of a map of `size` to those of the flipped map.
Frame turningOf(Cell size, Gid flips) {
    Frame frame = flipsOf(flips);
    const Point far = frame.step(size.corner());
    frame.origin = {std::max(-far.x, 0.0), std::max(-far.y, 0.0)};
    return frame;
}

struct Turn {
    const Map& from;
    Map& to;
    Gid flips;
    Frame tiles;
    Frame pixels;

    /// Moves, sizes and turns the object so that it covers what `frame` makes of the unit square.
    void fit(Object& object, Frame frame) const {
        object.gid &= numberBits;
        if (object.gid == 0 && object.shape != Shape::Text &&
            tidy(frame.across.x * frame.across.y) == 0) {
            // Games often ignore the rotation of a plain box, and it needs none.
            const Point span = frame.across + frame.down;
            frame = frameOf(Rect{frame.origin.x + std::min(span.x, 0.0),
                                 frame.origin.y + std::min(span.y, 0.0), std::abs(span.x),
                                 std::abs(span.y)});
        } else if (frame.across.x * frame.down.y < frame.across.y * frame.down.x) {
            frame = frame * flipsOf(flipAcross);
            object.gid |= object.gid != 0 ? flipAcross : 0;
        }
        object.size = tidy(Point{std::sqrt(dot(frame.across, frame.across)),
                                 std::sqrt(dot(frame.down, frame.down))});
        object.rotation = tidy(std::atan2(frame.across.y, frame.across.x) * 180 / std::numbers::pi);
        const Rect box = boxOf(to, object);
        object.position = tidy(frame.origin - frameOf(object).step({box.x, box.y}));
    }

    [[nodiscard]] Object turn(Object object) const {
        const Frame axes = pixels * frameOf(object);
        if (pixels == Frame{}) {
            return object;
        }
        if (object.points.empty()) {
            fit(object, axes * frameOf(boxOf(from, object)) * flipsOf(object.gid));
            return object;
        }
        for (Point& point : object.points) {
            point = tidy(axes.step(point));
        }
        object.position = tidy(axes.origin);
        object.rotation = 0;
        return object;
    }

    /// Returns the tiles that have to be objects.
    std::vector<Object> turnTiles(const MapLayer& source, MapLayer& layer) const {
        std::vector<Object> loose;
        layer.tiles = {to.size.x, to.size.y, 0};
        forEachTile(from, source, [&](Cell cell, Gid gid) {
            const Cell newCell = cellAt(tiles(cell.centre()));
            const Gid newGid = (gid & numberBits) | flagsFor(flipsOf(flips) * flipsOf(gid));
            const Frame wanted = pixels * frameOf(boxOf(from, cell, gid)) * flipsOf(gid);
            if (wanted == frameOf(boxOf(to, newCell, newGid)) * flipsOf(newGid)) {
                layer.tiles[newCell] = newGid;
            } else {
                fit(loose.emplace_back(Object{.gid = gid}), wanted);
            }
        });
        return loose;
    }

    [[nodiscard]] Object asObject(const ImageUse& use) const {
        const Cell size = use.image->size();
        auto set = std::make_shared<Tileset>(Tileset{.sheet = use, .tileSize = size});
        set->rest.set("name", use.image->name);
        Object object{.gid = to.include(set)};
        fit(object, pixels * scalingOf(size.corner()));
        return object;
    }

    [[nodiscard]] std::vector<MapLayer> turn(const std::vector<MapLayer>& sources) const {
        std::vector<MapLayer> layers;
        for (const MapLayer& source : sources) {
            MapLayer layer{.style = source.style, .layers = turn(source.layers)};
            layer.style.offset = tidy(pixels.step(source.style.offset));
            for (const Object& object : source.objects) {
                layer.objects.push_back(turn(object));
            }
            MapLayer loose{.style = layer.style};
            if (source.image.image) {
                loose.objects = {asObject(source.image)};
            } else {
                if (source.style.kind == LayerKind::Tiles) {
                    loose.objects = turnTiles(source, layer);
                }
                layers.push_back(std::move(layer));
            }
            if (!loose.objects.empty()) {
                loose.style.kind = LayerKind::Objects;
                loose.style.rest.tag = "objectgroup";
                loose.style.rest.set("draworder", "index");
                layers.push_back(std::move(loose));
            }
        }
        return layers;
    }
};

void followObjects(Element& element, const std::map<int, int>& ids) {
    if (element.get("type") == "object" && element.has("value")) {
        const auto id = ids.find(parseNumber<int>(element.get("value")).value_or(0));
        element.set("value", id != ids.end() ? id->second : 0);
    }
    for (Element& child : element.children) {
        followObjects(child, ids);
    }
}

} // namespace

Gid flagsOf(Orientation orientation) {
    const auto moved = [&](Cell cell) { return orientation.apply(cell, {}).corner(); };
    return flagsFor(Frame{{}, moved({1, 0}) - moved({}), moved({0, 1}) - moved({})});
}

Map turned(const Map& map, Gid flips, Cell tileSize) {
    Map result{.size = (flips & flipDiagonally) != 0 ? Cell{map.size.y, map.size.x} : map.size,
               .tileSize = tileSize,
               .tilesets = map.tilesets,
               .rest = map.rest};
    const Frame tiles = turningOf(map.size, flips);
    Frame pixels = scalingOf(tileSize.corner()) * tiles;
    pixels.across = {pixels.across.x / map.tileSize.x, pixels.across.y / map.tileSize.x};
    pixels.down = {pixels.down.x / map.tileSize.y, pixels.down.y / map.tileSize.y};
    result.layers = Turn{map, result, flips, tiles, pixels}.turn(map.layers);
    return result;
}

Gid Collage::Part::renumbered(Gid gid) const {
    const auto after =
        std::ranges::upper_bound(map.tilesets, gid & numberBits, {}, &Map::Numbered::first);
    const std::ptrdiff_t set = after - map.tilesets.begin() - 1;
    return set < 0 ? 0 : gid - map.tilesets[set].first + firsts[set];
}

void Collage::add(const Map& map, Cell corner) {
    Part part{map, corner};
    for (const auto& [first, set] : map.tilesets) {
        // Rooms that began as copies of one map embed equal tilesets, and one is enough.
        const auto same = std::ranges::find_if(map_.tilesets, [&](const Map::Numbered& known) {
            return known.set == set || *known.set == *set;
        });
        part.firsts.push_back(same != map_.tilesets.end() ? same->first : map_.include(set));
    }
    int id = lastObject_;
    forEachLayer(map.layers, [&](const MapLayer& layer) {
        for (const Object& object : layer.objects) {
            part.objectIds[object.id] = ++id;
        }
    });
    part.objectIds.erase(0);
    merge(map_.layers, map.layers, part);
}

void Collage::merge(std::vector<MapLayer>& into, const std::vector<MapLayer>& layers,
                    const Part& part) {
    const Point shift =
        Cell{part.corner.x * map_.tileSize.x, part.corner.y * map_.tileSize.y}.corner();
    auto next = into.begin();
    for (auto source = layers.begin(); source != layers.end(); ++source) {
        auto layer = std::ranges::find(next, into.end(), source->style, &MapLayer::style);
        if (layer == into.end()) {
            // Under the first layer that a later one of this part will join.
            layer = std::ranges::find_first_of(next, into.end(), source, layers.end(), {},
                                               &MapLayer::style, &MapLayer::style);
            layer = into.insert(layer, MapLayer{source->style});
            if (source->style.kind == LayerKind::Tiles) {
                tiles_ += std::int64_t{map_.size.x} * map_.size.y;
                layer->tiles =
                    overflowed() ? Raster<Gid>() : Raster<Gid>(map_.size.x, map_.size.y, 0);
            }
        }
        forEachTile(part.map, *source, [&](Cell cell, Gid gid) {
            if (layer->tiles.contains(cell + part.corner)) {
                layer->tiles[cell + part.corner] = part.renumbered(gid);
            }
        });
        for (Object object : source->objects) {
            object.id = ++lastObject_;
            object.gid = part.renumbered(object.gid);
            object.position = object.position + shift;
            followObjects(object.rest, part.objectIds);
            layer->objects.push_back(std::move(object));
        }
        merge(layer->layers, source->layers, part);
        next = layer + 1;
    }
}

void Collage::addOnTop(MapLayer layer) {
    for (Object& object : layer.objects) {
        object.id = ++lastObject_;
    }
    map_.layers.push_back(std::move(layer));
}

} // namespace seedscope::tiled
