#pragma once

#include "genlib/core/generator.h"

namespace seedscope {

/// Its layers are `tiles` (grid), `shading` (image) and `height` (field).
Generator islandGenerator();

} // namespace seedscope
