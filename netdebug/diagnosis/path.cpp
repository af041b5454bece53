#include "netdebug/diagnosis/path.h"

namespace seedscope {
namespace {

/// Partial frames leave out an entity that rests, but also one whose turn has not come.
constexpr double longestWaitForTurn = 0.35;
constexpr double speedStride = 0.1;

void addStep(Path& path, const StoredFrame& frame, std::size_t row, double previousFrame,
             const std::optional<Transform>& transform) {
    const Chunk::Origin origin = frame.origin(row);
    const bool walked = std::exchange(path.lastSeen, frame.t) == previousFrame &&
                        !path.steps.empty() && !frame.afterBreak &&
                        origin != Chunk::Origin::Teleported;
    if (origin != Chunk::Origin::Held) {
        path.lastSent = frame.t;
    } else if (walked && frame.t - path.lastSent < longestWaitForTurn) {
        return;
    }
    const Vec3& position = frame.position(row);
    path.steps.push_back({frame.t, transform ? transform->undo(position) : position, walked,
                          frame.velocity(row).value_or(Vec3{}) != Vec3{}});
}

} // namespace

std::optional<Vec3> Path::at(double t) const {
    const auto next = std::ranges::upper_bound(steps, t, {}, &Step::t);
    if (next == steps.begin() || next == steps.end() || !next->walked) {
        return std::nullopt;
    }
    const Step& last = *std::prev(next);
    return mix(last.position, next->position, (t - last.t) / (next->t - last.t));
}

std::span<const Path::Step> Path::during(const Interval& times) const {
    const auto first = std::ranges::lower_bound(steps, times.from, {}, &Step::t);
    return {first, std::ranges::upper_bound(first, steps.end(), times.to, {}, &Step::t)};
}

double Path::usualSpeed() const {
    std::vector<double> speeds;
    const Step* from = steps.data();
    for (const Step& step : steps) {
        if (!step.walked) {
            from = &step;
        } else if (step.t - from->t >= speedStride) {
            if (step.position != from->position) {
                speeds.push_back(distance(step.position, from->position) / (step.t - from->t));
            }
            from = &step;
        }
    }
    // Above the middle, since strides that hold a start or a stop are slow.
    return speeds.size() < 2 ? 0 : quantile(std::move(speeds), 0.6);
}

StoredFrame frameNear(const FrameStore& frames, double t) {
    return frames.frame(std::max<std::size_t>(frames.countUntil(t), 1) - 1);
}

void extendPaths(std::span<Path* const> paths, const FrameStore& frames, const Interval& times,
                 const std::optional<Transform>& transform) {
    std::vector<std::size_t> rows(paths.size());
    const std::size_t end = paths.empty() ? 0 : frames.countUntil(times.to);
    for (std::size_t index = frames.countUntil(times.from); index < end; ++index) {
        const StoredFrame frame = frames.frame(index);
        const double previous = index == 0 ? never : frames.timeOf(index - 1);
        for (std::size_t i = 0; i < paths.size(); ++i) {
            Path& path = *paths[i];
            const auto row = frame.t > path.lastSeen ? frame.find(path.key, rows[i]) : std::nullopt;
            if (row) {
                rows[i] = *row;
                addStep(path, frame, *row, previous, transform);
            }
        }
    }
}

std::vector<Path> pathsOf(std::span<const EntityKey> keys, const FrameStore& frames,
                          const Interval& times, const std::optional<Transform>& transform) {
    std::vector<Path> paths(keys.size());
    std::vector<Path*> each;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        paths[i].key = keys[i];
        each.push_back(&paths[i]);
    }
    extendPaths(each, frames, times, transform);
    return paths;
}

} // namespace seedscope
