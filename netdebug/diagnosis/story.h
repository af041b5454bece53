#pragma once

#include "netdebug/diagnosis/align/aligner.h"
#include "netdebug/diagnosis/verdict.h"

namespace seedscope {

/// What has been gathered on one entity that may be wrong.
struct Dossier {
    struct Correction {
        double t = 0; ///< On the client's clock.
        Vec3 excess;  ///< How far the client had it beyond where it belonged.
    };

    TraitsPointer traits; ///< The client's, with the server's kind if it has none.
    double size = 0;      ///< Of its body, or 0 if no peer says.
    Path server;
    Path client;
    std::vector<Correction> corrections;
    bool wasRight = false; ///< At some time before the paths begin.
};

/// The least distance that is more than rounding and the timing of frames explain.
double toleranceOf(double speed, double size, const Aligner& aligner);

/// One entity on a client and on the server, with the lag taken out. Times are the server's.
class Story {
public:
    struct Sample {
        double t = 0;
        double clientTime = 0;
        Vec3 shown;
        Vec3 truth;
        /// The distance that is left if the client may be a few frames early or late.
        double excess = 0;
        bool joined = false; ///< Both walked here from the sample before.

        [[nodiscard]] Vec3 error() const { return shown - truth; }
    };

    /// A stretch in which the entity is further off than the tolerance.
    struct Episode {
        Interval when;    ///< From where the error began to grow.
        double wrong = 0; ///< Seconds beyond the tolerance.
        Sample peak;
        bool inherited = false; ///< It was wrong from the first sample.
        bool open = false;      ///< It is still wrong at the last.
    };

    /// Samples in `blind` are left out. `ownShift` is added to the client's.
    Story(const Dossier& dossier, const Pairing& pair, const Aligner& aligner,
          std::span<const Interval> blind, double ownShift = 0);

    const Dossier& dossier;
    const Pairing& pair;
    const Aligner& aligner;
    double speed = 0; ///< Its usual one, or the game's if it never moves.
    double tolerance = 0;
    std::vector<Sample> samples;
    std::vector<Episode> episodes;

    [[nodiscard]] bool predicted() const {
        return dossier.traits->mode == protocol::Mode::Predicted;
    }

    [[nodiscard]] std::span<const Sample> during(const Interval& times) const;

    /// Between two samples, or the nearest one. There must be one.
    [[nodiscard]] Sample at(double t) const;

    [[nodiscard]] Vec3 shownVelocity(const Interval& times) const;
    [[nodiscard]] Vec3 trueVelocity(const Interval& times) const;

    /// With the entity filled in, and the error's chart around `plainest`.
    [[nodiscard]] Verdict verdict(Cause cause, const Interval& when, double value,
                                  double plainest) const;

    /// Each side's speed, for faults that show in it.
    void chartSpeeds(Verdict& verdict) const;

private:
    void findEpisodes();
    [[nodiscard]] double onsetBefore(std::size_t first) const;
};

} // namespace seedscope
