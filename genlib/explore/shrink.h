#pragma once

#include "genlib/core/plan.h"
#include "genlib/explore/expression.h"

namespace seedscope {

struct ShrinkOptions {
    int threads = 1;   ///< Never changes the answer.
    int steps = 20000; ///< The most recipes to try.
    /// Where a smaller recipe needs another seed, those from 1 to this are tried.
    int otherSeeds = 0;
    std::stop_token stop;
    /// Told the steps taken and the smallest recipe so far, on the calling thread.
    std::function<void(int, const Recipe&)> progress;
};

struct Shrunk {
    enum class End {
        Smallest, ///< No step leads to a smaller recipe.
        OutOfSteps,
        Stopped,
    };

    Recipe recipe; ///< It holds its assets. However the search ended, the expression holds for it.
    int steps = 0;
    End end = End::Smallest;
};

/// The plan's recipe with just the files that were read, so a removed map takes its tileset along.
Recipe holdingItsAssets(const Plan& plan);

/// Whether less of it makes a smaller recipe: a whole number that cannot be 0, such as a width, or
/// that starts at its least. One like a water level is neither.
bool isSize(const Param& param);

/// Looks for the smallest recipe for which the expression still holds: values back at their
/// defaults, sizes as low as they go, and the fewest files. A seed that generates must go on doing
/// so, and one that fails must go on failing for the same reason.
Result<Shrunk> shrink(const Plan& plan, const Expression& where, const ShrinkOptions& options = {});

} // namespace seedscope
