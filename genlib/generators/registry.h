#pragma once

#include "genlib/core/generator.h"

namespace seedscope {

std::span<const Generator> generators();

/// The generator of that name in any letter case, or an error that lists the names.
Result<const Generator*> findGenerator(std::string_view name);

} // namespace seedscope
