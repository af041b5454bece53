#include "widgets/render/inspect.h"

#include "genlib/core/curves.h"

#include <fmt/format.h>

namespace seedscope {
namespace {

struct Inspection {
    Point place;
    double reach = 0;
    std::string title;
    bool shown = false;
    std::vector<Fact> facts;

    void add(const std::string& name, const std::string& value) {
        facts.push_back({QString::fromStdString(name), QString::fromStdString(value)});
    }

    void operator()(const GridLayer& grid) {
        if (const Cell cell = cellAt(place); grid.cells.contains(cell)) {
            const TileKind& tile = grid.legend[grid.cells[cell]];
            if (qAlpha(tile.colour) != 0) {
                add("Tile", tile.name + (tile.walkable ? ", walkable" : ""));
            }
        }
    }

    void operator()(const FieldLayer& field) {
        if (const Cell cell = cellAt(place); field.values.contains(cell)) {
            add(title, fmt::format("{:.3f}", field.values[cell]));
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
            add(title, type.name);
            for (const MarkerColumn& column : markers.columns) {
                add("  " + column.name,
                    fmt::format("{:.10g}", column.values[nearest - markers.items.begin()]));
            }
        }
    }

    void operator()(const CurvesLayer& curves) {
        const double within = std::max(reach, curves.width / 2);
        for (const Curve& curve : curves.items) {
            for (std::size_t i = 0; shown && i < segmentCount(curve); ++i) {
                if (segmentOf(curve, i).comesWithin(place, within * within)) {
                    add(title, fmt::format("number {}", curve.id));
                    return;
                }
            }
        }
    }

    void operator()(const RoomsLayer& rooms) {
        // The box of an L-shaped room also covers its smaller neighbour.
        const PlacedRoom* smallest = nullptr;
        const auto areaOf = [](const PlacedRoom& room) { return room.size.x * room.size.y; };
        for (const PlacedRoom& room : rooms.items) {
            const Cell at = cellAt(place) - room.position;
            if (at.x >= 0 && at.y >= 0 && at.x < room.size.x && at.y < room.size.y &&
                (smallest == nullptr || areaOf(room) < areaOf(*smallest))) {
                smallest = &room;
            }
        }
        if (smallest != nullptr) {
            add("Room", smallest->source);
            add("  doors", std::to_string(smallest->doors.size()));
        }
    }

    void operator()(const auto&) {}
};

} // namespace

std::vector<Fact> inspect(const Artifact& artifact, const LayerChoices& choices, Point place,
                          double reach) {
    Inspection inspection{.place = place, .reach = reach};
    for (auto layer = artifact.layers.rbegin(); layer != artifact.layers.rend(); ++layer) {
        inspection.title = layer->title;
        inspection.shown = choices.shows(*layer);
        std::visit(inspection, layer->content);
    }
    return std::move(inspection.facts);
}

} // namespace seedscope
