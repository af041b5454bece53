#pragma once

#include "genlib/explore/aim.h"
#include "genlib/explore/knob.h"

namespace seedscope {

struct TuneProgress {
    int tried = 0; ///< Recipes.
    Standing best; ///< On the seeds that it is being tuned on.
};

struct Tuning {
    /// The search never sees the seeds from 1 to this, so they judge it fairly.
    static constexpr int freshSeeds = 2000;

    struct Move {
        Param param;
        Value from;
        Value to;
    };

    Recipe recipe;
    std::vector<Move> changes;
    Standing before; ///< Both on the fresh seeds.
    Standing after;
    int tried = 0;
};

/// Moves the knobs toward the aim, and no further than it takes to meet it. If the aim is out of
/// reach it gives the nearest recipe that it found. The same request gives the same answer.
Result<Tuning> tune(const Recipe& recipe, const Aim& aim, std::span<const Knob> knobs,
                    const Workbench& bench,
                    const std::function<void(const TuneProgress&)>& progress = {});

/// What is tuned unless the user chooses: the numbers. A choice would change what the place is.
inline bool isUsuallyTuned(const Knob& knob) {
    return knob.isOrdered();
}

} // namespace seedscope
