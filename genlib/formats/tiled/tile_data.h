#pragma once

#include "genlib/formats/tiled/map.h"

namespace seedscope::tiled {

/// The tiles in `holder`, which is `data` itself or one of its chunks. Throws `Refusal` unless
/// there are just enough for `size`, and never unpacks more.
Raster<Gid> decodeTiles(const Element& data, const Element& holder, Cell size);

/// A `data` element: CSV, which every engine reads, or for a very large layer zlib.
Element encodeTiles(const Raster<Gid>& tiles);

} // namespace seedscope::tiled
