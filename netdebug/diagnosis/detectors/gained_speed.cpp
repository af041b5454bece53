#include "netdebug/diagnosis/detectors/motion.h"

// With a wrong speed, an entity gains a fixed share of whatever way it goes, however it twists. The
// gain either piles up as error, or is taken back by reconciliation and shows only in corrections.
namespace seedscope::detect {
namespace {

constexpr double shortestBatch = 0.4;
constexpr double longestBatch = 4;
constexpr double leastShare = 0.025;
/// An entity that does not move at all has no wrong speed.
constexpr double leastShareMoving = -0.8;
constexpr double leastScore = 4;

/// Some tenths of a second: the server's travel, and what the client gained on it.
struct Batch {
    Interval when;
    Vec3 gain;
    Vec3 travel;

    [[nodiscard]] double share() const { return dot(gain, travel) / dot(travel, travel); }
};

void addIfMoving(const Story& story, Batch batch, std::vector<Batch>& batches) {
    const auto from = story.dossier.server.at(batch.when.from);
    const auto to = story.dossier.server.at(batch.when.to);
    if (from && to && distance(*from, *to) > story.speed * shortestBatch / 3) {
        batch.travel = *to - *from;
        batches.push_back(batch);
    }
}

/// A correction answers what the server did `delay` before the moment that is predicted.
std::vector<Batch> batchesOfCorrections(const Story& story, double delay) {
    std::vector<Batch> batches;
    std::optional<Batch> open;
    for (const Dossier::Correction& correction : story.dossier.corrections) {
        const double t =
            correction.t + story.aligner.shift(protocol::Mode::Predicted, correction.t) - delay;
        if (open) {
            open->when.to = t;
            open->gain = open->gain + correction.excess;
            if (open->when.seconds() < shortestBatch) {
                continue;
            }
            addIfMoving(story, *open, batches);
        }
        open = Batch{{t, t}};
    }
    return batches;
}

std::vector<Batch> batchesOfErrors(const Story& story, double seconds) {
    // The middle one of a few, since the frames of the two sides beat against each other.
    const auto errorAt = [&](double t) { return usualError(story.during({t - 0.15, t + 0.15})); };
    std::vector<Batch> batches;
    const double first = story.samples.front().t;
    for (int i = 0; first + (i + 1) * seconds < story.samples.back().t; ++i) {
        const Interval when{first + i * seconds, first + (i + 1) * seconds};
        if (story.at(when.from).joined && story.at(when.to).joined) {
            addIfMoving(story, {when, errorAt(when.to) - errorAt(when.from)}, batches);
        }
    }
    return batches;
}

Stretch<Batch> agreeingStretch(const std::vector<Batch>& batches) {
    std::vector<double> shares;
    for (const Batch& batch : batches) {

        if (std::abs(batch.share()) > leastShare && batch.share() > leastShareMoving) {
            shares.push_back(batch.share());
        }
    }
    return bestStretch(batches, [share = median(shares)](const Batch& batch) {
        const Vec3 expected = batch.travel * share;
        const bool fits = batch.when.seconds() < longestBatch && batch.share() > leastShareMoving &&
                          distance(batch.gain, expected) < length(expected) / 2;
        return fits ? 1 : -1;
    });
}

Verdict verdictOn(const Story& story, std::span<const Batch> batches,
                  std::span<const Batch> wrong) {
    Verdict verdict =
        speedVerdict(story, {wrong.front().when.from, wrong.back().when.to},
                     1 + medianOf(wrong, &Batch::share), wrong[wrong.size() / 2].when.to);
    Evidence::Series shares{story.pair.client.peer.label};
    for (const Batch& batch : batches) {
        shares.times.push_back(batch.when.to);
        shares.values.push_back(100 * (1 + batch.share()));
    }
    const Evidence::Series whole{story.pair.server.peer.label,
                                 true,
                                 {shares.times.front(), shares.times.back()},
                                 {100, 100}};
    verdict.evidence.chartTitle = "Uncorrected travel, in % of the server's";
    verdict.evidence.chart = {whole, std::move(shares)};
    return verdict;
}

} // namespace

std::optional<Verdict> correctedSpeed(const Story& story) {
    std::optional<Verdict> best;
    double bestScore = leastScore - 1;
    for (int tenths = 0; tenths <= 5 && !story.dossier.corrections.empty(); ++tenths) {
        const std::vector<Batch> batches = batchesOfCorrections(story, tenths * 0.1);
        if (const Stretch<Batch> stretch = agreeingStretch(batches); stretch.score > bestScore) {
            bestScore = stretch.score;
            best = verdictOn(story, batches, stretch.items);
            best->tail += ", and corrections keep pulling it back";
        }
    }
    return best;
}

std::optional<Verdict> accumulatedSpeed(const Story& story) {
    for (const double seconds : {0.7, 1.5}) {
        const std::vector<Batch> batches =
            story.episodes.empty() ? std::vector<Batch>{} : batchesOfErrors(story, seconds);
        const Stretch<Batch> stretch = agreeingStretch(batches);
        Vec3 gain;
        double furthest = 0;
        for (const Batch& batch : stretch.items) {
            gain = gain + batch.gain;
            furthest = std::max(furthest, length(gain));
        }

        if (stretch.score >= leastScore && furthest > 2 * story.tolerance) {
            return verdictOn(story, batches, stretch.items);
        }
    }
    return std::nullopt;
}

} // namespace seedscope::detect
