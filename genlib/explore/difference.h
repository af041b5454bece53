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

} // namespace seedscope
