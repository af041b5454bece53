#include "netdebug/diagnosis/align/aligner.h"

#include <bit>

namespace seedscope {

using protocol::Mode;

namespace {

constexpr double window = 1.5;
constexpr std::size_t mostEntities = 16;

/// No playable game is further behind or ahead, so an `epoch` that says so is wrong.
constexpr double longestLag = 3;
constexpr double longestLead = 1;
constexpr double widestSearch = 20;
constexpr double trackingReach = 0.2;
constexpr double goodAgreement = 0.7;
/// An entity is in its place if it is no further off than it goes in this time.
constexpr double nearSeconds = 0.05;
constexpr double trialSeconds = 5;

ShiftSearch around(double shift, double seconds) {
    return {shift - seconds, shift + seconds, shift};
}

/// Wide searches are costly, so ever fewer attempts get one.
bool deservesWideSearch(int misses) {
    return misses < 8 || std::has_single_bit(static_cast<unsigned>(misses)) || misses % 64 == 0;
}

template <class Wanted>
std::vector<EntityKey> spreadOver(const Pairing& pair, const StoredFrame& frame, Wanted wanted) {
    std::vector<EntityKey> keys;
    for (std::size_t row = 0; row < frame.size; ++row) {
        if (wanted(row) && !pair.rules.ignoresKind(frame.traits(row)->kind)) {
            keys.push_back(frame.key(row));
        }
    }
    std::vector<EntityKey> picked(std::min(keys.size(), mostEntities));
    for (std::size_t i = 0; i < picked.size(); ++i) {
        picked[i] = keys[i * keys.size() / picked.size()];
    }
    return picked;
}

std::vector<EntityKey> pickMovers(const Pairing& pair, Mode mode, double until) {
    const FrameStore& frames = pair.client.frames();

    const StoredFrame middle = frameNear(frames, until - window / 2);
    const std::array others = {frameNear(frames, until), frameNear(frames, until - window)};
    return spreadOver(pair, middle, [&](std::size_t row) {
        return middle.traits(row)->mode == mode &&
               std::ranges::any_of(others, [&](const StoredFrame& other) {
                   const auto then = other.find(middle.key(row), row);
                   return then && other.position(*then) != middle.position(row);
               });
    });
}

/// The coarsest power of ten, up to `grain`, of which every coordinate is a multiple.
double grainOf(std::span<const Path> paths, double grain) {
    for (const Path& path : paths) {
        for (std::size_t i = 0; i < path.steps.size(); i += 7) {
            const Vec3& position = path.steps[i].position;
            for (const double value : {position.x, position.y, position.z}) {
                while (grain > 0 && std::abs(value / grain - std::round(value / grain)) > 1e-3) {
                    grain = grain > 1e-5 ? grain / 10 : 0;
                }
            }
        }
    }
    return grain;
}

/// The shift to the frame of the server's that looks most like the client's, within some minutes.
std::optional<double> likestShift(const Pairing& pair, double until, double expected) {
    constexpr int reach = 600;
    const StoredFrame shown = frameNear(pair.client.frames(), until);
    const auto keys = spreadOver(pair, shown, [](std::size_t) { return true; });
    std::optional<double> best;
    double least = never;
    for (int i = -reach; i <= reach; ++i) {
        const double shift = expected + i * 0.5;
        const std::optional<Moment> truth = pair.server.frames().at(shown.t + shift);
        double apart = 0;
        int count = 0;
        for (const EntityKey key : truth ? keys : std::vector<EntityKey>{}) {
            if (const auto position = truth->positionOf(key)) {
                apart += distance(*position, shown.position(*shown.find(key)));
                ++count;
            }
        }
        if (count > 0 && apart / count < least) {
            least = apart / count;
            best = shift;
        }
    }
    return best;
}

/// A few entities, each at a few of the last moments. `shiftOf` takes a mode.
template <class Shift>
std::vector<Match> matchesAt(const Pairing& pair, double until, Shift shiftOf) {
    constexpr int moments = 6;
    std::vector<Match> matches;
    for (int i = 0; i < moments; ++i) {
        const double t = until - window * i / moments;
        const std::optional<Moment> shown = pair.client.frames().at(t);
        for (const Mode mode : protocol::allModes) {
            const std::optional<Moment> truth = pair.server.frames().at(t + shiftOf(mode));
            if (!shown || !truth) {
                continue;
            }
            const auto ofMode = [&](std::size_t row) {
                return shown->before.traits(row)->mode == mode;
            };
            for (const EntityKey key : spreadOver(pair, shown->before, ofMode)) {
                if (const auto position = truth->positionOf(key)) {
                    matches.push_back({key, *position, *shown->positionOf(key)});
                }
            }
        }
    }
    return matches;
}

} // namespace

void Aligner::advance(const Pairing& pair, double until) {
    measured_ = offsetBetween(pair.server.peer, pair.client.peer);
    interpolationDelay_ = pair.client.peer.hello.interpolationDelay.value_or(0.1);
    oneWay_ = pair.client.roundTrip(until).value_or(0.05) / 2;
    if (until - pair.client.frames().firstTime() < window &&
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

std::optional<ShiftFit> Aligner::fit(const Pairing& pair, Mode mode, double until,
                                     const std::optional<Transform>& transform) {
    const std::vector<EntityKey> keys = pickMovers(pair, mode, until);
    if (keys.empty()) {
        return std::nullopt;
    }
    moved_ = true;
    const auto shown = pathsOf(keys, pair.client.frames(), {until - window, until}, transform);
    std::optional<ShiftFit> best;
    for (const ShiftSearch& search : searches(pair, mode, until)) {
        const auto truth =
            pathsOf(keys, pair.server.frames(),
                    {until - window + search.least - 0.5, until + search.most + 0.5});
        const std::optional<ShiftFit> found = fitShift(truth, shown, search);
        // A later search is further from what was expected, and so has to do clearly better.
        const double needed = best ? best->agreement + 0.2 : (track(mode).empty() ? 0 : -1);
        // Over many seconds some turns match by chance, so the places must match too.
        const double width = search.most - search.least;
        const bool leaps = width > (track(mode).empty() ? 3 * longestLag : 3 * trackingReach);
        if (found && found->agreement > std::max(needed, leaps ? goodAgreement : -1)) {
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
