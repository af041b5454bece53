#pragma once

#include "genlib/core/generator.h"

namespace seedscope {

/// Its layers include `river` and `streams` (curves), and `sites` and `villages` (markers).
Generator streamsGenerator();

} // namespace seedscope
