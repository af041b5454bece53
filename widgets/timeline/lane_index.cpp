#include "widgets/timeline/lane_index.h"

#include "widgets/world/scene.h"

#include <ranges>

namespace seedscope {

using namespace protocol;

namespace {

/// Steps are powers of two, so that each coarse reading falls within one of any longer step.
constexpr double coarseStep = 0.25;
/// Messages of one peer may come a little out of order.
constexpr double settlingTime = 2;
constexpr double shortestHole = 0.25;
/// Corrections have to be read from disk, so only a view this short shows them.
constexpr double longestCorrected = 40;
constexpr int mostFindingRows = 3;

double floorTo(double t, double step) {
    return std::floor(t / step) * step;
}

/// Readings in the order of their times, as several rising runs are merged into them.
class Readings {
public:
    explicit Readings(double step) : step_(step) {}

    void add(Reading reading) {
        reading.t = floorTo(reading.t, step_);
        if (!items_.empty() && items_.back().t == reading.t) {
            items_.back().add(reading);
        } else {
            items_.push_back(reading);
        }
    }

    std::vector<Reading> merged() && {
        std::ranges::sort(items_, {}, &Reading::t);
        for (const Reading& reading : std::exchange(items_, {})) {
            add(reading);
        }
        return std::move(items_);
    }

private:
    double step_;
    std::vector<Reading> items_;
};

Reading readingOf(const NetSample& sample) {
    const std::optional<Net::Snapshot> snapshot = sample.net.snapshot;
    return {.t = sample.t,
            .roundTrip = static_cast<float>(sample.net.roundTrip.value_or(0)),
            .snapshots = snapshot ? 1 : 0,
            .late = snapshot == Net::Snapshot::Late ? 1 : 0,
            .lost = snapshot == Net::Snapshot::Lost ? 1 : 0};
}

/// From the peer's own messages with `from <= t < to`, on its own clock.
void gather(const PlacedPeer& placed, TimeRange range, Readings& readings) {
    const FrameStore& frames = *placed.frames;
    const double justBefore = std::nextafter(range.from, std::numeric_limits<double>::lowest());
    for (std::size_t i = frames.countUntil(justBefore);
         i + 1 < frames.size() && frames.timeOf(i) < range.to; ++i) {
        const double t = frames.timeOf(i);
        readings.add({.t = t, .frameTime = static_cast<float>(frames.timeOf(i + 1) - t)});
    }
    for (const Track* track : placed.tracks) {
        for (auto each = std::ranges::lower_bound(track->net(), range.from, {}, &NetSample::t);
             each != track->net().end() && each->t < range.to; ++each) {
            readings.add(readingOf(*each));
        }
    }
}

/// A probe may send two frames a second by choice, so the frames nearby say what is usual.
bool isUnusual(const FrameStore& frames, std::size_t index) {
    constexpr std::size_t reach = 8;
    const std::size_t first = index > reach ? index - reach : 1;
    std::vector<double> spacings;
    for (std::size_t i = first; i <= first + reach && i < frames.size(); ++i) {
        spacings.push_back(frames.timeOf(i) - frames.timeOf(i - 1));
    }
    std::ranges::sort(spacings);
    return frames.timeOf(index) - frames.timeOf(index - 1) > 3 * spacings[spacings.size() / 2];
}

auto landmarksAfter(const Track& track, double t) {
    return std::ranges::subrange(std::ranges::upper_bound(track.landmarks(), t, {}, &Landmark::t),
                                 track.landmarks().end());
}

std::optional<Hole::Kind> excuseFor(const PlacedPeer& placed, TimeRange silence) {
    for (const Track* track : placed.tracks) {
        for (const Landmark& landmark : landmarksAfter(*track, silence.from - 1e-6)) {
            if (landmark.t > silence.to) {
                break;
            }
            if (std::holds_alternative<Suspend>(landmark.message->body)) {
                return Hole::Kind::Pause;
            }
            if (std::holds_alternative<Gap>(landmark.message->body)) {
                return Hole::Kind::Gap;
            }
        }
    }
    return std::nullopt;
}

/// Of rising `items`, the first in each `spacing` of the range, moved to the server's clock.
template <class Item>
std::vector<Item> thinned(const std::vector<Item>& items, TimeRange own, double spacing,
                          double offset) {
    std::vector<Item> kept;
    for (auto item = std::ranges::lower_bound(items, own.from, {}, &Item::t);
         item != items.end() && item->t <= own.to;
         item = std::ranges::lower_bound(item + 1, items.end(), floorTo(item->t, spacing) + spacing,
                                         {}, &Item::t)) {
        kept.emplace_back(*item).t += offset;
    }
    return kept;
}

std::vector<double> correctionsWithin(const PlacedPeer& placed, TimeRange own) {
    std::vector<double> times;
    if (!placed.peer->isServer() && own.length() <= longestCorrected) {
        for (const Event& event : placed.tracks.front()->events(own.from, own.to)) {
            if (std::holds_alternative<Correction>(event->body)) {
                times.push_back(event->t + placed.offset);
            }
        }
    }
    return times;
}

QString lagNote(const PlacedPeer& placed) {
    const auto lag = placed.alignment ? placed.alignment->lag(Mode::Interpolated) : std::nullopt;
    return lag ? durationText(*lag) : QString();
}

} // namespace

void Reading::add(const Reading& other) {
    roundTrip = std::max(roundTrip, other.roundTrip);
    frameTime = std::max(frameTime, other.frameTime);
    snapshots += other.snapshots;
    late += other.late;
    lost += other.lost;
}

void LaneIndex::catchUp(const PlacedPeer& placed) {
    findHoles(placed);
    noteLandmarks(placed);
    const double until = floorTo(placed.frames->lastTime() - settlingTime, coarseStep);
    Readings readings(coarseStep);
    gather(placed, {settled_, std::numeric_limits<double>::max()}, readings);
    for (const Reading& reading : std::move(readings).merged()) {
        hasRoundTrips_ = hasRoundTrips_ || reading.roundTrip > 0;
        if (reading.t < until) {
            coarse_.push_back(reading);
        }
    }
    settled_ = until;
}

void LaneIndex::findHoles(const PlacedPeer& placed) {
    const FrameStore& frames = *placed.frames;
    for (const Pause& pause : frames.pauses(shortestHole, lastFrame_)) {
        const TimeRange silence{pause.from, pause.to};
        if (const auto excuse = excuseFor(placed, silence)) {
            holes_.push_back({*excuse, silence});
        } else if (pause.isBreak) {
            holes_.push_back({Hole::Kind::Away, silence});
        } else if (isUnusual(frames, frames.countUntil(pause.from))) {
            holes_.push_back({Hole::Kind::Stall, silence});
        }
    }
    lastFrame_ = frames.lastTime();
}

void LaneIndex::noteLandmarks(const PlacedPeer& placed) {
    std::ptrdiff_t all = 0;
    std::ptrdiff_t later = 0;
    for (const Track* track : placed.tracks) {
        all += std::ssize(track->landmarks());
        later += std::ssize(landmarksAfter(*track, lastLandmark_));
    }
    // Some have been dropped, or have come out of order.
    if (std::exchange(landmarks_, all) + later != all) {
        marks_.clear();
        hits_.clear();
        lastLandmark_ = never;
    }
    const double since = lastLandmark_;
    for (const Track* track : placed.tracks) {
        const auto oldMarks = std::ssize(marks_);
        const auto oldHits = std::ssize(hits_);
        for (const Landmark& each : landmarksAfter(*track, since)) {
            lastLandmark_ = std::max(lastLandmark_, each.t);
            if (const auto* mark = std::get_if<Mark>(&each.message->body)) {
                marks_.push_back({each.t, shortText(mark->text), placed.peer->id, each.t});
            } else if (const auto* hit = std::get_if<Hit>(&each.message->body)) {
                hits_.push_back({each.t, hit->accepted});
            }
        }
        std::ranges::inplace_merge(marks_, marks_.begin() + oldMarks, {}, &LaneMark::t);
        std::ranges::inplace_merge(hits_, hits_.begin() + oldHits, {}, &LaneHit::t);
    }
}

std::vector<Reading> LaneIndex::readingsWithin(const PlacedPeer& placed, TimeRange own,
                                               double step) const {
    Readings readings(step);
    if (step >= coarseStep) {
        for (auto each = std::ranges::lower_bound(coarse_, own.from, {}, &Reading::t);
             each != coarse_.end() && each->t < own.to; ++each) {
            readings.add(*each);
        }
        own.from = std::max(own.from, settled_);
    }
    gather(placed, own, readings);
    std::vector<Reading> merged = std::move(readings).merged();
    for (Reading& reading : merged) {
        reading.t += placed.offset;
    }
    return merged;
}

Lane LaneIndex::laneWithin(const PlacedPeer& placed, TimeRange view, double pixel) const {
    const double step = std::exp2(std::ceil(std::log2(1.5 * pixel)));
    const double offset = placed.offset;
    const TimeRange kept{placed.frames->firstTime(), placed.frames->lastTime()};
    // What began a little before the view may reach into it.
    const TimeRange own = view.shifted(-offset).padded(settlingTime + step);
    Lane lane{.label = shortText(placed.peer->label),
              .look = PeerLook::of(*placed.peer),
              .note = lagNote(placed),
              .kept = kept.shifted(offset),
              .hasRoundTrips = hasRoundTrips_,
              .step = step,
              .readings = readingsWithin(placed, {std::max(own.from, kept.from), own.to}, step),
              .hits = thinned(hits_, own, 6 * step, offset),
              .corrections = correctionsWithin(placed, own),
              .marks = thinned(marks_, own, step, offset)};
    if (const TimeSpan& dropped = placed.peer->dropped; dropped.from < kept.from) {
        lane.dropped = TimeRange{dropped.from, kept.from}.shifted(offset);
    }
    for (auto hole = std::ranges::upper_bound(holes_, std::max(own.from, kept.from), {},
                                              [](const Hole& each) { return each.range.to; });
         hole != holes_.end() && hole->range.from < own.to; ++hole) {
        const TimeRange range = hole->range.shifted(offset);
        if (lane.holes.empty() || lane.holes.back().kind != hole->kind ||
            range.to - lane.holes.back().range.to > step) {
            lane.holes.push_back({hole->kind, range});
        }
    }
    return lane;
}

std::shared_ptr<const Mark> wholeMark(const Trace& trace, const std::string& space,
                                      const LaneMark& mark) {
    const Peer* peer = trace.find(mark.peer);
    for (const Track* track :
         peer != nullptr ? tracksAbout(*peer, space) : std::vector<const Track*>()) {
        for (const Landmark& each :
             std::ranges::equal_range(track->landmarks(), mark.ownTime, {}, &Landmark::t)) {
            if (std::holds_alternative<Mark>(each.message->body)) {
                const Event whole = track->whole(each);
                return {whole, std::get_if<Mark>(&whole->body)};
            }
        }
    }
    return nullptr;
}

void placeFindings(Lane& lane, std::span<const Finding* const> findings, TimeRange view) {
    std::array<double, mostFindingRows> ends{};
    ends.fill(std::numeric_limits<double>::lowest());
    for (const Finding* finding : findings) {
        auto* end = std::ranges::find_if(ends, [&](double each) { return each < finding->from; });
        end = end != ends.end() ? end : std::ranges::min_element(ends);
        *end = std::max(*end, finding->to);
        const int row = static_cast<int>(end - ends.begin());
        lane.findingRows = std::max(lane.findingRows, row + 1);
        if (view.overlaps({finding->from, finding->to})) {
            const std::string title = infoOf(finding->cause).title + "  " + finding->valueText();
            lane.findings.push_back({finding->number,
                                     {finding->from, finding->to},
                                     QString::fromStdString(title),
                                     QString::fromStdString(finding->summary),
                                     row});
        }
    }
}

} // namespace seedscope
