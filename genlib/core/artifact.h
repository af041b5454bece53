#pragma once

#include "genlib/core/layers.h"

#include <string_view>

namespace seedscope {

/// What a generator makes of one seed.
struct Artifact {
    Rect bounds;
    Point anchor;                   ///< What stays put when two results are laid over each other.
    Colour ground = 0;              ///< Lies under all layers. Transparent if there is none.
    std::vector<Layer> layers;      ///< From the bottom up.
    std::vector<double> metrics;    ///< In the order that the generator declares them.
    std::vector<std::string> steps; ///< A caption for each step, if `RunOptions` asked for them.

    /// The layer of that name, or null if there is none or it is of another kind.
    template <class Content>
    [[nodiscard]] const Content* find(std::string_view name) const {
        for (const Layer& layer : layers) {
            if (layer.name == name) {
                return std::get_if<Content>(&layer.content);
            }
        }
        return nullptr;
    }
};

/// Sixteen hex digits that change with the content of any layer, but not with colours or overlays.
std::string digestOf(const Artifact& artifact);
std::string digestOf(const GridLayer& grid);

} // namespace seedscope
