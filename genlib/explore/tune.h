#pragma once

#include "genlib/explore/aim.h"
#include "genlib/explore/knob.h"

namespace seedscope {

struct TuneProgress {
    int tried = 0; ///< Recipes.
    Standing best; ///< On the seeds that it is being tuned on.
};

/// Returning false ends the search with the best so far, where a stop would give nothing.
using TuneObserver = std::function<bool(const TuneProgress&)>;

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
                    const Workbench& bench, const TuneObserver& goOn = {});

/// What is tuned unless the user chooses: the numbers, but for the map's size. That or a choice
/// would change what the place is, and many a goal is met most cheaply by a sliver of a map.
inline bool isUsuallyTuned(const Knob& knob) {
    const std::string& key = knob.param().key;
    return knob.isOrdered() && !key.ends_with("width") && !key.ends_with("height");
}

} // namespace seedscope
