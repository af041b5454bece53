#pragma once

#include "genlib/generators/dungeon/building.h"
#include "genlib/generators/jigsaw/phases.h"

namespace seedscope {

/// Runs the passes until a try meets every rule. If none does within a fixed amount of work, the
/// error is that of the try that got furthest, with its picture.
struct JigsawSolver {
    std::shared_ptr<const Catalogue> catalogue;
    JigsawRules rules;
    Spawner spawner;
    std::string tileset;

    Result<Artifact> operator()(Seed seed, const RunOptions& options) const;
};

} // namespace seedscope
