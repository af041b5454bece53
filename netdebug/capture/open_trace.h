#pragma once

#include "netdebug/trace/trace.h"

#include <filesystem>
#include <span>

namespace seedscope {

/// Reads saved streams whole.
Result<std::unique_ptr<Trace>> openTrace(std::span<const std::filesystem::path> files);

} // namespace seedscope
