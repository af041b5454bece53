#pragma once

#include "widgets/timeline/lane_painter.h"

#include <QImage>

namespace seedscope {

const LaneFinding* findingAt(const Lane& lane, const LaneArea& area, QPointF pointer);
const LaneMark* markAt(const Lane& lane, const LaneArea& area, QPointF pointer);

/// A tooltip for whatever is under the pointer. Peers' text in it is escaped.
QString tipAt(const Lane& lane, const LaneArea& area, QPointF pointer, const MarkReader& read);

/// Cut to a paragraph.
QString textOf(const protocol::Mark& mark);

/// Shrunk to fit. Null if the mark has none, or none that is a PNG of a screen's size.
QImage pictureOf(const protocol::Mark& mark, QSize largest);

} // namespace seedscope
