#pragma once

#include "netdebug/diagnosis/align/aligner.h"
#include "netdebug/diagnosis/client_view.h"
#include "netdebug/diagnosis/finding.h"

namespace seedscope {

struct ErrorSample {
    double t = 0; ///< On the server's clock.
    PositionError sameInstant;
    PositionError lagAligned;

    [[nodiscard]] const PositionError& in(TimeView view) const {
        return view == TimeView::SameInstant ? sameInstant : lagAligned;
    }
};

/// A place where an entity was further off than lag and rounding explain.
struct ErrorSpot {
    double t = 0;
    Vec3 position; ///< On the server.
    double error = 0;
};

/// One claimed hit, from both sides. Times are the server's.
struct HitReview {
    protocol::Id id;
    protocol::Id by;
    protocol::Id target;
    double t = 0; ///< When the attacker made the claim.

    std::optional<double> sawTime; ///< The moment of the server's that the target was shown at.
    std::optional<Vec3> sawAttacker;
    std::optional<Vec3> sawTarget;

    std::optional<double> judgedAt; ///< None if no verdict came.
    std::optional<bool> accepted;
    std::optional<double> rewoundTo;
    std::optional<Vec3> judgedTarget; ///< At `rewoundTo`, or else at `judgedAt`.

    std::vector<protocol::Shape> shownShapes;  ///< Of the target, on the client.
    std::vector<protocol::Shape> judgedShapes; ///< And on the server.
};

/// One client against the server of one space. Every list is in the order of the server's time.
struct Comparison {
    PeerId server = 0;
    std::string space;
    std::optional<Alignment> alignment; ///< The newest.
    std::deque<ErrorSample> errors;     ///< Ten a second.
    std::vector<ErrorSpot> spots;       ///< Thinned evenly when there are very many.
    std::vector<HitReview> hits;

    double seconds = 0;       ///< In which both were known, and were compared.
    std::size_t entities = 0; ///< That both had.
    Aligner aligner;

    /// Lag changes over a long run. Nothing while nothing relates the two peers' times.
    [[nodiscard]] std::optional<Alignment> alignmentAt(double serverTime) const {
        return aligner.related() ? std::optional(aligner.alignmentAt(serverTime)) : std::nullopt;
    }
};

} // namespace seedscope
