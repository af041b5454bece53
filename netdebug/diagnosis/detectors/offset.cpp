#include "netdebug/diagnosis/detectors/motion.h"

// The two causes of an error that stays: it was always there, or it came with one change.
namespace seedscope::detect {
namespace {

bool staysAt(const Story& story, std::span<const Story::Sample> samples, const Vec3& error) {
    const double leeway = std::max(length(error) / 4, story.tolerance);
    const auto near = std::ranges::count_if(
        samples, [&](const Story::Sample& each) { return distance(each.error(), error) < leeway; });
    return near * 4 >= std::ssize(samples) * 3;
}

bool liesAlongOneLine(const Story& story, const Interval& when, const Vec3& error) {
    const Vec3 velocity = story.trueVelocity(when);
    const Vec3 start = story.at(when.from).truth;
    const auto onSchedule = [&](const Story::Sample& each) {
        return distance(each.truth, start + velocity * (each.t - when.from)) < story.tolerance;
    };
    const Vec3 across = error - direction(velocity) * dot(error, direction(velocity));
    return length(across) < story.tolerance && std::ranges::all_of(story.during(when), onSchedule);
}

/// Timing shifts an entity along its way, so an error that outlasts its turns can be far smaller.
double leastStandingError(const Story& story, const Interval& when, const Vec3& error) {
    const bool outlastsTurns = when.seconds() > 4 && !liesAlongOneLine(story, when, error);
    const double least = toleranceOf(story.speed / 2, story.dossier.size, story.aligner);
    return 1.3 * (outlastsTurns && story.aligner.fitted() ? least : story.tolerance);
}

} // namespace

Vec3 usualError(std::span<const Story::Sample> samples) {
    Vec3 error;
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        error.*axis =
            medianOf(samples, [&](const Story::Sample& each) { return each.error().*axis; });
    }
    return error;
}

std::optional<Verdict> offset(const Story& story) {
    const Interval whole{story.samples.front().t, story.samples.back().t};
    const Vec3 error = usualError(story.samples);
    const bool fromTheStart = !story.dossier.wasRight &&
                              staysAt(story, story.during({whole.from, whole.from + 0.7}), error) &&
                              length(story.samples.front().error()) > length(error) / 2;
    if (!fromTheStart || whole.seconds() < 0.8 ||
        length(error) < leastStandingError(story, whole, error) ||
        !staysAt(story, story.samples, error)) {
        return std::nullopt;
    }
    Verdict verdict =
        story.verdict(Cause::Offset, whole, length(error), std::min(whole.from + 0.5, whole.to));
    verdict.weight = whole.seconds();
    verdict.lead = "shows";
    verdict.tail = fmt::format(" off by {}, from the first frame on", roughly(length(error)));
    if (liesAlongOneLine(story, whole, error)) {
        verdict.cause = Cause::Unexplained;
        verdict.tail =
            fmt::format(" off by {} along its path, which is too straight to tell lag from offset",
                        roughly(length(error)));
    }
    return verdict;
}

std::optional<Verdict> lostUpdate(const Story& story, const Episode& episode) {
    if (episode.inherited && !story.dossier.wasRight) {
        return std::nullopt;
    }
    // Along the way that the entity goes, a small error passes for timing, so episodes come and go.
    Interval when{episode.when.from, story.samples.back().t};
    Vec3 error = usualError(story.during({when.from + 0.3, when.to}));
    bool stays = when.seconds() > 2.5 && length(error) > leastStandingError(story, when, error) &&
                 distance(story.at(when.from + 0.4).error(), error) < length(error) / 2 &&
                 staysAt(story, story.during(when), error) && !liesAlongOneLine(story, when, error);
    if (!stays) {
        if (episode.wrong < (episode.open ? 1 : 1.5) || episode.peak.excess < 2 * story.tolerance) {
            return std::nullopt;
        }
        when = episode.when;
        const auto later = story.during({when.from + episode.wrong / 3, when.to});
        error = usualError(later);
        stays = staysAt(story, later, error);
    }
    const Vec3 before = story.trueVelocity({when.from - 0.3, when.from - 0.1});
    const Interval after{when.from + 0.08, when.from + 0.3};
    const bool wentOnAsBefore = distance(story.shownVelocity(after), before) <
                                distance(story.trueVelocity(after), before) / 2;
    const bool stoodStill =
        length(story.shownVelocity({when.from + 0.3, when.to})) * when.seconds() < story.tolerance;
    if (!stays && !wentOnAsBefore && !stoodStill) {
        return std::nullopt;
    }
    const double apart = length(stays ? error : episode.peak.error());
    Verdict verdict =
        story.verdict(Cause::LostUpdate, when, apart, std::min(episode.peak.t, when.from + 1));
    verdict.lead = "missed a change of";
    verdict.tail = fmt::format(", and is off by {}{}", stays ? "" : "up to ", roughly(apart));
    return verdict;
}

std::optional<Verdict> unexplained(const Story& story, const Episode& episode) {
    if (episode.wrong < 1.5 || episode.peak.excess < 4 * story.tolerance) {
        return std::nullopt;
    }
    const double largest = length(episode.peak.error());
    Verdict verdict = story.verdict(Cause::Unexplained, episode.when, largest, episode.peak.t);
    verdict.lead = "shows";
    verdict.tail =
        fmt::format(" off by up to {}, in a way that fits no known cause", roughly(largest));
    return verdict;
}

} // namespace seedscope::detect
