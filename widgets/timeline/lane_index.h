#pragma once

#include "widgets/timeline/lane.h"
#include "widgets/timeline/placed_peer.h"

namespace seedscope {

/// A summary of one peer's history in one space, which grows with it. With it, a view of an hour
/// costs about what a view of a minute does, and neither unpacks a frame.
class LaneIndex {
public:
    /// Reads what is new since the last call.
    void catchUp(const PlacedPeer& placed);

    /// All but the findings, thinned to what so many seconds a pixel can show.
    [[nodiscard]] Lane laneWithin(const PlacedPeer& placed, TimeRange view, double pixel) const;

    /// Both on the peer's own clock, rising.
    [[nodiscard]] const std::vector<LaneMark>& marks() const { return marks_; }
    [[nodiscard]] const std::vector<LaneHit>& hits() const { return hits_; }

private:
    void findHoles(const PlacedPeer& placed);
    void noteLandmarks(const PlacedPeer& placed);
    [[nodiscard]] std::vector<Reading> readingsWithin(const PlacedPeer& placed, TimeRange own,
                                                      double step) const;

    static constexpr double never = std::numeric_limits<double>::lowest();

    double lastFrame_ = never;
    double lastLandmark_ = never;
    std::ptrdiff_t landmarks_ = 0;
    double settled_ = never; ///< `coarse_` covers the time before this.
    bool hasRoundTrips_ = false;
    std::vector<Reading> coarse_;
    std::vector<Hole> holes_;
    std::vector<LaneMark> marks_;
    std::vector<LaneHit> hits_;
};

/// The mark with its picture, or null.
std::shared_ptr<const protocol::Mark> wholeMark(const Trace& trace, const std::string& space,
                                                const LaneMark& mark);

/// Gives the lane those of the findings that are in view, each in a row where it has room.
void placeFindings(Lane& lane, std::span<const Finding* const> findings, TimeRange view);

} // namespace seedscope
