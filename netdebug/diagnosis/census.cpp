#include "netdebug/diagnosis/census.h"

#include "netdebug/diagnosis/shapes.h"

namespace seedscope {
namespace {

constexpr double memorySeconds = 5;
constexpr double longestLoading = 8;

} // namespace

bool Census::isRelevant(EntityKey key) const {
    return !relevant_ || std::ranges::binary_search(relevantKeys_, key);
}

const Census::Roll* Census::take(const Pairing& pair, const Aligner& aligner, double t) {
    if (auto relevant = pair.server.track.relevantAt(pair.client.peer.hello.name, t);
        relevant != relevant_) {
        relevant_ = std::move(relevant);
        relevantKeys_ = relevant_ ? relevant_->keys : std::vector<EntityKey>{};
        std::ranges::sort(relevantKeys_);
    }
    const std::optional<Moment> server = pair.server.frames().at(t);
    std::array<std::optional<Moment>, std::size(protocol::allModes)> shown;
    for (const protocol::Mode mode : protocol::allModes) {
        shown[static_cast<std::size_t>(mode)] =
            pair.client.frames().at(t - aligner.shiftAtServerTime(mode, t));
    }
    const std::optional<Moment>& others = shown.front();
    begun_ = begun_ ||
             (others && (others->before.size > 0 ||
                         others->before.t > pair.client.frames().firstTime() + longestLoading));
    if (!server || !others || !begun_) {
        return nullptr;
    }
    if (++rolls_ % 50 == 0) {
        std::erase_if(records_, [&](auto& each) { return each.second.seen < t - memorySeconds; });
    }
    roll_.t = t;
    roll_.shared.clear();
    roll_.onlyShown.clear();
    roll_.notShown.clear();

    std::vector<bool> accountedFor(server->before.size);
    for (const protocol::Mode mode : protocol::allModes) {
        // Near the edges of a stream, the moment of the predicted entities may lie outside it.
        const std::optional<Moment>& own = shown[static_cast<std::size_t>(mode)];
        const Moment& moment = own ? *own : *others;
        std::size_t guess = 0;
        for (std::size_t row = 0; row < moment.before.size; ++row) {
            const TraitsPointer& traits = moment.before.traits(row);
            if (traits->mode != mode) {
                continue;
            }
            const auto truth = server->before.find(traits->id.key, guess);
            if (truth) {
                accountedFor[*truth] = true;
                guess = *truth + 1;
            }
            if (!own || pair.rules.ignoresKind(traits->kind) ||
                (truth && pair.rules.ignoresKind(server->before.traits(*truth)->kind))) {
                continue;
            }
            if (truth) {
                compare(aligner, traits, moment.position(row), *server, *truth);
            } else {
                roll_.onlyShown.push_back(traits);
            }
        }
    }
    for (std::size_t row = 0; row < accountedFor.size(); ++row) {
        const TraitsPointer& traits = server->before.traits(row);
        if (!accountedFor[row] && isRelevant(traits->id.key) &&
            !pair.rules.ignoresKind(traits->kind)) {
            roll_.notShown.push_back(traits);
        }
    }
    return &roll_;
}

void Census::compare(const Aligner& aligner, const TraitsPointer& shown, const Vec3& position,
                     const Moment& server, std::size_t row) {
    const auto [found, isNew] = records_.try_emplace(shown->id.key);
    Record& record = found->second;
    compared_ += isNew ? 1 : 0;
    if (const TraitsPointer& truth = server.before.traits(row);
        record.shown != shown || record.truth != truth) {
        record.shown = shown;
        record.truth = truth;
        record.propsDiffer = shown->props != truth->props;
        record.shapesDiffer = shown->shapes != truth->shapes;
        record.size = bodySize(*truth) > 0 ? bodySize(*truth) : bodySize(*shown);
    }
    const Vec3 truth = server.position(row);
    if (roll_.t - record.seen < 1.5 * step && truth != record.position) {
        // A teleport is no speed, so no one step can raise it by much.
        const double speed = distance(truth, record.position) / step;
        const double known = record.speed > 0 ? record.speed : speed;
        record.speed = std::lerp(known, std::min(speed, 5 * known), 0.25);
    }
    record.position = truth;
    record.apart =
        distance(aligner.transform() ? aligner.transform()->undo(position) : position, truth);
    const double tolerance = toleranceOf(record.speed, record.size, aligner);
    const double error = record.apart / (tolerance > 0 ? tolerance : length(truth) / 100 + 1e-9);
    if (!isRelevant(shown->id.key)) {
        // It is no longer kept up to date, so only a client that forgot to remove it is wrong.
        if (error > 3) {
            roll_.onlyShown.push_back(shown);
        }
        return;
    }
    record.seen = roll_.t;
    record.suspicion = std::max(error, record.suspicion * 0.9);
    record.wrongRolls = error > 1 ? record.wrongRolls + 1 : 0;
    if (error < 0.5) {
        record.rightSince = std::min(record.rightSince, roll_.t);
    }
    roll_.shared.push_back(&record);
}

} // namespace seedscope
