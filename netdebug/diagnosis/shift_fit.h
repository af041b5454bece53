#pragma once

#include "netdebug/trace/frame_store.h"

namespace seedscope {

/// At its time `t`, the client shows what the server had at `t + shift`.
struct ShiftFit {
    double shift = 0;
    int entities = 0; ///< How many moving entities it was fitted to.
};

struct ShiftSearch {
    double least = 0;
    double most = 0;
    /// Motion that repeats fits equally well at several shifts. The one nearest to this wins.
    double expected = 0;
};

/// Fits one shift to the last few seconds of the client's entities of that mode. A few entities
/// that are plain wrong do not move it. Nothing if nothing moves, or no shift explains the motion.
std::optional<ShiftFit> fitShift(const FrameStore& server, const FrameStore& client,
                                 protocol::Mode mode, const ShiftSearch& search);

} // namespace seedscope
