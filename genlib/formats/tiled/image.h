#pragma once

#include "genlib/formats/tiled/map.h"

namespace seedscope::tiled {

/// The size that a PNG file's header states.
std::optional<Cell> pngSize(std::string_view bytes);

/// With no `bytes`, the pixels are encoded.
std::shared_ptr<const Image> makeImage(std::string name, Raster<Colour> pixels,
                                       std::string bytes = {});

/// A tile of plain colour for each entry, in order, with `name` and `walkable` as properties.
TilesetPointer tilesetOf(const std::string& name, const std::vector<TileKind>& legend,
                         Cell tileSize);

} // namespace seedscope::tiled
