#pragma once

#include "genlib/core/layers.h"
#include "genlib/formats/tiled/map.h"

#include <functional>

namespace seedscope::tiled {

/// Calls `visit` for each of the designer's objects that stands for one of these types of node,
/// with the tile that it is on.
void forEachNodeObject(Map& map, std::span<const MarkerType> types,
                       const std::function<void(Object&, Cell)>& visit);

} // namespace seedscope::tiled
