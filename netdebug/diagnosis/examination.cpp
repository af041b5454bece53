#include "netdebug/diagnosis/examination.h"

#include "netdebug/diagnosis/detectors/timing.h"

namespace seedscope {

using protocol::Mode;

namespace {

constexpr double slice = 0.5;
/// How long motion may take to place a client before the clocks have to do.
constexpr double patience = 8;
constexpr double liveInterval = 1.5;
constexpr double fileInterval = 60;
/// The server's messages from long before a client's frame have nothing to do with it.
constexpr double longestRead = 10;
constexpr std::size_t mostSpots = 20'000;
constexpr std::size_t mostErrors = std::size_t{1} << 17U;

bool hasEnded(const Party& party, const std::string& space) {
    return !party.peer.connected || (!party.peer.isServer() && party.peer.space != space);
}

/// The client's time from which the server has frames too, as far as is known.
double firstShared(const Pairing& pair, const Aligner& aligner) {
    const FrameStore& shown = pair.client.frames();
    const double serverFirst = pair.server.frames().firstTime();
    const auto clock = offsetBetween(pair.server.peer, pair.client.peer);
    double first = clock ? serverFirst - clock->seconds : -never;
    if (aligner.fitted()) {
        first = serverFirst - aligner.shiftAtServerTime(Mode::Interpolated, serverFirst);
    }
    return first < shown.lastTime() - 1 ? std::max(first, shown.firstTime()) : shown.firstTime();
}

} // namespace

Examination::Examination(PeerId server, const std::string& space) : comparison_{server, space} {
    for (const auto make :
         {detect::presence, detect::hitboxes, detect::properties, detect::worlds}) {
        rollDetectors_.push_back(make());
    }
}

std::optional<double> Examination::sliceAfter(const Pairing& pair, double t, double end) const {
    const FrameStore& shown = pair.client.frames();
    const FrameStore& truth = pair.server.frames();
    const std::size_t next = shown.countUntil(t);
    if (next == shown.size() || t >= end) {
        return std::nullopt;
    }
    const double until = std::max(t + slice, shown.timeOf(next));
    if (until > shown.lastTime() && !hasEnded(pair.client, comparison_.space)) {
        return std::nullopt;
    }
    const Aligner& aligner = comparison_.aligner;
    // Until the client is placed, all that is known is that the server should have as much to show.
    const double needed =
        aligner.fitted()
            ? until + slice +
                  std::max(aligner.shift(Mode::Interpolated, until),
                           aligner.shift(Mode::Predicted, until))
            : truth.firstTime() + std::min(until - firstShared(pair, aligner), 2 * patience);
    if (needed > truth.lastTime() && pair.server.peer.connected) {
        return std::nullopt;
    }
    return std::min({until, shown.lastTime(), end});
}

bool Examination::step(const Pairing& pair, double end) {
    Aligner& aligner = comparison_.aligner;
    const FrameStore& shown = pair.client.frames();
    const double first = firstShared(pair, aligner);
    aligned_ = std::max(aligned_, first - slice);

    const double last = std::max(first, std::min(shown.lastTime(), end));
    const bool over = hasEnded(pair.client, comparison_.space) || !pair.server.peer.connected;
    const bool placed = aligner.axesKnown() || (aligner.related() && aligned_ > first + patience) ||
                        (aligner.related() && over && aligned_ >= last);
    progress_ = {std::clamp(aligned_, first, last) - first, last - first};
    if (placed && examined_ < aligned_ && aligned_ >= first) {
        examined_ = std::max(examined_, first - slice);
        const double until =
            std::min(sliceAfter(pair, examined_, end).value_or(aligned_), aligned_);
        examine(pair, {examined_, until});
        examined_ = until;
        if (examined_ > concluded_ + fileInterval) {
            conclude(pair);
        }
        return true;
    }
    if (const auto until = sliceAfter(pair, aligned_, end)) {
        aligned_ = *until;
        aligner.advance(pair, aligned_);
        aligner.assume(pair, aligned_ > first + patience, over && aligned_ >= last);
        comparison_.alignment =
            comparison_.alignmentAt(aligned_ + aligner.shift(Mode::Interpolated, aligned_));
        return true;
    }
    if (over && examined_ >= last) {
        // The verdicts on the last hits come after the last moment that the client showed.
        readServer(pair, examined_ + aligner.clock().seconds + 2);
    }
    if (reviewed_ == examined_ || (!over && examined_ < reviewed_ + liveInterval)) {
        return false;
    }
    if (!suspects_.review({pair, aligner, stalls_})) {
        conclude(pair);
        reviewed_ = examined_;
    }
    return true;
}

void Examination::readServer(const Pairing& pair, double until) {
    until = pair.server.peer.connected ? std::min(until, pair.server.frames().lastTime()) : until;
    if (until <= serverRead_) {
        return;
    }
    for (const auto& event :
         pair.server.events({std::max(serverRead_, until - longestRead), until})) {
        if (const auto* hit = std::get_if<protocol::Hit>(&event->body)) {
            hits_.judge(pair, comparison_.aligner, event->t, *hit, comparison_.hits);
        }
    }
    serverRead_ = until;
}

void Examination::examine(const Pairing& pair, const Interval& times) {
    const Aligner& aligner = comparison_.aligner;
    const Events events = pair.client.events(times);
    for (const auto& event : events) {
        if (const auto* hit = std::get_if<protocol::Hit>(&event->body)) {
            hits_.claim(pair, aligner, event->t, *hit, comparison_.hits);
        }
    }
    const double until = times.to + aligner.shift(Mode::Interpolated, times.to);
    readServer(pair, until);
    stalls_.watchServer(pair.server, until + slice, serverFaults_);
    stalls_.watchClient(pair, aligner, times, settled_);

    const auto last = static_cast<std::int64_t>(std::floor(until / Census::step));
    const std::int64_t earliest = last - static_cast<std::int64_t>(3 * slice / Census::step);
    for (std::int64_t i = std::max(nextCensus_.value_or(earliest), earliest); i <= last; ++i) {
        const double t = static_cast<double>(i) * Census::step;
        takeCensus(pair, t);
        nextCensus_ = i + 1;
    }
    suspects_.follow({pair, aligner, stalls_}, census_, times, events, settled_);
}

void Examination::takeCensus(const Pairing& pair, double t) {
    const Aligner& aligner = comparison_.aligner;
    const Census::Roll* roll = census_.take(pair, aligner, t);
    if (roll == nullptr) {
        return;
    }
    comparison_.entities = census_.compared();
    comparison_.seconds += Census::step;
    const Moment truth = *pair.server.frames().at(t);
    const Alignment alignment = aligner.alignmentAt(t);
    const auto errorIn = [&](TimeView view) {
        return positionError(truth, {pair.client.frames(), alignment, view, t});
    };
    const auto same = errorIn(TimeView::SameInstant);
    const auto aligned = errorIn(TimeView::LagAligned);
    if (same && aligned) {
        comparison_.errors.push_back({t, *same, *aligned});
    }
    if (comparison_.errors.size() > mostErrors) {
        comparison_.errors.pop_front();
    }
    if (stalls_.frozenAt(t)) {
        return;
    }
    for (const auto& detector : rollDetectors_) {
        detector->read(pair, aligner, *roll, settled_);
    }
    const bool blind = !stalls_.blind({t, t}).empty();
    for (const Census::Record* record : roll->shared) {
        if (record->wrongRolls > 2 && !blind) {
            addSpot({t, record->position, record->apart});
        }
    }
}

void Examination::addSpot(const ErrorSpot& spot) {
    std::vector<ErrorSpot>& spots = comparison_.spots;
    if (spotsSeen_++ % spotStride_ != 0) {
        return;
    }
    spots.push_back(spot);
    if (spots.size() == mostSpots) {
        // A stride of three, since one of two would keep only one of two wrong entities.
        std::erase_if(spots, [i = 0](const ErrorSpot&) mutable { return i++ % 3 != 0; });
        spotStride_ *= 3;
    }
}

void Examination::conclude(const Pairing& pair) {
    const Aligner& aligner = comparison_.aligner;
    faults_ = settled_;
    suspects_.report(faults_);
    for (const auto& detector : rollDetectors_) {
        detector->report(faults_);
    }
    const std::deque<ErrorSample>& errors = comparison_.errors;
    const Interval whole =
        errors.empty() ? Interval{} : Interval{errors.front().t, errors.back().t};
    for (std::optional<Verdict> verdict :
         {detect::transform(aligner, whole), detect::clockDrift(pair, aligner),
          detect::excessLag(pair, aligner), hits_.rewindError(pair, aligner, comparison_.hits)}) {
        if (verdict) {
            faults_.add(std::move(*verdict));
        }
    }
    faults_.dropSideEffects();
    doubts_ = detect::doubts(pair, aligner);
    concluded_ = examined_;
    ++edition_;
}

} // namespace seedscope
