#pragma once

#include "netdebug/trace/trace.h"
#include "widgets/timeline/time_range.h"
#include "widgets/world/peer_look.h"

namespace seedscope {

/// What a peer did in a short stretch of time.
struct Reading {
    double t = 0;        ///< Where the stretch begins.
    float roundTrip = 0; ///< The longest, in seconds, or 0 with none.
    float frameTime = 0; ///< Likewise.
    int snapshots = 0;
    int late = 0;
    int lost = 0;

    void add(const Reading& other);
};

/// A time in which a peer sent no frames.
struct Hole {
    enum class Kind {
        Stall, ///< With no reason given.
        Pause,
        Gap,  ///< The probe dropped frames.
        Away, ///< Not connected, or in another space.
    };

    Kind kind = Kind::Stall;
    TimeRange range;
};

struct LaneHit {
    double t = 0;
    std::optional<bool> accepted; ///< Nothing for a client's claim.
};

struct LaneMark {
    double t = 0;
    QString text; ///< Cut to a line.
    PeerId peer = 0;
    double ownTime = 0; ///< On that peer's clock.
};

/// Fetches a mark's whole text and its picture, which may be on disk. Null if it has gone.
using MarkReader = std::function<std::shared_ptr<const protocol::Mark>(const LaneMark&)>;

struct LaneFinding {
    int number = 0;
    TimeRange range;
    QString title;
    QString summary;
    int row = 0; ///< Findings that overlap lie in different rows.
};

/// The part of one peer's history that is in view, on the server's clock.
struct Lane {
    QString label;
    PeerLook look;
    QString note; ///< Beside the label, such as the lag.

    TimeRange kept; ///< From its first frame to its last.
    std::optional<TimeRange> dropped;
    bool hasRoundTrips = false;
    double step = 1; ///< The length of each reading.
    std::vector<Reading> readings;
    std::vector<Hole> holes;
    std::vector<LaneHit> hits;
    std::vector<double> corrections;
    std::vector<LaneMark> marks;
    std::vector<LaneFinding> findings;
    int findingRows = 0; ///< Over the whole run, so that the lane keeps its height.

    /// What the lagometer shows.
    [[nodiscard]] float valueOf(const Reading& reading) const {
        return hasRoundTrips ? reading.roundTrip : reading.frameTime;
    }
};

} // namespace seedscope
