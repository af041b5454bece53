#include "netdebug/diagnosis/detectors/motion.h"

// The server's entity stands, and the client's goes on: it runs away, or is pulled back again and
// again. That is a stale velocity, unless something stands in the way on the server.
namespace seedscope::detect {
namespace {

/// A healthy client may run on until the news of the stop arrives.
constexpr double settling = 0.25;
constexpr double glance = 0.15;
constexpr double leastRestless = 0.44;

struct Overrun {
    Interval when;
    double restless = 0; ///< Seconds in which it moved away.
    Story::Sample furthest;
    bool pulledBack = false;
    Vec3 heading; ///< In which it arrived.
};

std::vector<Interval> restsOf(const Story& story) {
    std::vector<Interval> rests;
    const Story::Sample* start = story.samples.data();
    const Story::Sample* last = start;
    const auto close = [&] {
        if (last->t - start->t > settling + glance) {
            rests.push_back({start->t, last->t});
        }
    };
    for (const Story::Sample& sample : story.samples) {
        if (distance(sample.truth, start->truth) > story.tolerance / 5) {
            close();
            start = &sample;
        }
        last = &sample;
    }
    close();
    return rests;
}

Overrun watch(const Story& story, const Interval& rest) {
    Overrun overrun{.when = rest,
                    .furthest = story.at(rest.from),
                    .heading = story.trueVelocity({rest.from - 0.25, rest.from})};
    const double least = std::max(story.speed * glance / 25, 1.5 * story.aligner.clientGrain());
    for (const Story::Sample& sample : story.during({rest.from, rest.to + 0.1})) {
        if (length(sample.error()) > length(overrun.furthest.error())) {
            overrun.furthest = sample;
        }
    }
    double lastAway = 0;
    // The last moments belong to the next start, which a client may show a little early.
    for (int i = 0; rest.from + settling + (i + 1) * glance < rest.to - 0.05; ++i) {
        const double from = rest.from + settling + i * glance;
        double away = 0;
        double back = 0;
        for (const Story::Sample& sample : story.during({from, from + glance})) {
            const double error = length(sample.error());
            const double change = sample.joined ? error - length((&sample - 1)->error()) : 0;
            (change > 0 ? away : back) += std::abs(change);
        }
        // What slows down by itself is gliding out, and has no stale velocity.
        overrun.pulledBack = overrun.pulledBack || (back > least && overrun.restless > 0);
        const bool glides = !overrun.pulledBack && away < 0.8 * std::exchange(lastAway, away);
        overrun.restless += away > least && !glides ? glance : 0;
    }
    return overrun;
}

/// A stale velocity goes straight. What turns on its way out is still being steered.
bool isSteered(const Story& story, const Overrun& overrun) {
    const auto keepsTurned = [&](const Story::Sample& sample) {
        const Vec3 first = story.shownVelocity({sample.t - 0.4, sample.t - 0.2});
        const Vec3 second = story.shownVelocity({sample.t - 0.2, sample.t});
        return distance(first, second) < story.speed / 5 && length(second) > story.speed / 2 &&
               std::abs(cosine(second, overrun.heading)) < 0.85 &&
               cosine(second, sample.error()) > -0.8;
    };
    return length(overrun.heading) > story.speed / 3 &&
           std::ranges::any_of(story.during({overrun.when.from + 0.5, overrun.when.to - 0.1}),
                               keepsTurned);
}

/// Stops at which the client's entity stays restless for longer than the news can take.
std::vector<Overrun> longOverruns(const Story& story) {
    std::vector<Overrun> overruns;
    double restless = 0;
    for (const Interval& rest : restsOf(story)) {
        const Overrun each = watch(story, rest);
        // If the server's entity slows down first, the error begins with that.
        const double lastRight =
            story.at(rest.from - 0.1).excess < 3 * story.tolerance ? rest.from : rest.from - 1.2;
        const bool cameRight =
            lastRight == rest.from || (story.at(lastRight).excess < story.tolerance &&
                                       cosine(story.at(rest.from).error(), each.heading) > 0.8);
        const bool persists = each.restless > std::min(rest.seconds() - settling, 1.2) / 2;
        // Curves between snapshots swing a little at a stop, but only once.
        const bool visible = length(each.furthest.error()) > story.tolerance * 1.2 ||
                             (each.pulledBack && each.restless > 0.55);
        if (persists && visible && (cameRight || !overruns.empty())) {
            overruns.push_back(each);
            restless += each.restless;
        }
    }
    return restless < leastRestless ? std::vector<Overrun>{} : overruns;
}

/// A client that hears late is off at every change of course. One that is off only at stops, and
/// again and again, is not told of them.
std::vector<Overrun> repeatedOverruns(const Story& story) {
    std::vector<Overrun> overruns;
    std::size_t others = 0;
    double wrong = 0;
    for (const Episode& episode : story.episodes) {
        if (episode.peak.excess < 2 * story.tolerance) {
            continue;
        }
        const double t = episode.when.from;
        const Vec3 heading = story.trueVelocity({t - 0.2, t - 0.05});
        const bool stops = length(story.trueVelocity({t + 0.05, t + 0.2})) < length(heading) / 10;
        const bool standsThroughout =
            length(story.trueVelocity({t - 0.03, episode.peak.t + 0.02})) < story.speed / 20;
        const bool strays = standsThroughout && episode.peak.t > t + 0.08;
        if (strays || (stops && cosine(story.at(t + 0.15).error(), heading) > 0.8)) {
            overruns.push_back({episode.when, 0, episode.peak, false, heading});
            wrong += episode.wrong;
        } else {
            ++others;
        }
    }
    return wrong > leastRestless && overruns.size() >= (others == 0 ? 2 : 3) &&
                   overruns.size() >= 3 * others
               ? overruns
               : std::vector<Overrun>{};
}

} // namespace

std::optional<Verdict> overrun(const Story& story) {
    std::vector<Overrun> overruns = longOverruns(story);
    overruns = overruns.empty() ? repeatedOverruns(story) : overruns;
    if (overruns.empty()) {
        return std::nullopt;
    }
    const auto blocked = std::ranges::count_if(overruns, [&](const Overrun& each) {
        return isBlocked(story, each.when.from, each.heading) || isSteered(story, each);
    });
    const Overrun worst = std::ranges::max(
        overruns, {}, [](const Overrun& each) { return length(each.furthest.error()); });
    const double largest = length(worst.furthest.error());
    const bool collides = blocked * 3 > std::ssize(overruns) * 2;
    Verdict verdict = story.verdict(collides ? Cause::CollisionMismatch : Cause::StaleVelocity,
                                    {overruns.front().when.from, overruns.back().when.to}, largest,
                                    worst.furthest.t);
    if (collides) {
        verdict.lead = "lets";
        verdict.tail =
            fmt::format(" pass what stops it on the server, by up to {}", roughly(largest));
    } else {
        verdict.lead = "keeps";
        verdict.tail = fmt::format(" {} after the server has stopped it, up to {} away",
                                   worst.pulledBack ? "vibrating" : "moving", roughly(largest));
    }
    return verdict;
}

} // namespace seedscope::detect
