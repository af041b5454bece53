#include "genlib/explore/difference.h"

#include <array>
#include <set>

namespace seedscope {
namespace {

// Blue, orange and yellow differ in lightness too, and markers in shape.
constexpr Colour added = 0xd00a84ff;
constexpr Colour removed = 0xc0d55e00;
constexpr Colour changed = 0xc0ffe83a;

/// Each result's origin, in the coordinates of the difference.
struct Frame {
    Point before;
    Point after;
};

GridLayer compare(const GridLayer& before, const GridLayer& after, Frame frame,
                  Difference& counts) {
    const Cell beforeAt = cellAt(frame.before);
    const Cell afterAt = cellAt(frame.after);
    CellBounds both;
    both.add(beforeAt + before.cells.extent());
    both.add(afterAt + after.cells.extent());
    GridLayer grid{{both.most.x, both.most.y, 0},
                   {{},
                    {'+', "new", false, added},
                    {'-', "gone", false, removed},
                    {'~', "changed", false, changed}}};
    const auto symbolAt = [](const GridLayer& layer, Cell cell) {
        const bool drawn =
            layer.cells.contains(cell) && layer.legend[layer.cells[cell]].colour != 0;
        return drawn ? layer.legend[layer.cells[cell]].symbol : '\0';
    };
    for (const Cell cell : cellsOf(grid.cells)) {
        const char was = symbolAt(before, cell - beforeAt);
        const char is = symbolAt(after, cell - afterAt);
        if (was != is) {
            grid.cells[cell] = was == '\0' ? 1 : is == '\0' ? 2 : 3;
            ++counts.tiles;
        }
    }
    return grid;
}

MarkersLayer compare(const MarkersLayer& before, const MarkersLayer& after, Frame frame,
                     Difference& counts) {
    using Key = std::tuple<double, double, std::string_view, std::string_view>;
    const auto keysOf = [](const MarkersLayer& layer, Point origin) {
        std::set<Key> keys;
        for (const auto& [type, position] : layer.items) {
            keys.emplace(position.x + origin.x, position.y + origin.y, layer.types[type].name,
                         layer.types[type].prop);
        }
        return keys;
    };
    const std::array keys = {keysOf(after, frame.after), keysOf(before, frame.before)};
    const double size = after.types.empty() ? 1 : 1.6 * std::max(after.types.back().size, 0.5);
    MarkersLayer markers{{{"new marker", Glyph::Ring, added, size},
                          {"gone marker", Glyph::Cross, removed, size * 0.7}}};
    for (const int side : {0, 1}) {
        for (const Key& key : keys[side]) {
            if (!keys[1 - side].contains(key)) {
                markers.items.push_back({side, {std::get<0>(key), std::get<1>(key)}});
            }
        }
    }
    counts.markers += std::ssize(markers.items);
    return markers;
}

CurvesLayer compare(const CurvesLayer& before, const CurvesLayer& after, Frame frame,
                    Difference& counts) {
    CurvesLayer curves{.colour = removed, .width = before.width / 2};
    for (Curve curve : before.items) {
        const auto same = std::ranges::lower_bound(after.items, curve.id, {}, &Curve::id);
        if (same == after.items.end() || same->points != curve.points) {
            for (Point& point : curve.points) {
                point = point + frame.before;
            }
            curves.items.push_back(std::move(curve));
        }
    }
    counts.curves += std::ssize(curves.items);
    return curves;
}

} // namespace

Difference differenceOf(const Artifact& before, const Artifact& after) {
    const Point anchor = {std::max(before.anchor.x, after.anchor.x),
                          std::max(before.anchor.y, after.anchor.y)};
    const Frame frame = {anchor - before.anchor, anchor - after.anchor};
    Difference difference{.picture = {.anchor = anchor}};
    for (const Layer& layer : after.layers) {
        const auto compareWithEarlier = [&]<class Content>(const Content& now) {
            if constexpr (requires { compare(now, now, frame, difference); }) {
                if (const auto* earlier = before.find<Content>(layer.name);
                    earlier && !layer.overlay) {
                    difference.picture.layers.push_back(
                        {layer.name, layer.title, compare(*earlier, now, frame, difference)});
                }
            }
        };
        std::visit(compareWithEarlier, layer.content);
    }
    return difference;
}

} // namespace seedscope
