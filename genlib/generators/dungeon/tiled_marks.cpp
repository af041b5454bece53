#include "genlib/generators/dungeon/tiled_marks.h"

#include "genlib/core/text.h"

namespace seedscope {
namespace {

using namespace tiled;

constexpr std::pair<std::string_view, Role> roleWords[] = {
    {"floor", Role::Floor},    {"ground", Role::Floor},   {"node", Role::Node},
    {"spawn", Role::Node},     {"wall", Role::Wall},      {"collision", Role::Wall},
    {"collide", Role::Wall},   {"collider", Role::Wall},  {"solid", Role::Wall},
    {"obstacle", Role::Wall},  {"door", Role::Door},      {"doorway", Role::Door},
    {"connector", Role::Door}, {"entrance", Role::Door},  {"exit", Role::Door},
    {"sealed", Role::Seal},    {"sealeddoor", Role::Seal}};

/// Only the letters count, so "Wall Layer 2" is "wall".
std::string wordOf(std::string_view name) {
    std::string word = lowered(name);
    std::erase_if(word, [](unsigned char c) { return c < 0x80 && (c < 'a' || c > 'z'); });
    for (const std::string_view ending : {"layer", "tiles"}) {
        word.resize(word.size() - (word.ends_with(ending) ? ending.size() : 0));
    }
    return word;
}

bool isFormOf(std::string_view word, std::string_view singular) {
    if (singular.ends_with('y') && word.ends_with("ies")) {
        return word.substr(0, word.size() - 3) == singular.substr(0, singular.size() - 1);
    }
    const std::string_view ending = word.substr(std::min(singular.size(), word.size()));
    return !word.empty() && word.starts_with(singular) &&
           (ending.empty() || ending == "s" || ending == "es");
}

/// From an object's own axes to tiles.
Frame inTiles(const Map& map, const Object& object, Point offset) {
    return frameOf(Rect{0, 0, 1.0 / map.tileSize.x, 1.0 / map.tileSize.y}) * Frame{offset} *
           frameOf(object);
}

std::vector<Point> outlineOf(const Map& map, const Object& object, Point offset) {
    constexpr double near = 0.146; // with `far`, where a circle in the unit square is at 45°
    constexpr double far = 1 - near;
    std::vector<Point> outline = object.points;
    Frame frame = inTiles(map, object, offset);
    if (outline.empty()) {
        frame = frame * frameOf(boxOf(map, object));
        outline = object.shape == Shape::Ellipse
                      ? std::vector<Point>{{0.5, 0}, {far, near}, {1, 0.5}, {far, far},
                                           {0.5, 1}, {near, far}, {0, 0.5}, {near, near}}
                      : std::vector<Point>{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    }
    std::ranges::transform(outline, outline.begin(), frame);
    return outline;
}

/// What lies just outside the map, such as a door drawn across its edge, counts for the tile
/// inside.
Cell cellNear(const Map& map, Point place) {
    const auto along = [](double at, int size) {
        return at < -1 || at > size + 1 ? -1 : static_cast<int>(std::clamp(at, 0.0, size - 0.5));
    };
    return {along(place.x, map.size.x), along(place.y, map.size.y)};
}

std::vector<Cell> cellsInside(const Map& map, const std::vector<Point>& outline) {
    std::vector<Cell> cells;
    for (int y = 0; y < map.size.y; ++y) {
        std::vector<int> crossings;
        Point from = outline.back();
        for (const Point to : outline) {
            if ((from.y <= y + 0.5) != (to.y <= y + 0.5)) {
                const double x = from.x + (to.x - from.x) * (y + 0.5 - from.y) / (to.y - from.y);
                crossings.push_back(std::ceil(std::clamp<double>(x - 0.5, 0, map.size.x)));
            }
            from = to;
        }
        std::ranges::sort(crossings);
        for (std::size_t i = 1; i < crossings.size(); i += 2) {
            for (int x = crossings[i - 1]; x < crossings[i]; ++x) {
                cells.push_back({x, y});
            }
        }
    }
    return cells;
}

std::vector<Cell> cellsAlong(const Map& map, const std::vector<Point>& line) {
    std::vector<Cell> cells;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Point span = line[i] - line[i - 1];
        const double length = std::max(std::abs(span.x), std::abs(span.y));
        const int steps = std::clamp<double>(std::round(length), 1, map.size.x + map.size.y);
        for (int step = 0; step < steps; ++step) {
            const Cell cell = cellNear(map, line[i - 1] + span * ((step + 0.5) / steps));
            if (cell.x >= 0 && cell.y >= 0) {
                cells.push_back(cell);
            }
        }
    }
    return cells;
}

} // namespace

Mark Marks::ofName(std::string_view name) const {
    const std::string word = wordOf(name);
    for (const auto& [singular, role] : roleWords) {
        if (isFormOf(word, singular)) {
            return {role};
        }
    }
    for (const std::string& type : nodeTypes_) {
        if (isFormOf(word, wordOf(type))) {
            return {Role::Node, type};
        }
    }
    return {};
}

Mark Marks::ofElement(const Element& element, std::string_view name, const Mark& outer) const {
    const std::string_view className = element.get(element.has("class") ? "class" : "type");
    Mark mark = ofName(className);
    mark = mark.role != Role::None ? mark : ofName(name);
    for (const Element& property : element.properties()) {
        const std::string key = wordOf(property.get("name"));
        const std::string value = lowered(trimmed(valueOf(property)));
        const bool denied = value == "false" || value == "0" || value == "no";
        const bool affirmed = value == "true" || value == "1" || value == "yes" || value.empty();
        const Mark named = ofName(key);
        if (key == "walkable" && denied) {
            mark = {Role::Wall};
        } else if ((key == "type" || key == "kind") && ofName(value).role != Role::None) {
            mark = ofName(value);
        } else if (named.role == Role::Wall && denied) {
            mark = mark.role == Role::Wall ? Mark{Role::Floor} : mark;
        } else if (named.role == Role::Node && named.node.empty() && !denied && !affirmed) {
            mark = {Role::Node, value};
        } else if (named.role != Role::None && affirmed) {
            mark = named;
        }
    }
    if (mark.role == Role::None || outer.role == Role::Seal) {
        mark = outer;
    }
    // Among nodes, any class or name is a type.
    if (mark.role == Role::Node && mark.node.empty()) {
        for (const std::string_view text : {name, className}) {
            if (!trimmed(text).empty() && ofName(text).role == Role::None) {
                mark.node = lowered(trimmed(text));
            }
        }
    }
    return mark;
}

Mark Marks::of(const LayerStyle& layer, const Mark& outer) const {
    // A layer of tiles called "Details" or "Lights" is decoration far more often than it is nodes.
    const std::string node = ofName(layer.name).node;
    const bool decoration = layer.kind != LayerKind::Objects && outer.role != Role::Node &&
                            (node == "detail" || node == "light");
    return ofElement(layer.rest, decoration ? "" : layer.name, outer);
}

Mark Marks::of(Gid gid, const Mark& outer) const {
    const Element* details = map_.find(gid).details();
    const Mark own = details != nullptr ? ofElement(*details, "", outer) : outer;
    // Doorways are often painted with floor or wall tiles, on a layer that says what they are.
    return outer.role == Role::Door ? outer : own;
}

Mark Marks::of(const Object& object, const Mark& outer) const {
    return ofElement(object.rest, object.rest.get("name"), of(object.gid, outer));
}

Cell middleOf(const Map& map, const Object& object, Point offset) {
    const std::vector<Point> outline = outlineOf(map, object, offset);
    Point sum;
    for (const Point corner : outline) {
        sum = sum + corner;
    }
    return cellNear(map, sum * (1.0 / std::ssize(outline)));
}

std::vector<Cell> cellsUnder(const Map& map, const Object& object, Point offset) {
    const std::vector<Point> outline = outlineOf(map, object, offset);
    if (object.shape == Shape::Polyline) {
        return cellsAlong(map, outline);
    }
    if (std::vector<Cell> cells = cellsInside(map, outline); !cells.empty()) {
        return cells;
    }
    const Rect box = boxOf(map, object);
    const Frame frame = inTiles(map, object, offset) * frameOf(box);
    return box.width > box.height ? cellsAlong(map, {frame({0, 0.5}), frame({1, 0.5})})
                                  : cellsAlong(map, {frame({0.5, 0}), frame({0.5, 1})});
}

} // namespace seedscope
