#pragma once

#include "widgets/render/inspect.h"

namespace seedscope {

/// A small table beside `pointer`, on whichever side keeps it within `area`.
void paintFactCard(QPainter& painter, const std::vector<Fact>& facts, QPointF pointer, QRect area);

} // namespace seedscope
