#include "netdebug/diagnosis/detectors/motion.h"

// A push is a sudden change of the server's velocity that then dies away. If the error grows along
// it, the two sides differ in how far it carries.
namespace seedscope::detect {
namespace {

constexpr double step = 0.05;
constexpr double longestPush = 3;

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
    if (strongest < story.speed * 0.6 || strongest < length(kickAt(start)) * 0.75) {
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

Verdict pushVerdict(const Story& story, const Interval& when, double ratio, double plainest,
                    std::string_view force) {
    Verdict verdict = story.verdict(Cause::ImpulseMismatch, when, ratio, plainest);
    verdict.lead = fmt::format("lets {} carry", force);
    verdict.tail = fmt::format(" {} than the server does, by {:.0f}%",
                               ratio > 1 ? "further" : "less far", std::abs(ratio - 1) * 100);
    // The first is measured best, since the entity was still in its place.
    verdict.weight = -when.from;
    story.chartSpeeds(verdict);
    return verdict;
}

std::optional<Verdict> impulse(const Story& story, const Episode& episode) {
    const bool plain =
        episode.wrong > 0.4 || (episode.wrong > 0.2 && episode.peak.excess > 4 * story.tolerance);
    if (episode.inherited || !plain || episode.peak.excess < 1.5 * story.tolerance) {
        return std::nullopt;
    }
    const double onset = episode.when.from;
    const Vec3 axis = direction(story.at(onset + 0.3).error() - story.at(onset).error());
    const std::optional<Push> push = pushBefore(story, onset, axis);
    if (!push || length(push->travel) < 2 * story.tolerance || onset < push->when.from - 0.15) {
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
    const bool keepsGrowing =
        gainOf(story.at(push->when.to + 1.3)) / gainOf(story.at(push->when.to + 0.7)) > 1.3 &&
        gainOf(story.at(push->when.to + 1.3)) / gainOf(furthest) > 1;
    const double from = push->when.from;
    const Vec3 clientKick = story.shownVelocity({from + 0.05, from + 0.3}) -
                            story.shownVelocity({from - 0.25, from - 0.05});
    const Vec3 serverKick = story.trueVelocity({from + 0.05, from + 0.3}) -
                            story.trueVelocity({from - 0.25, from - 0.05});
    const bool clientPushed =
        dot(clientKick, push->travel) > 0.1 * std::abs(dot(serverKick, push->travel));
    // A client that does not move at all has missed the push, and one that leaps something else.
    const bool sudden =
        std::ranges::any_of(story.during({onset - 0.1, onset + 0.2}), [&](auto& each) {
            return (gainOf(story.at(each.t + 0.07)) - gainOf(each)) / gainOf(furthest) > 0.8;
        });
    if (std::abs(ratio - 1) < (push->violent && !story.predicted() ? 0.1 : 0.2) || ratio < 0.12 ||
        sudden || keepsGrowing || !clientPushed) {
        return std::nullopt;
    }
    return pushVerdict(story, episode.when, ratio, furthest.t, "a push");
}

// Both sides let go at once and slow to a halt, but one takes longer over it.
std::optional<Verdict> coasting(const Story& story, const Episode& episode) {
    if (episode.inherited || episode.wrong < 0.35 || episode.peak.excess < 1.5 * story.tolerance) {
        return std::nullopt;
    }
    const double onset = episode.when.from;
    const Vec3 heading = direction(story.trueVelocity({onset - 0.3, onset - 0.1}));
    const auto along = [&](auto velocity, double t) {
        return dot((story.*velocity)({t - step, t + step}), heading);
    };
    double start = onset;
    while (start > onset - 0.6 && along(&Story::trueVelocity, start - 2 * step) >
                                      1.03 * along(&Story::trueVelocity, start)) {
        start -= step;
    }
    const double cruise = along(&Story::trueVelocity, start - step);
    const auto haltOf = [&](auto velocity) {
        double t = start;
        for (double slowest = never; t < start + longestPush; t += step) {
            slowest = std::min(slowest, along(velocity, t));
            if (slowest < cruise / 12 || along(velocity, t) > slowest + cruise / 3) {
                return slowest < cruise / 12 && along(velocity, t) > -cruise / 4 ? t : never;
            }
        }
        return never;
    };
    const double serverHalt = haltOf(&Story::trueVelocity);
    const double clientHalt = haltOf(&Story::shownVelocity);
    const double halt = std::max(serverHalt, clientHalt);
    // Half way, what glides has lost some speed but not all. What runs on or hits a wall has not.
    const auto glides = [&](auto velocity, double end) {
        return end - start > 0.2 &&
               Interval{0.1, 0.8}.holds(along(velocity, std::lerp(start, end, 0.5)) / cruise);
    };
    if (cruise < story.speed / 3 || halt == never || !glides(&Story::trueVelocity, serverHalt) ||
        !glides(&Story::shownVelocity, clientHalt)) {
        return std::nullopt;
    }
    const double travel = dot(story.at(serverHalt).truth - story.at(start).truth, heading);
    const Vec3 gain = story.at(halt).error() - story.at(start).error();
    if (std::abs(cosine(gain, heading)) < 0.9 ||
        length(gain) < std::max(travel / 6, 1.5 * story.tolerance)) {
        return std::nullopt;
    }
    return pushVerdict(story, episode.when, 1 + dot(gain, heading) / travel, halt, "inertia");
}

} // namespace seedscope::detect
