#include "netdebug/diagnosis/align/aligner.h"
#include "netdebug/diagnosis/align/sampling.h"

// The part of the aligner that settles whether a client's coordinates are the server's.
namespace seedscope {

using protocol::Mode;

namespace {

/// An entity is in its place if it is no further off than it goes in this time.
constexpr double nearSeconds = 0.05;
constexpr double trialSeconds = 5;

} // namespace

void Aligner::restartWith(const std::optional<Transform>& transform) {
    transform_ = transform;
    tracks_ = {};
    misses_ = {};
    grains_ = {1, 1};
    matches_.clear();
}

void Aligner::checkAxes(const Pairing& pair, double until) {
    const auto matches = matchesAt(pair, until, [&](Mode mode) { return shift(mode, until); });
    if (!transform_) {
        // One entity in its place is no proof: it may stand at the centre of a scale.
        axesKnown_ =
            fitted() && !matches.empty() && shareInPlace(matches, {}, speed() * nearSeconds) > 0.6;
        if (!axesKnown_ && deservesWideSearch(axesChecks_++) &&
            !(fitted() && startAfresh(pair, until))) {
            guessTransform(pair, until);
        }
        return;
    }
    // A guess from one window must hold as the entities spread out, and grows exact as they do.
    matches_.insert(matches_.end(), matches.begin(), matches.end());
    const std::optional<Transform> better = fitTransform(matches_);
    if (better && shareInPlace(matches_, *better, 2 * speed() * nearSeconds) > 0.6) {
        transform_ = better;
        axesKnown_ = until - guessedAt_ > trialSeconds;
    } else if (!matches.empty()) {
        restartWith(std::nullopt);
    }
}

bool Aligner::startAfresh(const Pairing& pair, double until) {
    // One entity whose motion repeats may have led the first fit astray.
    Aligner trial = *this;
    trial.restartWith(std::nullopt);
    trial.measured_.reset();
    trial.fitLags(pair, until);
    const auto shiftOf = [&](Mode mode) { return trial.shift(mode, until); };
    const auto ownShiftOf = [&](Mode mode) { return shift(mode, until); };
    const double near = trial.speed() * nearSeconds;
    if (!trial.fitted() ||
        shareInPlace(matchesAt(pair, until, shiftOf), {}, near) <
            std::max(0.7, 0.3 + shareInPlace(matchesAt(pair, until, ownShiftOf), {}, near))) {
        return false;
    }
    trial.measured_ = measured_;
    *this = std::move(trial);
    return true;
}

void Aligner::guessTransform(const Pairing& pair, double until) {
    const FrameStore& truth = pair.server.frames();
    const FrameStore& shown = pair.client.frames();
    std::vector<double> clocks;
    if (fitted()) {
        clocks.push_back(shift(Mode::Interpolated, until) - usualShift(Mode::Interpolated));
    }
    if (measured_) {
        clocks.push_back(measured_->seconds);
    }
    clocks.insert(clocks.end(),
                  {truth.lastTime() - shown.lastTime(), truth.firstTime() - shown.firstTime()});
    for (const double clock : clocks) {
        // Entities are far apart beside what they cover in a lag, so a rough shift gives a rough
        // transform, which gives a better shift.
        Aligner trial = *this;
        trial.measured_ = {ClockBasis::Motion, clock};
        auto matches = matchesAt(pair, until, [&](Mode mode) { return clock + usualShift(mode); });
        for (int round = 0; round < 3; ++round) {
            trial.restartWith(fitTransform(matches));
            if (trial.transform_) {
                trial.fitLags(pair, until);
            }
            if (!trial.fitted()) {
                break;
            }
            matches = matchesAt(pair, until, [&](Mode mode) { return trial.shift(mode, until); });
        }
        if (trial.fitted() &&
            shareInPlace(matches, *trial.transform_, trial.speed() * nearSeconds) > 0.6) {
            trial.measured_ = measured_;
            *this = std::move(trial);
            guessedAt_ = until;
            return;
        }
    }
}

} // namespace seedscope
