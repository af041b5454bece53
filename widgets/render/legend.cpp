#include "widgets/render/legend.h"

#include "genlib/core/overloaded.h"
#include "widgets/render/vector_layers.h"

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
                       for (const MarkerType& type : markers.types) {
                           add(markers.types.size() > 1 ? type.name : "", type.colour, type.glyph);
                       }
                   },
                   [&](const GraphLayer& graph) { add("", graph.colour, graph.glyph); },
                   [&](const CurvesLayer& curves) { add("", curves.colour); },
                   [&](const RoomsLayer&) { add("", roomOutlineColour); }, [](const auto&) {}},
        layer.content);
    return entries;
}

} // namespace seedscope
