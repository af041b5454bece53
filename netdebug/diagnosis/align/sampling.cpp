#include "netdebug/diagnosis/align/sampling.h"

namespace seedscope {

using protocol::Mode;

namespace {

constexpr std::size_t mostEntities = 16;

template <class Wanted>
std::vector<EntityKey> spreadOver(const Pairing& pair, const StoredFrame& frame, Wanted wanted) {
    std::vector<EntityKey> keys;
    for (std::size_t row = 0; row < frame.size; ++row) {
        if (wanted(row) && !pair.rules.ignoresKind(frame.traits(row)->kind)) {
            keys.push_back(frame.key(row));
        }
    }
    std::vector<EntityKey> picked(std::min(keys.size(), mostEntities));
    for (std::size_t i = 0; i < picked.size(); ++i) {
        picked[i] = keys[i * keys.size() / picked.size()];
    }
    return picked;
}

} // namespace

std::vector<EntityKey> pickMovers(const Pairing& pair, Mode mode, double until) {
    const FrameStore& frames = pair.client.frames();

    const StoredFrame middle = frameNear(frames, until - fitWindow / 2);
    const std::array others = {frameNear(frames, until), frameNear(frames, until - fitWindow)};
    return spreadOver(pair, middle, [&](std::size_t row) {
        return middle.traits(row)->mode == mode &&
               std::ranges::any_of(others, [&](const StoredFrame& other) {
                   const auto then = other.find(middle.key(row), row);
                   return then && other.position(*then) != middle.position(row);
               });
    });
}

double grainOf(std::span<const Path> paths, double grain) {
    for (const Path& path : paths) {
        for (std::size_t i = 0; i < path.steps.size(); i += 7) {
            const Vec3& position = path.steps[i].position;
            for (const double value : {position.x, position.y, position.z}) {
                while (grain > 0 && std::abs(value / grain - std::round(value / grain)) > 1e-3) {
                    grain = grain > 1e-5 ? grain / 10 : 0;
                }
            }
        }
    }
    return grain;
}

std::optional<double> likestShift(const Pairing& pair, double until, double expected) {
    constexpr int reach = 600;
    const StoredFrame shown = frameNear(pair.client.frames(), until);
    const auto keys = spreadOver(pair, shown, [](std::size_t) { return true; });
    std::optional<double> best;
    double least = never;
    for (int i = -reach; i <= reach; ++i) {
        const double shift = expected + i * 0.5;
        const std::optional<Moment> truth = pair.server.frames().at(shown.t + shift);
        double apart = 0;
        int count = 0;
        for (const EntityKey key : truth ? keys : std::vector<EntityKey>{}) {
            if (const auto position = truth->positionOf(key)) {
                apart += distance(*position, shown.position(*shown.find(key)));
                ++count;
            }
        }
        if (count > 0 && apart / count < least) {
            least = apart / count;
            best = shift;
        }
    }
    return best;
}

std::vector<Match> matchesAt(const Pairing& pair, double until,
                             const std::function<double(Mode)>& shiftOf) {
    constexpr int moments = 6;
    std::vector<Match> matches;
    for (int i = 0; i < moments; ++i) {
        const double t = until - fitWindow * i / moments;
        const std::optional<Moment> shown = pair.client.frames().at(t);
        for (const Mode mode : protocol::allModes) {
            const std::optional<Moment> truth = pair.server.frames().at(t + shiftOf(mode));
            if (!shown || !truth) {
                continue;
            }
            const auto ofMode = [&](std::size_t row) {
                return shown->before.traits(row)->mode == mode;
            };
            for (const EntityKey key : spreadOver(pair, shown->before, ofMode)) {
                if (const auto position = truth->positionOf(key)) {
                    matches.push_back({key, *position, *shown->positionOf(key)});
                }
            }
        }
    }
    return matches;
}

} // namespace seedscope
