#pragma once

#include "netdebug/diagnosis/path.h"

namespace seedscope {

/// At its time `t`, the client shows what the server had at `t + shift`.
struct ShiftFit {
    double shift = 0;
    int entities = 0; ///< How many moving entities it was fitted to.

    double t = 0;         ///< The middle of the client's moves that it rests on.
    double speed = 0;     ///< The usual one among those entities.
    double agreement = 0; ///< Of the positions: about 0.1 if unrelated, 1 if the same.
    /// The one velocity of all that moved, if there was only one: an offset would look the same.
    std::optional<Vec3> straight;
};

struct ShiftSearch {
    double least = 0;
    double most = 0;
    /// Motion that repeats fits equally well at several shifts. The one nearest to this wins.
    double expected = 0;
};

/// Fits one shift to the client's paths, each beside the server's of the same index. A few that are
/// plain wrong do not move it; if most are, the timing of their turns decides. Nothing if nothing
/// moves, or no shift explains the motion.
std::optional<ShiftFit> fitShift(std::span<const Path> server, std::span<const Path> client,
                                 const ShiftSearch& search);

} // namespace seedscope
