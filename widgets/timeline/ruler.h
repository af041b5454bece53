#pragma once

#include "widgets/timeline/time_range.h"

#include <QRect>

#include <span>

class QPainter;

namespace seedscope {

inline constexpr int rulerHeight = 22;

/// Round times that lie at least `spacing` pixels apart, each with its label.
std::vector<std::pair<double, QString>> ticksOf(const TimeScale& scale, double spacing);

/// Labels along the top, and a faint line from each down to `bottom`.
void paintRuler(QPainter& painter, const TimeScale& scale, int bottom);

void paintLoop(QPainter& painter, const TimeScale& scale, TimeRange loop, int bottom);
void paintCursor(QPainter& painter, double x, int bottom);

/// The whole run in one thin strip at `y`, with the view as its handle.
void paintStrip(QPainter& painter, const TimeScale& whole, int y, TimeRange view,
                std::span<const TimeRange> findings);

} // namespace seedscope
