#pragma once

#include "genlib/core/generator.h"

namespace seedscope {

/// Its layers are `tiles` (grid), `rooms`, `graph` and `nodes` (markers).
Generator jigsawGenerator();

} // namespace seedscope
