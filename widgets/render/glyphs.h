#pragma once

#include "genlib/core/layers.h"

#include <QColor>
#include <QPointF>

class QPainter;

namespace seedscope {

/// `size` pixels across, with a dark rim that sets it off from any ground.
void drawGlyph(QPainter& painter, Glyph glyph, QPointF centre, double size, const QColor& colour);

} // namespace seedscope
