#pragma once

#include "genlib/core/generator.h"

namespace seedscope {

/// Its layers are `tiles` (grid), `graph` and `nodes` (markers).
Generator diggerGenerator();

} // namespace seedscope
