#include "widgets/render/inspect.h"

#include "genlib/core/curves.h"

#include <fmt/format.h>

#include <ranges>

namespace seedscope {
namespace {

struct Inspection {
    Point place;
    double reach = 0;
    std::string title;
    bool shown = false;
    bool overlay = false;
    std::vector<Fact> facts;

    void add(const std::string& name, const std::string& value) {
        facts.push_back({QString::fromStdString(name), QString::fromStdString(value)});
    }

    void operator()(const GridLayer& grid) {
        if (const Cell cell = cellAt(place); grid.cells.contains(cell)) {
            const TileKind& tile = grid.legend[grid.cells[cell]];
            if (qAlpha(tile.colour) != 0 && (shown || !overlay)) {
                add(overlay ? title : "Tile", tile.name + (tile.walkable ? ", walkable" : ""));
            }
        }
    }

    void operator()(const FieldLayer& field) {
        if (const Cell cell = cellAt(place); field.values.valueOr(cell, -1) >= 0) {
            add(title, fmt::format("{:.{}f}", field.values[cell], field.most > 1 ? 0 : 3));
        }
    }

    void operator()(const MarkersLayer& markers) {
        const auto distance = [&](const Marker& marker) {
            return dot(marker.position - place, marker.position - place);
        };
        const auto nearest = std::ranges::min_element(markers.items, {}, distance);
        if (!shown || nearest == markers.items.end()) {
            return;
        }
        const MarkerType& type = markers.types[nearest->type];
        if (std::sqrt(distance(*nearest)) <= std::max(reach, type.size / 2)) {
            add(markers.types.size() > 1 ? title : "Marker",
                type.name + (type.prop.empty() ? "" : ": " + type.prop) +
                    (type.blocks ? ", solid" : ""));
            for (const MarkerColumn& column : markers.columns) {
                if (const std::optional<double> value =
                        column.at(nearest - markers.items.begin())) {
                    add("  " + column.name,
                        fmt::format("{:.{}f}", *value, *value == std::floor(*value) ? 0 : 3));
                }
            }
        }
    }

    void operator()(const CurvesLayer& curves) {
        const double within = std::max(reach, curves.width / 2);
        for (const Curve& curve : curves.items) {
            for (std::size_t i = 0; shown && i < segmentCount(curve); ++i) {
                if (segmentOf(curve, i).comesWithin(place, within * within)) {
                    add("Curve", curves.items.size() > 1
                                     ? fmt::format("{}, number {}", title, curve.id)
                                     : title);
                    return;
                }
            }
        }
    }

    void operator()(const RoomsLayer& rooms) {
        if (const PlacedRoom* room = rooms.roomAt(cellAt(place))) {
            add("Room", room->source);
            if (room->orientation != Orientation()) {
                add("  turned", fmt::format("{}°{}", 90 * room->orientation.quarterTurns,
                                            room->orientation.mirrored ? ", mirrored" : ""));
            }
            if (!room->tags.empty()) {
                add("  tags", fmt::format("{}", fmt::join(room->tags, ", ")));
            }
        }
    }

    void operator()(const auto&) {}
};

} // namespace

std::vector<Fact> inspect(const Artifact& artifact, const LayerChoices& choices, Point place,
                          double reach) {
    Inspection inspection{.place = place, .reach = reach};
    for (const Layer& layer : artifact.layers | std::views::reverse) {
        inspection.title = layer.title;
        inspection.overlay = layer.overlay;
        inspection.shown = choices.shows(layer);
        std::visit(inspection, layer.content);
    }
    return std::move(inspection.facts);
}

} // namespace seedscope
