#pragma once

#include <QPointF>

class QPainter;

namespace seedscope {

inline constexpr double pinRadius = 9;
inline constexpr QPointF pinHead = {0, -20}; ///< From the tip.

/// Points at the place that a capture's note is about.
void drawPin(QPainter& painter, QPointF tip);

} // namespace seedscope
