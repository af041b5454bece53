#pragma once

#include "netdebug/diagnosis/align/shift_fit.h"

namespace seedscope {

/// How the shift of one client and mode changes over a run.
class LagTrack {
public:
    struct Knot {
        double t = 0; ///< On the client's clock.
        double fitted = 0;
        double shift = 0; ///< The median of its neighbours' fits, which drops a stray one.

        double speed = 0;

        [[nodiscard]] double serverTime() const { return t + shift; }
    };

    void add(const ShiftFit& fit);

    [[nodiscard]] bool empty() const { return knots_.empty(); }
    [[nodiscard]] const std::vector<Knot>& knots() const { return knots_; }
    [[nodiscard]] const ShiftFit& newest() const { return newest_; }

    /// The usual one of late. A single fit may have caught only a leap.
    [[nodiscard]] double speed() const { return speed_; }

    /// These need a knot. Before the first and after the last, the shift stands.
    [[nodiscard]] double shiftAt(double clientTime) const;
    [[nodiscard]] double shiftAtServerTime(double serverTime) const;

    /// The server's times around each sudden change of the lag, in which it is not well known.
    [[nodiscard]] std::vector<Interval> leaps(const Interval& clientTimes) const;

    /// Whether all that ever moved went one way at one speed, which cannot tell lag from offset.
    [[nodiscard]] bool straight() const { return straight_; }

private:
    std::vector<Knot> knots_;
    ShiftFit newest_;
    double speed_ = 0;
    bool straight_ = false;
};

} // namespace seedscope
