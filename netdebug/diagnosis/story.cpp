#include "netdebug/diagnosis/story.h"

namespace seedscope {
namespace {

constexpr double sampleStep = 0.012;
constexpr double leastSlack = 0.06;
constexpr double longestDip = 0.3;
/// Peers show a jump at slightly different moments, and some glide across it.
constexpr double aroundJump = 0.3;
constexpr double chartReach = 8;

double distanceToSegment(const Vec3& point, const Vec3& from, const Vec3& to) {
    const Vec3 along = to - from;
    const double share = along == Vec3{} ? 0 : dot(point - from, along) / dot(along, along);
    return distance(point, mix(from, to, std::clamp(share, 0.0, 1.0)));
}

std::vector<Interval> blindTimes(const Dossier& dossier, const Aligner& aligner,
                                 std::span<const Interval> others) {
    const Path& server = dossier.server;
    const std::vector<Path::Step>& shown = dossier.client.steps;
    std::vector<Interval> blind;
    // The lag of predicted entities often rests on this one alone, and
    // would leap with its every error.
    if (const LagTrack& track = aligner.track(dossier.traits->mode);
        !shown.empty() && dossier.traits->mode == protocol::Mode::Interpolated) {
        blind = track.leaps({shown.front().t, shown.back().t});
    }
    blind.insert(blind.end(), others.begin(), others.end());
    for (std::size_t i = 1; i < server.steps.size(); ++i) {
        if (!server.steps[i].walked) {
            blind.push_back({server.steps[i - 1].t - aroundJump, server.steps[i].t + aroundJump});
        }
    }
    std::ranges::sort(blind, {}, &Interval::from);
    return blind;
}

} // namespace

double toleranceOf(double speed, double size, const Aligner& aligner) {
    const double grain = std::max(aligner.clientGrain(), aligner.serverGrain());
    // Equal values round alike, so only a difference in rounding is an excuse.
    const bool roundsApart = aligner.fitted() && aligner.clientGrain() != aligner.serverGrain();
    const double travel = 0.05 * (size > 0 ? speed : std::max(speed, aligner.speed()));
    return std::max({travel, 0.15 * size, roundsApart ? 1.5 * grain : 0});
}

Story::Story(const Dossier& dossier, const Pairing& pair, const Aligner& aligner,
             std::span<const Interval> blind, double ownShift)
    : dossier(dossier), pair(pair), aligner(aligner), speed(dossier.server.usualSpeed()) {
    speed = speed > 0 ? speed : aligner.speed();
    const std::vector<Interval> hidden = blindTimes(dossier, aligner, blind);
    auto nextHidden = hidden.begin();
    // Between two of the server's frames, nobody knows when the entity moved.
    const double timingSlack =
        std::max(leastSlack, 0.6 * pair.server.frameInterval(dossier.server.lastSeen));
    bool joined = false;
    double extent = 0;
    for (const Path::Step& step : dossier.client.steps) {
        joined = joined && step.walked;
        const double t = step.t + aligner.shift(dossier.traits->mode, step.t) + ownShift;
        if (!samples.empty() && t < samples.back().t + sampleStep) {
            continue;
        }
        nextHidden =
            std::find_if(nextHidden, hidden.end(), [&](auto& each) { return each.to >= t; });
        const auto truth = dossier.server.at(t);
        if (!truth || (nextHidden != hidden.end() && nextHidden->holds(t))) {
            joined = false;
            continue;
        }
        double excess = distance(step.position, *truth);
        for (const double slack : {-timingSlack, timingSlack}) {
            const Vec3 other = dossier.server.at(t + slack).value_or(*truth);
            excess = std::min(excess, distanceToSegment(step.position, *truth, other));
        }
        samples.push_back({t, step.t, step.position, *truth, excess, std::exchange(joined, true)});
        extent = std::max(extent, length(*truth));
    }
    tolerance = toleranceOf(speed, dossier.size, aligner);
    // With no speed and no size to go by, only the size of the numbers is left.
    tolerance = tolerance > 0 ? tolerance : std::max(extent / 100, 1e-9);
    speed = speed > 0 ? speed : tolerance * 20;
    findEpisodes();
}

void Story::findEpisodes() {
    double calm = never;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const Sample& sample = samples[i];
        const double seconds = sample.joined ? sample.t - samples[i - 1].t : 0;
        if (sample.excess <= tolerance) {
            calm += seconds;
            continue;
        }
        if (calm > longestDip) {
            const bool inherited = sample.t - samples.front().t < longestDip;
            episodes.push_back({{onsetBefore(i)}, 0, sample, inherited});
        }
        calm = 0;
        Episode& episode = episodes.back();
        episode.when.to = sample.t;
        episode.wrong += seconds;
        if (sample.excess > episode.peak.excess) {
            episode.peak = sample;
        }
    }
    if (calm <= longestDip) {
        episodes.back().open = true;
    }
}

double Story::onsetBefore(std::size_t first) const {
    const auto recent = during({samples[first].t - 0.6, samples[first].t});
    const auto errorOf = [](const Sample& sample) { return length(sample.error()); };
    const double calm = errorOf(std::ranges::min(recent, {}, errorOf)) + tolerance / 2;
    auto sample = recent.rbegin();
    while (errorOf(*sample) > calm) {
        ++sample;
    }
    return sample->t;
}

std::span<const Story::Sample> Story::during(const Interval& times) const {
    const auto first = std::ranges::lower_bound(samples, times.from, {}, &Sample::t);
    return {first, std::ranges::upper_bound(first, samples.end(), times.to, {}, &Sample::t)};
}

Story::Sample Story::at(double t) const {
    const auto next = std::ranges::upper_bound(samples, t, {}, &Sample::t);
    if (next == samples.begin() || next == samples.end()) {
        return next == samples.end() ? samples.back() : samples.front();
    }
    const Sample& last = *std::prev(next);
    const double share = (t - last.t) / (next->t - last.t);
    return {t,
            std::lerp(last.clientTime, next->clientTime, share),
            mix(last.shown, next->shown, share),
            mix(last.truth, next->truth, share),
            std::lerp(last.excess, next->excess, share),
            next->joined};
}

Vec3 Story::shownVelocity(const Interval& times) const {
    return (at(times.to).shown - at(times.from).shown) * (1 / times.seconds());
}

Vec3 Story::trueVelocity(const Interval& times) const {
    return (at(times.to).truth - at(times.from).truth) * (1 / times.seconds());
}

Verdict Story::verdict(Cause cause, const Interval& when, double value, double plainest) const {
    Evidence::Series errors{pair.client.peer.label};
    for (const Sample& sample : during({plainest - chartReach, plainest + chartReach})) {
        errors.times.push_back(sample.t);
        errors.values.push_back(length(sample.error()));
    }
    return {.cause = cause,
            .when = when,
            .value = value,
            .evidence = {plainest, {}, "Distance from the server's", {thinned(std::move(errors))}},
            .weight = value,
            .entity = dossier.traits};
}

void Story::chartSpeeds(Verdict& verdict) const {
    constexpr double step = 0.05;
    const double plainest = verdict.evidence.t;
    const auto shown = during({plainest - chartReach, plainest + chartReach});
    Evidence::Series client{pair.client.peer.label};
    Evidence::Series server{pair.server.peer.label, true};
    for (int i = 1; !shown.empty() && shown.front().t + (i + 2) * step < shown.back().t; ++i) {
        const double t = shown.front().t + i * step;
        // The middle of three, or one snap back would dwarf the difference.
        const auto speedOf = [&](auto velocity) {
            return medianOf(std::array{t - step, t, t + step}, [&](double from) {
                return length((this->*velocity)({from, from + step}));
            });
        };
        client.times.push_back(t + step / 2);
        client.values.push_back(speedOf(&Story::shownVelocity));
        server.values.push_back(speedOf(&Story::trueVelocity));
    }
    server.times = client.times;
    verdict.evidence.chartTitle = "Speed, in units a second";
    verdict.evidence.chart = {std::move(server), std::move(client)};
}

} // namespace seedscope
