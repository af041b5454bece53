#include "netdebug/diagnosis/align/aligner.h"

#include "netdebug/diagnosis/align/sampling.h"

#include <bit>

namespace seedscope {

using protocol::Mode;

namespace {

/// No playable game is further behind or ahead, so an `epoch` that says so is wrong.
constexpr double longestLag = 3;
constexpr double longestLead = 1;
constexpr double widestSearch = 20;
constexpr double trackingReach = 0.2;
constexpr double goodAgreement = 0.7;

ShiftSearch around(double shift, double seconds) {
    return {shift - seconds, shift + seconds, shift};
}

} // namespace

bool Aligner::deservesWideSearch(int misses) {
    return misses < 8 || std::has_single_bit(static_cast<unsigned>(misses)) || misses % 64 == 0;
}

void Aligner::advance(const Pairing& pair, double until) {
    measured_ = offsetBetween(pair.server.peer, pair.client.peer);
    interpolationDelay_ = pair.client.peer.hello.interpolationDelay.value_or(0.1);
    oneWay_ = pair.client.roundTrip(until).value_or(0.05) / 2;
    if (until - pair.client.frames().firstTime() < fitWindow &&
        pair.client.frames().lastTime() > until) {
        return;
    }
    fitLags(pair, until);
    if (!axesKnown_) {
        checkAxes(pair, until);
    }
    placeClock();
}

void Aligner::fitLags(const Pairing& pair, double until) {
    for (const Mode mode : protocol::allModes) {
        std::optional<ShiftFit> found = fit(pair, mode, until, transform_);
        // An offset of most entities need not be one of all.
        if (transform_ && transform_->onlyMoves && (!found || found->agreement < goodAgreement)) {
            const std::optional<ShiftFit> plain = fit(pair, mode, until, std::nullopt);
            found = plain && (!found || plain->agreement > found->agreement) ? plain : found;
        }
        if (found) {
            tracks_[static_cast<std::size_t>(mode)].add(*found);
            misses_[static_cast<std::size_t>(mode)] = 0;
        }
    }
}

std::vector<ShiftSearch> Aligner::searches(const Pairing& pair, Mode mode, double until) const {
    std::vector<ShiftSearch> searches;
    if (!track(mode).empty()) {
        searches.push_back(around(track(mode).shiftAt(until), trackingReach));
    }
    if (!deservesWideSearch(misses_[static_cast<std::size_t>(mode)])) {
        return searches;
    }
    if (fitted()) {
        searches.push_back(around(shift(mode, until), longestLag));
        return searches;
    }
    if (measured_) {
        searches.push_back({measured_->seconds - longestLag, measured_->seconds + longestLead,
                            measured_->seconds + usualShift(mode)});
    }
    const int misses = misses_[static_cast<std::size_t>(mode)];
    if (measured_ && misses < 2) {
        return searches;
    }
    // With no clock to trust: streams tend to end together, or else to begin together.
    const FrameStore& truth = pair.server.frames();
    const FrameStore& shown = pair.client.frames();
    const double ends = truth.lastTime() - shown.lastTime();
    searches.push_back(around(ends, widestSearch));
    if (const double starts = truth.firstTime() - shown.firstTime();
        std::abs(starts - ends) > widestSearch / 2) {
        searches.push_back(around(starts, widestSearch));
    }
    if (const auto likest =
            misses >= 4 && misses % 4 == 0 ? likestShift(pair, until, ends) : std::nullopt) {
        searches.push_back(around(*likest, widestSearch / 2));
    }
    if (misses >= 6 && !measured_) {
        searches.push_back(around(ends, longestLead));
    }
    return searches;
}

bool Aligner::isConvincing(const ShiftFit& fit, const ShiftSearch& search, Mode mode) const {
    const double width = search.most - search.least;
    const bool onTrial = measured_ && measured_->basis == ClockBasis::Motion;
    // An `epoch` may be seconds off, so the wider searches get their turn before it is believed.
    const bool early = !fitted() && !onTrial && misses_[static_cast<std::size_t>(mode)] < 6;
    if (early && width < widestSearch && std::abs(fit.shift - search.expected) > 0.7) {
        return false;
    }
    // Over many seconds some turns match by chance, so the places must match too.
    const bool wide = width > (track(mode).empty() ? 3 * longestLag : 3 * trackingReach);
    return fit.agreement > goodAgreement || !(early || wide);
}

std::optional<ShiftFit> Aligner::fit(const Pairing& pair, Mode mode, double until,
                                     const std::optional<Transform>& transform) {
    const std::vector<EntityKey> keys = pickMovers(pair, mode, until);
    if (keys.empty()) {
        return std::nullopt;
    }
    moved_ = true;
    const auto shown = pathsOf(keys, pair.client.frames(), {until - fitWindow, until}, transform);
    std::optional<ShiftFit> best;
    for (const ShiftSearch& search : searches(pair, mode, until)) {
        const auto truth =
            pathsOf(keys, pair.server.frames(),
                    {until - fitWindow + search.least - 0.5, until + search.most + 0.5});
        const std::optional<ShiftFit> found = fitShift(truth, shown, search);
        // A later search is further from what was expected, and so has to do clearly better.
        if (found && isConvincing(*found, search, mode) &&
            (!best || found->agreement > best->agreement + 0.2)) {
            best = found;
            grains_ = {grainOf(shown, grains_[0]), grainOf(truth, grains_[1])};
        }
        if (best && (best->agreement > goodAgreement || !track(mode).empty())) {
            break;
        }
    }
    ++misses_[static_cast<std::size_t>(mode)];
    return best;
}

void Aligner::assume(const Pairing& pair, bool lastResort, bool over) {
    if (!related() && (measured_ || over || (lastResort && !moved_))) {
        assumed_ = true;
        clock_ = measured_.value_or(ClockOffset{
            ClockBasis::Motion, pair.server.frames().lastTime() - pair.client.frames().lastTime()});
    }
}

void Aligner::placeClock() {
    if (!fitted()) {
        clock_ = measured_.value_or(clock_);
        return;
    }
    const LagTrack& anchor = *nearestTrack(Mode::Interpolated);
    const double first = anchor.knots()[std::min<std::size_t>(anchor.knots().size() - 1, 3)].shift;
    const bool trusted =
        measured_ && (measured_->basis == ClockBasis::Ping ||
                      Interval{-longestLag, longestLead}.holds(first - measured_->seconds));
    clock_ = trusted ? *measured_ : ClockOffset{ClockBasis::Motion, anchor.knots().back().shift};
}

bool Aligner::fitted() const {
    return nearestTrack(Mode::Interpolated) != nullptr;
}

const LagTrack* Aligner::nearestTrack(Mode mode) const {
    const LagTrack& other = track(mode == Mode::Predicted ? Mode::Interpolated : Mode::Predicted);
    const LagTrack& nearest = track(mode).empty() ? other : track(mode);
    return nearest.empty() ? nullptr : &nearest;
}

double Aligner::usualShift(Mode mode) const {
    return mode == Mode::Predicted ? oneWay_ : -oneWay_ - interpolationDelay_;
}

double Aligner::shift(Mode mode, double clientTime) const {
    const LagTrack* nearest = nearestTrack(mode);
    if (nearest == nullptr) {
        return clock_.seconds + usualShift(mode);
    }
    const Mode other = mode == Mode::Predicted ? Mode::Interpolated : Mode::Predicted;
    return nearest->shiftAt(clientTime) +
           (track(mode).empty() ? usualShift(mode) - usualShift(other) : 0);
}

double Aligner::shiftAtServerTime(Mode mode, double serverTime) const {
    return track(mode).empty() ? shift(mode, serverTime - clock_.seconds)
                               : track(mode).shiftAtServerTime(serverTime);
}

Alignment Aligner::alignmentAt(double serverTime) const {
    Alignment alignment{clock_};
    for (const Mode mode : protocol::allModes) {
        if (!track(mode).empty()) {
            ShiftFit fit = track(mode).newest();
            fit.shift = track(mode).shiftAtServerTime(serverTime);
            alignment.fits[static_cast<std::size_t>(mode)] = fit;
        }
    }
    if (clock_.basis == ClockBasis::Motion && fitted()) {
        alignment.clock.seconds = nearestTrack(Mode::Interpolated)->shiftAtServerTime(serverTime);
    }
    return alignment;
}

double Aligner::speed() const {
    return fitted() ? nearestTrack(Mode::Interpolated)->speed() : 0;
}

} // namespace seedscope
