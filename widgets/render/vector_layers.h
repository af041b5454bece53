#pragma once

#include "genlib/core/layers.h"
#include "widgets/render/viewport.h"

class QPainter;

// The layers that are drawn as shapes. Each skips what the view does not show.
namespace seedscope {

void paintLayer(QPainter& painter, const Viewport& view, const MarkersLayer& markers);
void paintLayer(QPainter& painter, const Viewport& view, const GraphLayer& graph);
void paintLayer(QPainter& painter, const Viewport& view, const CurvesLayer& curves);
void paintLayer(QPainter& painter, const Viewport& view, const RoomsLayer& rooms);

inline constexpr Colour roomOutlineColour = 0xff2aa5c9;

/// Lines between the tiles, or between every second, fourth and so on where tiles are too small.
void paintGrid(QPainter& painter, const Viewport& view, Rect area);

} // namespace seedscope
