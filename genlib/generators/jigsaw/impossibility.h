#pragma once

#include "genlib/generators/jigsaw/phases.h"

namespace seedscope {

/// Why no seed can place a room that has to be placed, if none can. Growth only knows where it
/// got stuck, which is seldom where the fault is.
std::optional<std::string> findImpossibility(const Catalogue& catalogue, const JigsawRules& rules);

} // namespace seedscope
