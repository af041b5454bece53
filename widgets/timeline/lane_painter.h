#pragma once

#include "widgets/timeline/lane.h"

#include <QRect>

namespace seedscope {

/// Where the parts of one lane lie.
struct LaneArea {
    static constexpr int findingHeight = 17;
    static constexpr int meterHeight = 24;

    TimeScale scale;
    int top = 0;
    int findingRows = 0;

    [[nodiscard]] int height() const { return findingRows * findingHeight + meterHeight; }
    [[nodiscard]] QRectF meter(TimeRange range) const;
    [[nodiscard]] QRectF bar(const LaneFinding& finding) const;

private:
    [[nodiscard]] QRectF span(TimeRange range, double y, double height, double leastWidth) const;
};

/// The value that fills a lagometer. Round trips share one, so that lanes can be compared.
double meterTop(const Lane& lane, const std::vector<Lane>& all);

void paintLane(QPainter& painter, const Lane& lane, const LaneArea& area, double meterTop,
               std::optional<int> chosenFinding);

/// The label and the note, in the `width` to the left of the lane.
void paintLaneHeading(QPainter& painter, const Lane& lane, const LaneArea& area, int width);

QString nameOf(Hole::Kind kind);

} // namespace seedscope
