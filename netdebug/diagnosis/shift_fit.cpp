#include "netdebug/diagnosis/shift_fit.h"

#include <numeric>
#include <span>

// A distance is always divided by its entity's own speed, which makes it a time: "as far off as it
// travels in 20 ms". So every tolerance here is in seconds, and holds in any unit of length.
namespace seedscope {
namespace {

constexpr double longestWindow = 8;
constexpr double shortestWindow = 1;
constexpr std::size_t framesSampled = 96;
constexpr std::size_t mostEntities = 16;
constexpr std::size_t fewestMoves = 4;

constexpr double scanStep = 0.025;
constexpr std::size_t scanSamples = 256;
constexpr double scanTolerance = 0.1;
constexpr double fineTolerance = 0.03;
/// Unrelated motion costs about 0.9, and a perfect match 0.
constexpr double worstAcceptedCost = 0.6;
constexpr double asGoodWithin = 0.12;

/// Where the client showed a moving entity.
struct Sample {
    std::size_t path = 0;
    Vec3 position;
    double speed = 0;
};

struct SampledFrame {
    double t = 0;
    std::vector<Sample> samples;
};

/// A few entities on the server, copied out so that trying a shift searches no frame.
struct ServerPaths {
    std::vector<double> times;
    std::vector<std::vector<std::optional<Vec3>>> positions;
};

std::vector<StoredFrame> pickFrames(const FrameStore& client, double until) {
    const std::size_t end = client.countUntil(until);
    const std::size_t begin = client.countUntil(until - longestWindow);
    const std::size_t count = std::min(end - begin, framesSampled);
    std::vector<StoredFrame> frames(count);
    for (std::size_t i = 0; i < count; ++i) {
        frames[i] = client.frame(end - 1 - (count - 1 - i) * (end - begin) / count);
    }
    return frames;
}

/// Entities of the newest frame that have been elsewhere, spread evenly over all such.
std::vector<EntityKey> pickMovers(std::span<const StoredFrame> frames, protocol::Mode mode) {
    const StoredFrame& newest = frames.back();
    std::vector<EntityKey> movers;
    for (std::size_t row = 0; row < newest.size; ++row) {
        const auto wasElsewhere = [&](std::size_t eighths) {
            const StoredFrame& earlier = frames[frames.size() * eighths / 8];
            const auto then = earlier.find(newest.key(row), row);
            return then && earlier.position(*then) != newest.position(row);
        };
        if (newest.traits(row)->mode == mode &&
            (wasElsewhere(7) || wasElsewhere(4) || wasElsewhere(0))) {
            movers.push_back(newest.key(row));
        }
    }
    std::vector<EntityKey> picked(std::min(movers.size(), mostEntities));
    for (std::size_t i = 0; i < picked.size(); ++i) {
        picked[i] = movers[i * movers.size() / picked.size()];
    }
    return picked;
}

/// Adds the frames in which the entity moves: at rest, it looks the same at every shift.
bool sampleEntity(std::span<const StoredFrame> frames, EntityKey key, std::size_t path,
                  std::vector<SampledFrame>& sampled) {
    std::vector<std::pair<std::size_t, Vec3>> moves;
    std::vector<double> speeds;
    for (std::size_t i = 1; i < frames.size(); ++i) {
        const StoredFrame& before = frames[i - 1];
        const StoredFrame& now = frames[i];
        const auto from = before.find(key);
        const auto to = now.find(key);
        if (!from || !to || now.origin(*to) != Chunk::Origin::Sent || now.t == before.t) {
            continue;
        }
        if (const double step = distance(before.position(*from), now.position(*to)); step > 0) {
            moves.emplace_back(i, now.position(*to));
            speeds.push_back(step / (now.t - before.t));
        }
    }
    if (moves.size() < fewestMoves) {
        return false;
    }
    const auto median = speeds.begin() + std::ssize(speeds) / 2;
    std::ranges::nth_element(speeds, median);
    for (const auto& [frame, position] : moves) {
        sampled[frame].samples.push_back({path, position, *median});
    }
    return true;
}

ServerPaths copyPaths(const FrameStore& server, std::span<const EntityKey> keys, double from,
                      double to) {
    const std::size_t begin = std::max<std::size_t>(server.countUntil(from), 1) - 1;
    const std::size_t end = std::min(server.countUntil(to) + 1, server.size());
    ServerPaths paths;
    paths.positions.resize(keys.size());
    std::vector<std::size_t> rows(keys.size());
    for (std::size_t index = begin; index < end; ++index) {
        const StoredFrame frame = server.frame(index);
        paths.times.push_back(frame.t);
        for (std::size_t path = 0; path < keys.size(); ++path) {
            const auto row = frame.find(keys[path], rows[path]);
            rows[path] = row.value_or(0);
            const bool walkedHere =
                row && !frame.afterBreak && frame.origin(*row) != Chunk::Origin::Teleported;
            paths.positions[path].push_back(walkedHere ? std::optional(frame.position(*row))
                                                       : std::nullopt);
        }
    }
    return paths;
}

/// From 0 to 1. A sample's part levels off beyond `tolerance`, so a wrong entity cannot pull.
double costOf(const ServerPaths& paths, std::span<const SampledFrame> frames, double shift,
              double tolerance, std::size_t stride) {
    double agreement = 0;
    std::size_t count = 0;
    for (std::size_t i = 0; i < frames.size(); i += stride) {
        count += frames[i].samples.size();
        const double t = frames[i].t + shift;
        const std::size_t next = std::ranges::upper_bound(paths.times, t) - paths.times.begin();
        if (next == 0 || next == paths.times.size()) {
            continue;
        }
        const double share =
            (t - paths.times[next - 1]) / (paths.times[next] - paths.times[next - 1]);
        for (const Sample& sample : frames[i].samples) {
            const auto& path = paths.positions[sample.path];
            if (path[next - 1] && path[next]) {
                const double off =
                    distance(mix(*path[next - 1], *path[next], share), sample.position);
                agreement += tolerance / (tolerance + off / sample.speed);
            }
        }
    }
    return 1 - agreement / static_cast<double>(count);
}

std::optional<double> scan(const ServerPaths& paths, std::span<const SampledFrame> frames,
                           const ShiftSearch& search) {
    const std::size_t samples =
        std::transform_reduce(frames.begin(), frames.end(), std::size_t{0}, std::plus{},
                              [](const SampledFrame& frame) { return frame.samples.size(); });
    const auto shiftAt = [&](std::size_t i) { return search.least + scanStep * double(i); };
    std::vector<double> costs(static_cast<std::size_t>((search.most - search.least) / scanStep) +
                              1);
    for (std::size_t i = 0; i < costs.size(); ++i) {
        costs[i] = costOf(paths, frames, shiftAt(i), scanTolerance, samples / scanSamples + 1);
    }
    const double good = std::min(std::ranges::min(costs) + asGoodWithin, worstAcceptedCost);
    std::optional<double> nearest;
    // Each valley of good shifts offers its lowest point, unless that lies beyond the search.
    for (auto from = costs.begin(); from != costs.end();) {
        from = std::find_if(from, costs.end(), [&](double cost) { return cost <= good; });
        const auto to = std::find_if(from, costs.end(), [&](double cost) { return cost > good; });
        const std::size_t lowest = std::min_element(from, to) - costs.begin();
        const auto away = [&](double shift) { return std::abs(shift - search.expected); };
        if (lowest > 0 && lowest + 1 < costs.size() &&
            (!nearest || away(shiftAt(lowest)) < away(*nearest))) {
            nearest = shiftAt(lowest);
        }
        from = to;
    }
    return nearest;
}

double refine(const ServerPaths& paths, std::span<const SampledFrame> frames, double shift) {
    for (const double step : {0.01, 0.0025, 0.0005}) {
        std::pair best{2.0, shift};
        for (int i = -4; i <= 4; ++i) {
            const double tried = shift + i * step;
            best = std::min(best, {costOf(paths, frames, tried, fineTolerance, 1), tried});
        }
        shift = best.second;
    }
    return shift;
}

} // namespace

std::optional<ShiftFit> fitShift(const FrameStore& server, const FrameStore& client,
                                 protocol::Mode mode, const ShiftSearch& search) {
    const auto frames =
        pickFrames(client, std::min(client.lastTime(), server.lastTime() - search.expected));
    if (frames.empty() || frames.back().t - frames.front().t < shortestWindow) {
        return std::nullopt;
    }
    std::vector<SampledFrame> sampled(frames.size());
    std::ranges::transform(frames, sampled.begin(),
                           [](const StoredFrame& frame) { return SampledFrame{frame.t}; });
    std::vector<EntityKey> keys;
    for (const EntityKey key : pickMovers(frames, mode)) {
        if (sampleEntity(frames, key, keys.size(), sampled)) {
            keys.push_back(key);
        }
    }
    // What the client showed before the server's history begins can be neither right nor wrong.
    std::erase_if(sampled, [&](const SampledFrame& frame) {
        return frame.samples.empty() || frame.t + search.expected < server.firstTime();
    });
    if (sampled.size() < fewestMoves) {
        return std::nullopt;
    }
    const ServerPaths paths =
        copyPaths(server, keys, sampled.front().t + search.least, sampled.back().t + search.most);
    const std::optional<double> rough = scan(paths, sampled, search);
    if (!rough) {
        return std::nullopt;
    }
    return ShiftFit{refine(paths, sampled, *rough), static_cast<int>(keys.size())};
}

} // namespace seedscope
