#include "netdebug/diagnosis/detectors/motion.h"

// A push is a sudden change of the server's velocity that then dies away. If the error grows along
// it, the two sides differ in how far it carries.
namespace seedscope::detect {
namespace {

constexpr double step = 0.05;
constexpr double longestPush = 2;

struct Push {
    Interval when;
    Vec3 travel;          ///< Beyond what walking covers.
    bool violent = false; ///< Too fast to be a way of walking.
};

/// The push along `axis`, either way, that began shortly before `t`.
std::optional<Push> pushBefore(const Story& story, double t, const Vec3& axis) {
    const auto velocityAt = [&](double from) { return story.trueVelocity({from, from + step}); };
    const auto kickAt = [&](double from) {
        return velocityAt(from + step) - velocityAt(from - 2 * step);
    };
    double start = t;
    double strongest = 0;
    for (int i = -14; i <= 2; ++i) {
        const double from = t + i * step;
        const double kick = std::abs(dot(kickAt(from), axis));
        if (kick > strongest &&
            length(velocityAt(from + step)) > length(velocityAt(from - 2 * step)) * 0.8) {
            strongest = kick;
            start = from;
        }
    }
    const Vec3 along = dot(kickAt(start), axis) > 0 ? axis : axis * -1;
    const auto speedAt = [&](double from) { return dot(velocityAt(from), along); };
    const double before = speedAt(start - 2 * step);
    const double top = std::max(speedAt(start), speedAt(start + step));
    if (strongest < story.speed * 0.6 || strongest < length(kickAt(start)) * 0.6) {
        return std::nullopt;
    }
    // It is over once the speed has fallen, and then holds.
    double end = start + 2 * step;
    while (end < start + longestPush && (speedAt(end) > top - strongest / 2 ||
                                         speedAt(end) - speedAt(end + 2 * step) > strongest / 40)) {
        end += step;
    }
    const double after = speedAt(end);
    const auto fallsBy = [&](double from, double to) {
        return speedAt(std::lerp(start + step, end, from)) -
               speedAt(std::lerp(start + step, end, to));
    };
    const bool fades = std::min(fallsBy(0, 0.3), fallsBy(0.3, 0.65)) > strongest / 12;
    const bool violent = length(velocityAt(start + step)) > 1.5 * story.speed;
    const bool lasts = speedAt(start + 3 * step) - after > strongest / 8;
    if (end >= start + longestPush || !lasts || !(fades || violent)) {
        return std::nullopt;
    }
    // A push either adds to walking or takes its place, which shows in how it ends.
    const double floor = speedAt(end - step) < after - strongest / 20 ? 0 : after;
    const double walking = std::abs(floor - before) < strongest / 5 ? before : floor;
    const Interval when{start - step, end};
    return Push{when, along * ((dot(story.trueVelocity(when), along) - walking) * when.seconds()),
                violent};
}

} // namespace

std::optional<Verdict> impulse(const Story& story, const Episode& episode) {
    if (episode.inherited || episode.wrong < 0.4 || episode.peak.excess < 1.5 * story.tolerance) {
        return std::nullopt;
    }
    const double onset = episode.when.from;
    const Vec3 axis = direction(story.at(onset + 0.3).error() - story.at(onset).error());
    const std::optional<Push> push = pushBefore(story, onset, axis);
    if (!push || length(push->travel) < 2 * story.tolerance) {
        return std::nullopt;
    }
    const Vec3 start = story.at(push->when.from).error();
    const auto gainOf = [&](const Story::Sample& sample) {
        return dot(sample.error() - start, push->travel) / dot(push->travel, push->travel);
    };
    // With less friction, the client's slides on after the server's has stopped.
    const auto after = story.during({push->when.to - 0.2, push->when.to + 1});
    if (after.empty()) {
        return std::nullopt;
    }
    const Story::Sample furthest = std::ranges::max(
        after, {}, [&](const Story::Sample& each) { return std::abs(gainOf(each)); });
    const double lasting =
        medianOf(story.during({push->when.to + 0.2, push->when.to + 0.8}), gainOf);
    const double ratio = 1 + (lasting / gainOf(furthest) > 0.6 ? lasting : gainOf(furthest));
    // A client that does not move at all has missed the push, and one that leaps something else.
    const bool sudden =
        std::ranges::any_of(story.during({onset - 0.1, onset + 0.2}), [&](auto& each) {
            return (gainOf(story.at(each.t + 0.07)) - gainOf(each)) / gainOf(furthest) > 0.8;
        });
    if (std::abs(ratio - 1) < (push->violent ? 0.1 : 0.25) || ratio < 0.12 || sudden) {
        return std::nullopt;
    }
    Verdict verdict = story.verdict(Cause::ImpulseMismatch, episode.when, ratio, furthest.t);
    verdict.lead = "lets a push carry";
    verdict.tail = fmt::format(" {} than the server does", ratioText(ratio, "further", "less far"));
    verdict.weight = -onset;
    story.chartSpeeds(verdict);
    return verdict;
}

} // namespace seedscope::detect
