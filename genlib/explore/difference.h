#pragma once

#include "genlib/core/artifact.h"

namespace seedscope {

/// What moved between two results, laid over each other at their anchors.
struct Difference {
    /// Its layers show the changes. Its `anchor` lies on that of the later result.
    Artifact picture;
    std::int64_t tiles = 0;
    std::int64_t markers = 0; ///< Those that came, and those that went.
    std::int64_t curves = 0;  ///< Those that moved or went.
};

/// Compares the grids, markers and curves of one name. Overlays are left out.
Difference differenceOf(const Artifact& before, const Artifact& after);

/// What changed in one layer. Places are in the coordinates of the earlier result.
struct LayerDifference {
    static constexpr std::size_t examplesKept = 5;

    enum class Fate { Changed, Added, Gone };

    struct Example {
        std::string place; ///< Such as "(3, 4)" or "line 2".
        std::string before;
        std::string after;
    };

    std::string name;
    std::string kind;
    Fate fate = Fate::Changed;
    std::string unit; ///< What `count` counts, such as "tile".
    /// 0 for a changed layer whose content has only moved as a whole, or changed its order.
    std::int64_t count = 0;
    CellBounds box; ///< Empty if the changes have no place on the map.
    std::vector<Example> first;
};

/// One for each layer, of any kind, that makes the digests of the two results differ.
std::vector<LayerDifference> layerDifferences(const Artifact& before, const Artifact& after);

} // namespace seedscope
