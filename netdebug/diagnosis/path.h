#pragma once

#include "netdebug/diagnosis/align/transform.h"
#include "netdebug/trace/frame_store.h"

namespace seedscope {

/// One entity on one peer, copied out of the frames, on that peer's clock.
struct Path {
    struct Step {
        double t = 0;
        Vec3 position;
        bool walked = false; ///< From the step before, with no teleport, absence or break.
        bool driven = false; ///< It reports a velocity other than 0.
    };

    EntityKey key = 0;
    std::vector<Step> steps;
    double lastSeen = -never;
    double lastSent = -never;

    /// Nothing where it is not known to have walked.
    [[nodiscard]] std::optional<Vec3> at(double t) const;

    /// The steps with `from <= t <= to`.
    [[nodiscard]] std::span<const Step> during(const Interval& times) const;

    /// How fast it goes when it goes. 0 if it never does.
    [[nodiscard]] double usualSpeed() const;
};

/// The last frame at or before `t`, or else the first.
StoredFrame frameNear(const FrameStore& frames, double t);

/// Adds the frames with `from < t <= to` that each path does not have yet.
void extendPaths(std::span<Path* const> paths, const FrameStore& frames, const Interval& times,
                 const std::optional<Transform>& transform = {});

std::vector<Path> pathsOf(std::span<const EntityKey> keys, const FrameStore& frames,
                          const Interval& times, const std::optional<Transform>& transform = {});

} // namespace seedscope
