#include "netdebug/diagnosis/detectors/rewind.h"

#include "netdebug/diagnosis/comparison.h"

namespace seedscope::detect {
namespace {

constexpr double longestWait = 5;
constexpr double leastError = 0.035;

struct Seen {
    Vec3 position;
    TraitsPointer traits;
};

std::optional<Seen> find(const FrameStore& frames, double t, const protocol::Id& id) {
    const std::optional<Moment> moment = frames.at(t);
    const auto row = moment ? moment->before.find(id.key) : std::nullopt;
    return row ? std::optional(Seen{moment->position(*row), moment->before.traits(*row)})
               : std::nullopt;
}

struct Rewind {
    double t = 0;
    double error = 0; ///< How much later the server looked than the attacker.
    TraitsPointer target;
};

} // namespace

void Hits::claim(const Pairing& pair, const Aligner& aligner, double t, const protocol::Hit& hit,
                 std::vector<HitReview>& reviews) {
    HitReview review{hit.id, hit.by, hit.target, t + aligner.clock().seconds};
    const std::optional<Seen> target = find(pair.client.frames(), t, hit.target);
    if (target) {
        review.sawTime = t + aligner.shift(target->traits->mode, t);
        review.sawTarget = target->position;
        review.shownShapes = target->traits->shapes;
    }
    if (const auto attacker = find(pair.client.frames(), t, hit.by)) {
        review.sawAttacker = attacker->position;
    }
    reviews.push_back(std::move(review));
    claims_.push_back({t, target ? target->traits : nullptr});
}

void Hits::judge(const Pairing& pair, const Aligner& aligner, double t, const protocol::Hit& hit,
                 std::vector<HitReview>& reviews) {
    for (std::size_t end = reviews.size(); end > 0 && reviews[end - 1].t > t - longestWait; --end) {
        HitReview& review = reviews[end - 1];
        if (review.id != hit.id || review.by != hit.by || review.judgedAt) {
            continue;
        }
        review.judgedAt = t;
        review.accepted = hit.accepted;
        review.rewoundTo = hit.rewoundTo;
        if (const Claim& claim = claims_[end - 1]; claim.target) {
            review.sawTime = claim.t + aligner.shift(claim.target->mode, claim.t);
        }
        if (const auto target = find(pair.server.frames(), hit.rewoundTo.value_or(t), hit.target)) {
            review.judgedTarget = target->position;
            review.judgedShapes = target->traits->shapes;
        }
        return;
    }
}

std::optional<Verdict> Hits::rewindError(const Pairing& pair, const Aligner& aligner,
                                         std::span<const HitReview> reviews) const {
    std::vector<Rewind> rewinds;
    for (std::size_t i = 0; i < reviews.size(); ++i) {
        const Claim& claim = claims_[i];
        if (reviews[i].rewoundTo && claim.target && !aligner.track(claim.target->mode).empty() &&
            !pair.rules.ignoresKind(claim.target->kind)) {
            const double saw = claim.t + aligner.shift(claim.target->mode, claim.t);
            rewinds.push_back({reviews[i].t, *reviews[i].rewoundTo - saw, claim.target});
        }
    }
    // A server may rewind to the nearest tick.
    const double least = std::max(leastError, 0.75 * pair.server.frameInterval(never));
    for (const double sign : {1, -1}) {
        const auto stretch = bestStretch(
            rewinds, [&](const Rewind& each) { return sign * each.error > least ? 1 : -1.5; });
        const double error = std::abs(medianOf(stretch.items, &Rewind::error));
        const bool all = stretch.items.size() == rewinds.size() && error > 2 * least;
        if (stretch.score < (all ? 1
                                 : std::min(4.0, std::max(error > 2 * least ? 2.0 : 3.0,
                                                          double(rewinds.size()) * 0.4)))) {
            continue;
        }
        Evidence::Series errors{pair.client.peer.label};
        for (const Rewind& rewind : rewinds) {
            errors.times.push_back(rewind.t);
            errors.values.push_back(1000 * rewind.error);
        }
        const Rewind& middle = stretch.items[stretch.items.size() / 2];
        return Verdict{
            .cause = Cause::RewindError,
            .when = {stretch.items.front().t, stretch.items.back().t},
            .value = error,
            .lead = fmt::format(
                "has {} of its {} hits judged at a moment {} ms {} than the one that it saw",
                stretch.items.size(), rewinds.size(), roughly(1000 * error),
                sign > 0 ? "later" : "earlier"),
            .evidence = {middle.t,
                         middle.target->id,
                         "Rewound later than seen, in ms",
                         {thinned(std::move(errors))}}};
    }
    return std::nullopt;
}

} // namespace seedscope::detect
