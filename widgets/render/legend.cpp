#include "widgets/render/legend.h"

#include "genlib/core/overloaded.h"
#include "widgets/render/vector_layers.h"

#include <fmt/core.h>

namespace seedscope {

std::vector<LegendEntry> legendOf(const Layer& layer) {
    std::vector<LegendEntry> entries;
    const auto add = [&](const std::string& name, Colour colour, std::optional<Glyph> glyph = {}) {
        if (qAlpha(colour) != 0) {
            entries.push_back({QString::fromStdString(name), QColor::fromRgba(colour), glyph});
        }
    };
    std::visit(
        Overloaded{[&](const GridLayer& grid) {
                       for (const TileKind& tile : grid.legend) {
                           add(tile.name, tile.colour);
                       }
                   },
                   [&](const MarkersLayer& markers) {
                       std::vector<bool> present(markers.types.size(), markers.types.size() == 1);
                       for (const Marker& marker : markers.items) {
                           present[marker.type] = true;
                       }
                       for (std::size_t i = 0; i < present.size(); ++i) {
                           const MarkerType& type = markers.types[i];
                           if (present[i]) {
                               add(present.size() == 1 ? ""
                                   : type.prop.empty() ? type.name
                                                       : type.prop,
                                   type.colour, type.glyph);
                           }
                       }
                   },
                   [&](const FieldLayer& field) {
                       add("0", field.ramp.front());
                       add(fmt::format("{}", field.most), field.ramp.back());
                   },
                   [&](const GraphLayer& graph) { add("", graph.colour, graph.glyph); },
                   [&](const CurvesLayer& curves) { add("", curves.colour); },
                   [&](const RoomsLayer&) { add("", roomOutlineColour); }, [](const auto&) {}},
        layer.content);
    return entries;
}

} // namespace seedscope
