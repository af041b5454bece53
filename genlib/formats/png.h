#pragma once

#include "genlib/core/layers.h"
#include "genlib/core/result.h"

namespace seedscope {

/// Any kind of PNG as 8 bits a channel. Gamma and colour profiles are ignored: a sprite's colours
/// are codes, and mean what the editor's colour picker showed.
Result<Raster<Colour>> decodePng(std::string_view bytes, int longestSide);

} // namespace seedscope
