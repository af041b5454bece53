#include "genlib/explore/difference.h"

#include <fmt/format.h>

#include <map>

namespace seedscope {
namespace {

constexpr const char* nothing = "nothing";

std::string placeText(Point place) {
    return fmt::format("({}, {})", place.x, place.y);
}

/// Counts a change, and asks for its words only if it is among the first.
void note(LayerDifference& difference, const auto& example) {
    ++difference.count;
    if (difference.first.size() < LayerDifference::examplesKept) {
        difference.first.push_back(example());
    }
}

/// `read` gives a layer's comparable value at a cell, or none. `say` puts one into words.
template <class Content>
void compareCells(const Content& before, const Content& after, Cell beforeSize, Cell afterSize,
                  Point shift, LayerDifference& difference, const auto& read, const auto& say) {
    const Cell moved = cellAt(shift);
    CellBounds both;
    for (const Cell corner : {Cell{}, beforeSize, moved, moved + afterSize}) {
        both.add(corner);
    }
    for (const Cell offset : CellRange{both.most - both.least}) {
        const Cell cell = both.least + offset;
        const auto was = read(before, cell);
        const auto is = read(after, cell - moved);
        if (was != is) {
            difference.box.add(cell);
            note(difference, [&] {
                return LayerDifference::Example{placeText(cell.corner()),
                                                was ? say(before, *was) : nothing,
                                                is ? say(after, *is) : nothing};
            });
        }
    }
}

void compare(const GridLayer& before, const GridLayer& after, Point shift,
             LayerDifference& difference) {
    difference.unit = "tile";
    compareCells(
        before, after, before.cells.extent(), after.cells.extent(), shift, difference,
        [](const GridLayer& grid, Cell cell) -> std::optional<char> {
            if (!grid.cells.contains(cell) || grid.legend[grid.cells[cell]].colour == 0) {
                return std::nullopt;
            }
            return grid.legend[grid.cells[cell]].symbol;
        },
        [](const GridLayer& grid, char symbol) {
            return std::ranges::find(grid.legend, symbol, &TileKind::symbol)->name;
        });
}

template <class T>
std::optional<T> valueAt(const Raster<T>& raster, Cell cell) {
    return raster.contains(cell) ? std::optional(raster[cell]) : std::nullopt;
}

void compare(const FieldLayer& before, const FieldLayer& after, Point shift,
             LayerDifference& difference) {
    difference.unit = "tile";
    compareCells(
        before, after, before.values.extent(), after.values.extent(), shift, difference,
        [](const FieldLayer& field, Cell cell) { return valueAt(field.values, cell); },
        [](const FieldLayer&, float value) { return fmt::format("{}", value); });
}

void compare(const ImageLayer& before, const ImageLayer& after, Point shift,
             LayerDifference& difference) {
    difference.unit = "pixel";
    compareCells(
        before, after, before.pixels.extent(), after.pixels.extent(), shift, difference,
        [](const ImageLayer& image, Cell cell) { return valueAt(image.pixels, cell); },
        [](const ImageLayer&, std::uint8_t index) { return fmt::format("colour {}", index); });
}

/// Things on the map in words, by their place in reading order: y, and then x.
using Things = std::map<std::pair<double, double>, std::vector<std::string>>;

void put(Things& things, Point place, std::string words) {
    std::vector<std::string>& here = things[{place.y, place.x}];
    here.insert(std::ranges::upper_bound(here, words), std::move(words));
}

Things thingsOf(const MarkersLayer& markers, Point shift) {
    Things things;
    for (std::size_t i = 0; i < markers.items.size(); ++i) {
        const MarkerType& type = markers.types[markers.items[i].type];
        std::string words = fmt::format("{}{}{}{}", type.blocks ? "solid " : "", type.name,
                                        type.prop.empty() ? "" : " as ", type.prop);
        for (const MarkerColumn& column : markers.columns) {
            if (const std::optional<double> value = column.at(i)) {
                words += fmt::format(", {} {:.10g}", column.name, *value);
            }
        }
        put(things, markers.items[i].position + shift, std::move(words));
    }
    return things;
}

Things thingsOf(const GraphLayer& graph, Point shift) {
    Things things;
    for (const Point node : graph.nodes) {
        put(things, node + shift, "node");
    }
    for (const Edge edge : graph.edges) {
        put(things, graph.nodes[edge.from] + shift,
            "edge to " + placeText(graph.nodes[edge.to] + shift));
    }
    return things;
}

Things thingsOf(const CurvesLayer& curves, Point shift) {
    Things things;
    for (const Curve& curve : curves.items) {
        for (std::size_t i = 0; i < curve.points.size(); ++i) {
            put(things, curve.points[i] + shift, fmt::format("point {} of curve {}", i, curve.id));
        }
    }
    return things;
}

Things thingsOf(const RoomsLayer& rooms, Point shift) {
    Things things;
    for (const PlacedRoom& room : rooms.items) {
        std::vector<std::string> words = {
            fmt::format("{} {}×{}", room.source, room.size.x, room.size.y)};
        if (room.orientation.mirrored) {
            words.emplace_back("mirrored");
        }
        if (room.orientation.quarterTurns != 0) {
            words.push_back(fmt::format("turned {}°", 90 * room.orientation.quarterTurns));
        }
        words.insert(words.end(), room.tags.begin(), room.tags.end());
        for (const Door& door : room.doors) {
            words.push_back("door " + placeText(door.start.corner() + shift));
        }
        put(things, room.position.corner() + shift, fmt::format("{}", fmt::join(words, ", ")));
    }
    return things;
}

std::vector<std::string> without(const std::vector<std::string>& these,
                                 const std::vector<std::string>& those) {
    std::vector<std::string> rest;
    std::ranges::set_difference(these, those, std::back_inserter(rest));
    return rest;
}

/// Pairs two lists up by position, with `nothing` past the end of the shorter.
template <class T>
void compareInTurn(const std::vector<T>& before, const std::vector<T>& after,
                   LayerDifference& difference, const auto& placeOf) {
    const auto wordsAt = [](const std::vector<T>& items, std::size_t i) {
        return i < items.size() ? fmt::format("{}", items[i]) : nothing;
    };
    for (std::size_t i = 0; i < std::max(before.size(), after.size()); ++i) {
        if (i >= std::min(before.size(), after.size()) || before[i] != after[i]) {
            note(difference, [&] {
                return LayerDifference::Example{placeOf(i), wordsAt(before, i), wordsAt(after, i)};
            });
        }
    }
}

template <class Content>
    requires requires(Content content) { thingsOf(content, Point{}); }
void compare(const Content& before, const Content& after, Point shift,
             LayerDifference& difference) {
    difference.unit = std::is_same_v<Content, MarkersLayer> ? "marker"
                      : std::is_same_v<Content, RoomsLayer> ? "room"
                      : std::is_same_v<Content, GraphLayer> ? "part"
                                                            : "point";
    Things was = thingsOf(before, {});
    Things is = thingsOf(after, shift);
    for (const auto& [place, words] : is) {
        was.try_emplace(place);
    }
    for (const auto& [key, words] : was) {
        const Point place = {key.second, key.first};
        if (words != is[key]) {
            difference.box.add(cellAt(place));
            compareInTurn(without(words, is[key]), without(is[key], words), difference,
                          [&](std::size_t) { return placeText(place); });
        }
    }
}

void compare(const TextLayer& before, const TextLayer& after, Point, LayerDifference& difference) {
    difference.unit = "line";
    compareInTurn(before.items, after.items, difference,
                  [](std::size_t i) { return fmt::format("line {}", i + 1); });
}

void compare(const BytesLayer& before, const BytesLayer& after, Point,
             LayerDifference& difference) {
    difference.unit = "byte";
    compareInTurn(before.bytes, after.bytes, difference,
                  [](std::size_t i) { return fmt::format("offset {}", i); });
}

void compare(const ArtLayer& before, const ArtLayer& after, Point, LayerDifference& difference) {
    difference.unit = "digest";
    note(difference,
         [&] { return LayerDifference::Example{"the rooms' art", before.digest, after.digest}; });
}

const Layer* twinOf(const Layer& layer, const Artifact& other) {
    const auto twin = std::ranges::find_if(other.layers, [&](const Layer& each) {
        return each.name == layer.name && each.content.index() == layer.content.index() &&
               !each.overlay;
    });
    return twin == other.layers.end() ? nullptr : &*twin;
}

LayerDifference headingOf(const Layer& layer, LayerDifference::Fate fate) {
    return {layer.name, std::visit([](const auto& content) { return content.kind; }, layer.content),
            fate};
}

} // namespace

std::vector<LayerDifference> layerDifferences(const Artifact& before, const Artifact& after) {
    using enum LayerDifference::Fate;
    std::vector<LayerDifference> differences;
    for (const Layer& layer : before.layers) {
        if (layer.overlay) {
            continue;
        }
        const Layer* twin = twinOf(layer, after);
        if (twin == nullptr) {
            differences.push_back(headingOf(layer, Gone));
        } else if (digestOf(Artifact{.layers = {layer}}) != digestOf(Artifact{.layers = {*twin}})) {
            LayerDifference& difference = differences.emplace_back(headingOf(layer, Changed));
            const auto compareWithTwin = [&]<class Content>(const Content& content) {
                compare(content, std::get<Content>(twin->content), before.anchor - after.anchor,
                        difference);
            };
            std::visit(compareWithTwin, layer.content);
        }
    }
    for (const Layer& layer : after.layers) {
        if (!layer.overlay && twinOf(layer, before) == nullptr) {
            differences.push_back(headingOf(layer, Added));
        }
    }
    return differences;
}

} // namespace seedscope
