#pragma once

#include "netdebug/diagnosis/align/lag_track.h"
#include "netdebug/diagnosis/alignment.h"
#include "netdebug/diagnosis/pairing.h"

namespace seedscope {

/// Finds a client's lag, and follows it through a run.
class Aligner {
public:
    /// Fits the seconds before that time of the client's.
    void advance(const Pairing& pair, double until);

    /// While motion has not placed the client, settles for the clocks. With none, for streams that
    /// end together: once they are `over`, or as a last resort if nothing has moved.
    void assume(const Pairing& pair, bool lastResort, bool over);

    /// Whether anything relates the two peers' times. All below need it.
    [[nodiscard]] bool related() const { return fitted() || assumed_; }
    [[nodiscard]] bool fitted() const;

    /// Whether it has been settled if the client's coordinates are the server's.
    [[nodiscard]] bool axesKnown() const { return axesKnown_; }

    /// Add this to a time of the client's to get the moment of the server's that it shows.
    [[nodiscard]] double shift(protocol::Mode mode, double clientTime) const;
    [[nodiscard]] double shiftAtServerTime(protocol::Mode mode, double serverTime) const;
    [[nodiscard]] Alignment alignmentAt(double serverTime) const;
    [[nodiscard]] const ClockOffset& clock() const { return clock_; }

    [[nodiscard]] const LagTrack& track(protocol::Mode mode) const {
        return tracks_[static_cast<std::size_t>(mode)];
    }
    /// A common offset helps to fit the lag, but is each entity's own fault, and so is not here.
    [[nodiscard]] const std::optional<Transform>& transform() const {
        static const std::optional<Transform> none;
        return transform_ && !transform_->onlyMoves ? transform_ : none;
    }

    /// The usual speed in this game, or 0 while nothing has moved.
    [[nodiscard]] double speed() const;

    /// The step to which the client and the server round positions. 0 if too fine to matter.
    [[nodiscard]] double clientGrain() const { return grains_[0]; }
    [[nodiscard]] double serverGrain() const { return grains_[1]; }

private:
    /// Wide searches are costly, so ever fewer attempts get one.
    static bool deservesWideSearch(int misses);
    [[nodiscard]] std::vector<ShiftSearch> searches(const Pairing& pair, protocol::Mode mode,
                                                    double until) const;
    std::optional<ShiftFit> fit(const Pairing& pair, protocol::Mode mode, double until,
                                const std::optional<Transform>& transform);
    [[nodiscard]] bool isConvincing(const ShiftFit& fit, const ShiftSearch& search,
                                    protocol::Mode mode) const;
    void fitLags(const Pairing& pair, double until);
    void checkAxes(const Pairing& pair, double until);
    bool startAfresh(const Pairing& pair, double until);
    void guessTransform(const Pairing& pair, double until);
    void restartWith(const std::optional<Transform>& transform);
    void placeClock();
    [[nodiscard]] const LagTrack* nearestTrack(protocol::Mode mode) const;
    [[nodiscard]] double usualShift(protocol::Mode mode) const;

    std::array<LagTrack, std::size(protocol::allModes)> tracks_;
    std::array<int, std::size(protocol::allModes)> misses_{};
    std::optional<ClockOffset> measured_;
    ClockOffset clock_;
    std::optional<Transform> transform_;
    std::array<double, 2> grains_{1, 1};
    double interpolationDelay_ = 0;
    double oneWay_ = 0;
    bool assumed_ = false;
    bool moved_ = false;
    bool axesKnown_ = false;
    int axesChecks_ = 0;
    double guessedAt_ = 0;
    std::vector<Match> matches_; ///< Since the transform was guessed.
};

} // namespace seedscope
