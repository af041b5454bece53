#include "netdebug/diagnosis/detectors/motion.h"

namespace seedscope::detect {
namespace {

constexpr std::array wholeStories = {correctedSpeed, wrongSpeed, accumulatedSpeed, overrun, offset};
constexpr std::array episodes = {impulse, coasting, ownPace, collision, lostUpdate, unexplained};

/// Some kinds are sent less often than others, or are run ahead.
constexpr double longestOwnLag = 0.35;

template <class Detectors>
std::optional<Verdict> firstOf(const Detectors& detectors, const Story& story,
                               const Episode& episode) {
    for (const auto detector : detectors) {
        if (auto verdict = detector(story, episode)) {
            return verdict;
        }
    }
    return std::nullopt;
}

/// Pushes that come one after another look like a wrong speed, and a long glide like running on.
bool isAllPushes(const Story& story, const Interval& when) {
    int balance = 0;
    for (const Episode& episode : story.episodes) {
        if (episode.when.meets(when) && episode.peak.excess > 1.5 * story.tolerance) {
            // One push may be a chance likeness, where one glide hardly is.
            const int asPush = impulse(story, episode) ? 1 : -1;
            balance += coasting(story, episode) ? 2 : asPush;
        }
    }
    return balance > 1;
}

double wrongSeconds(const Story& story) {
    double seconds = 0;
    for (const Episode& episode : story.episodes) {
        seconds += episode.wrong;
    }
    return seconds;
}

/// How much later or earlier than the rest of its mode an entity is shown, if that is all.
std::optional<double> ownShiftOf(const Story& story, std::span<const Interval> blind) {
    if (wrongSeconds(story) < 0.5) {
        return std::nullopt;
    }
    Path shown;
    for (const Story::Sample& sample : story.samples) {
        shown.steps.push_back({sample.t, sample.shown, sample.joined});
    }
    const auto fit = fitShift({&story.dossier.server, 1}, {&shown, 1}, {-3, 1, 0});
    // On one straight line, the same fit would swallow an offset.
    if (!fit || (fit->straight && shown.steps.back().t - shown.steps.front().t > 3)) {
        return std::nullopt;
    }
    const Story shifted(story.dossier, story.pair, story.aligner, blind, fit->shift);
    return wrongSeconds(shifted) < wrongSeconds(story) / 4 ? std::optional(fit->shift)
                                                           : std::nullopt;
}

/// When inputs are held up on their way, the server's player waits, and then hurries to where the
/// client had it all along.
std::vector<Interval> delayedInputs(const Story& story) {
    std::vector<Interval> delays;
    if (!story.predicted() || story.episodes.empty()) {
        return delays;
    }
    const double speed = story.dossier.client.usualSpeed();
    double lastRight = story.samples.front().t;
    for (const Story::Sample& sample : story.samples) {
        if (sample.excess < story.tolerance) {
            lastRight = sample.t;
            continue;
        }
        const Interval next{sample.t, sample.t + 0.15};
        const Vec3 shown = story.shownVelocity(next);
        const double hurry = dot(story.trueVelocity(next) - shown, direction(sample.error()));
        const bool closes = length(story.at(next.to).error()) < length(sample.error()) / 2;
        const bool clientGoesOn = length(shown) < 1.2 * speed && dot(shown, sample.error()) >= 0;
        if (closes && clientGoesOn && hurry > speed / 2) {
            delays.push_back({lastRight - 0.2, next.to + 0.1});
        }
    }
    return delays;
}

Verdict lateEntity(const Story& story, double later) {
    const Interval when{story.samples.front().t, story.samples.back().t};
    const auto lag = story.aligner.alignmentAt(when.to).lag(story.dossier.traits->mode);
    Verdict verdict = story.verdict(Cause::ExcessLag, when, lag.value_or(0) + later,
                                    story.episodes.front().peak.t);
    verdict.lead = "shows";
    verdict.tail = fmt::format(" later than its other entities, by {} s", roughly(later));
    verdict.weight = 0;
    return verdict;
}

/// The entity as the client would have had it, had each burst of corrections come only at its end.
Dossier uncorrected(const Story& story) {
    constexpr double calm = 0.8;
    Dossier dossier = story.dossier;
    auto next = dossier.corrections.begin();
    double lastLarge = -never;
    Vec3 sum;
    for (Path::Step& step : dossier.client.steps) {
        for (; next != dossier.corrections.end() && next->t <= step.t; ++next) {
            sum = sum + next->excess;
            lastLarge = length(next->excess) > story.tolerance / 10 ? next->t : lastLarge;
        }
        if (step.t > lastLarge + calm) {
            step.walked = step.walked && length(sum) < story.tolerance;
            sum = {};
        }
        step.position = step.position + sum;
    }
    return dossier;
}

/// Whatever a client cannot foresee is corrected in a healthy game too. Stops, pushes and walls
/// that it knows differently are what is left.
Verdicts explainCorrections(const Story& shown, std::span<const Interval> blind) {
    const Dossier dossier = uncorrected(shown);
    const Story story(dossier, shown.pair, shown.aligner, blind);
    Verdicts verdicts;
    if (auto verdict = overrun(story); verdict && !isAllPushes(story, verdict->when)) {
        verdicts.push_back(std::move(*verdict));
    } else {
        for (const Episode& episode : story.episodes) {
            // One correction is one surprise. A fault needs correcting for as long as it acts.
            const double start = story.at(episode.when.from).clientTime;
            const Interval onClient{start, start + 1};
            const auto count = std::ranges::count_if(dossier.corrections, [&](const auto& each) {
                return onClient.holds(each.t) && length(each.excess) > story.tolerance / 10;
            });
            verdict = firstOf(std::array{impulse, coasting, collision}, story, episode);
            const bool wall = verdict && verdict->cause == Cause::CollisionMismatch;
            // Many small corrections add up too, but never take the entity out of its place.
            const bool showed =
                std::ranges::any_of(shown.during({episode.when.from, episode.when.from + 1}),
                                    [&](const Story::Sample& each) {
                                        return length(each.error()) > shown.tolerance * 0.7;
                                    });
            if (verdict && showed && count > (wall ? 2 : 1) &&
                (!wall || episode.peak.excess > 4 * story.tolerance)) {
                verdicts.push_back(std::move(*verdict));
            }
        }
    }
    for (Verdict& verdict : verdicts) {
        verdict.tail += ", but for corrections";
    }
    return verdicts;
}

void dropChancePushes(const Story& story, Verdicts& verdicts) {
    // A late snapshot that meets a push looks the same, but only briefly and only once.
    const auto isPush = [](const Verdict& each) { return each.cause == Cause::ImpulseMismatch; };
    const auto pushes = std::ranges::count_if(verdicts, isPush);
    // So does a client that hears of every change late.
    const bool oftenOff = std::ssize(story.episodes) > 3 * pushes + 1;
    if ((pushes == 1 || oftenOff) && !story.predicted()) {
        std::erase_if(verdicts, [&](const Verdict& each) {
            const bool gross = story.at(each.evidence.t).excess > 5 * story.tolerance &&
                               each.when.seconds() > 0.35 &&
                               std::abs(each.value.value_or(1) - 1) > 0.3;
            return isPush(each) &&
                   (oftenOff ? each.when.seconds() < 0.9 : each.when.seconds() < 0.65 && !gross);
        });
    }
}

Verdicts explain(const Story& story, const std::optional<Docket::Key>& lingering) {
    Verdicts verdicts;
    const auto accountedFor = [&](const Interval& when) {
        return std::ranges::any_of(verdicts, [&](const Verdict& verdict) {
            return when.meets({verdict.when.from - 0.5, verdict.when.to + 0.5});
        });
    };
    for (const auto detector : wholeStories) {
        if (auto verdict = detector(story);
            verdict && !accountedFor(verdict->when) && !isAllPushes(story, verdict->when)) {
            verdicts.push_back(std::move(*verdict));
        }
    }
    // A fault that keeps coming back is the likeliest cause of all else that its entity does.
    if (!verdicts.empty()) {
        for (const Episode& episode : story.episodes) {
            if (accountedFor(episode.when)) {
                verdicts.back().when.to = std::max(verdicts.back().when.to, episode.when.to);
            }
        }
        return verdicts;
    }
    for (const Episode& episode : story.episodes) {
        if (!verdicts.empty() && verdicts.back().when.to >= episode.when.to) {
            continue;
        }
        if (lingering && episode.inherited) {
            // It only makes the known fault last longer, so it never speaks for it.
            verdicts.push_back({.cause = lingering->first,
                                .when = episode.when,
                                .weight = -never,
                                .variant = lingering->second,
                                .entity = story.dossier.traits});
            continue;
        }
        if (auto verdict = firstOf(episodes, story, episode)) {
            verdicts.push_back(std::move(*verdict));
        }
    }
    dropChancePushes(story, verdicts);
    return verdicts;
}

Verdicts explainAll(const Story& story, std::span<const Interval> blind,
                    const std::optional<Docket::Key>& lingering) {
    if (story.samples.size() < 2) {
        return {};
    }
    const std::optional<double> own = ownShiftOf(story, blind);
    if (!own) {
        Verdicts verdicts = explain(story, lingering);
        const bool named = std::ranges::any_of(
            verdicts, [](const Verdict& each) { return each.cause != Cause::Unexplained; });
        if (!named && !story.dossier.corrections.empty()) {
            std::ranges::move(explainCorrections(story, blind), std::back_inserter(verdicts));
        }
        return verdicts;
    }
    Verdicts verdicts =
        explain(Story(story.dossier, story.pair, story.aligner, blind, *own), lingering);
    if (-*own > longestOwnLag && wrongSeconds(story) > 2) {
        verdicts.push_back(lateEntity(story, -*own));
    }
    return verdicts;
}

} // namespace

Verdicts motion(const Dossier& dossier, const Pairing& pair, const Aligner& aligner,
                std::span<const Interval> blind, const std::optional<Docket::Key>& lingering) {
    const Story story(dossier, pair, aligner, blind);

    if (std::vector<Interval> delays = delayedInputs(story); !delays.empty()) {
        delays.insert(delays.end(), blind.begin(), blind.end());
        return explainAll(Story(dossier, pair, aligner, delays), delays, lingering);
    }
    return explainAll(story, blind, lingering);
}

} // namespace seedscope::detect
