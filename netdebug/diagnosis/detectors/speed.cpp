#include "netdebug/diagnosis/detectors/motion.h"

// Lag cannot change a speed, and snapping back takes only a frame or two. So speeds are compared
// over short strides, and a fault is a ratio that most strides of some stretch agree on.
namespace seedscope::detect {
namespace {

constexpr double leastDifference = 0.025;
constexpr double leastSupport = 1.2;

struct Stride {
    Interval when;

    double ratio = 0;        ///< By each side's own clock. 0 if they go different ways.
    double alignedRatio = 0; ///< Over the same stretch of the game: 1 if only the lag changes.
    bool slowing = false;
};

std::vector<Stride> stridesOf(const Story& story, double seconds) {
    std::vector<Stride> strides;
    const Story::Sample* from = story.samples.data();
    for (const Story::Sample& to : story.samples) {
        if (to.joined && to.t - from->t < seconds) {
            continue;
        }
        const Story::Sample& start = *std::exchange(from, &to);
        const Interval when{start.t, to.t};
        const Vec3 travel = to.truth - start.truth;
        if (!to.joined || length(travel) < story.speed * when.seconds() / 4) {
            continue;
        }
        // Smoothing blurs every change of course, and shrinks a tight circle.
        const Vec3 velocity = story.trueVelocity({when.from - 0.03, when.to + 0.03});
        const auto keepsCourse = [&](const Interval& other) {
            return distance(story.trueVelocity(other), velocity) < length(velocity) * 0.4;
        };
        if (!keepsCourse({when.from - 0.22, when.from - 0.08}) ||
            !keepsCourse({when.to, when.to + 0.12})) {
            continue;
        }
        const Vec3 shown = to.shown - start.shown;
        const double along = dot(shown, travel) / dot(travel, travel);
        // Sliding along a wall is slower too, but mostly it is sideways.
        const double sideways = distance(shown, travel * along) / length(travel);
        const double aligned = along > 0 && sideways < 0.12 + std::abs(along - 1) / 3 ? along : 0;
        strides.push_back({when, aligned * when.seconds() / (to.clientTime - start.clientTime),
                           aligned,
                           length(story.trueVelocity({when.to, when.to + 0.2})) <
                               0.9 * length(story.trueVelocity({when.from - 0.2, when.from}))});
    }
    return strides;
}

/// 1 for a stride that shows that ratio, and below 0 for one that speaks against it.
double voteOf(const Stride& stride, double ratio) {
    const double difference = std::abs(ratio - 1);

    const double leeway = std::min(difference / 2, ratio * 0.15);
    const bool notTheLag = (stride.alignedRatio - 1) / (ratio - 1) > 0.4;
    if (std::abs(stride.ratio - ratio) < leeway && notTheLag) {
        return 1;
    }
    return std::abs(stride.alignedRatio - 1) < difference / 2 ? -1 : -0.6;
}

struct Claim {
    Interval when;
    double ratio = 1;
    double support = 0;
    double plainest = 0;
    bool glides = false; ///< It only ever slows down: it is pushed, and does not walk.
};

/// Frames that beat against ticks, and rounding, also change a speed, but never add up to this
/// many seconds of travel.
double leastDrift(const Story& story) {
    // A client that does not interpolate moves an entity only as often as it hears of it.
    std::vector<double> waits;
    const Path::Step* last = story.dossier.client.steps.data();
    for (const Path::Step& step : story.dossier.client.steps) {
        if (step.position != last->position) {
            waits.push_back(step.t - std::exchange(last, &step)->t);
        }
    }
    return std::max({1.3 * quantile(std::move(waits), 0.75), 0.035,
                     1.5 * story.aligner.clientGrain() / story.speed});
}

Claim claimOf(const Story& story, const std::vector<Stride>& strides, double sign) {
    std::vector<double> ratios;
    for (const Stride& stride : strides) {
        if (stride.ratio > 0 && sign * (stride.ratio - 1) > leastDifference) {
            ratios.push_back(stride.ratio);
        }
    }
    if (ratios.empty()) {
        return {};
    }
    const double guess = median(ratios);
    const auto stretch = bestStretch(
        strides, [&](const Stride& each) { return voteOf(each, guess) * each.when.seconds(); });
    Claim claim;
    const double least = leastDrift(story);
    double drift = 0;
    double longestDrift = 0;
    double totalDrift = 0; // Beyond the least, in each run of strides.
    double allGained = 0;
    double runEnd = -never;
    ratios.clear();
    for (const Stride& stride : stretch.items) {
        const double gained = sign * (stride.alignedRatio - 1) * stride.when.seconds();
        const bool goesOn = std::exchange(runEnd, stride.when.to) == stride.when.from;
        // A run ends where the entity is put back, which shows as a loss or as a leap.
        const bool gains = stride.ratio > 0 && gained > 0 &&
                           std::abs(stride.ratio - guess) < 2 * std::abs(guess - 1);
        drift = gains ? (goesOn ? drift : 0) + gained : 0;
        totalDrift += std::clamp(drift - least, 0.0, std::max(gained, 0.0));
        allGained += gains ? gained : 0;
        if (drift > longestDrift) {
            longestDrift = drift;
            claim.plainest = stride.when.to;
        }
        if (stride.ratio > 0 && std::abs(stride.ratio - guess) < 2 * std::abs(guess - 1)) {
            ratios.push_back(stride.ratio);
        }
    }
    if (totalDrift < std::max(story.tolerance / story.speed, allGained / 8)) {
        return {};
    }
    claim.glides =
        std::ranges::count_if(stretch.items, &Stride::slowing) * 5 > std::ssize(stretch.items) * 4;
    claim.when = {stretch.items.front().when.from, stretch.items.back().when.to};
    const auto onClient = story.at(claim.when.to).clientTime - story.at(claim.when.from).clientTime;
    const double pace = claim.when.seconds() / onClient;
    // The lag's own drift is part of a ratio by the clocks, but a short stretch cannot measure it.
    claim.ratio = median(ratios) / (claim.when.seconds() > 6 ? pace : 1);
    claim.support = sign * (claim.ratio - 1) > leastDifference * (stretch.score > 4 ? 1 : 1.6)
                        ? stretch.score
                        : 0;
    return claim;
}

} // namespace

Verdict speedVerdict(const Story& story, const Interval& when, double ratio, double plainest) {
    Verdict verdict = story.verdict(Cause::SpeedMismatch, when, ratio, plainest);
    verdict.lead = story.predicted() ? "predicts" : "moves";
    verdict.tail =
        fmt::format(" {:.0f}% {} than the server {}", std::abs(ratio - 1) * 100,
                    ratio > 1 ? "faster" : "slower", story.predicted() ? "moves it" : "does");
    verdict.variant = ratio > 1 ? "faster" : "slower";
    verdict.weight = when.seconds();
    return verdict;
}

std::optional<Verdict> wrongSpeed(const Story& story) {
    Claim best;
    for (const double seconds : {0.045, 0.12, 0.3}) {
        const std::vector<Stride> strides = stridesOf(story, seconds);
        for (const double sign : {1, -1}) {
            const Claim claim = claimOf(story, strides, sign);
            best = claim.support > best.support ? claim : best;
        }
    }
    if (best.support < leastSupport) {
        return std::nullopt;
    }
    if (best.glides) {
        return pushVerdict(story, best.when, best.ratio, best.plainest, "a push");
    }
    Verdict verdict = speedVerdict(story, best.when, best.ratio, best.plainest);
    story.chartSpeeds(verdict);
    return verdict;
}

} // namespace seedscope::detect
