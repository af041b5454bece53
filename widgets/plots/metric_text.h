#pragma once

#include "genlib/core/generator.h"

#include <QString>

// How the plots and the sheet write numbers.
namespace seedscope {

/// "12,345".
QString countText(std::uint64_t count);

/// "4.2%". Nothing but none is 0%, and nothing but all is 100%.
QString shareText(std::uint64_t part, std::uint64_t all);

/// To four digits or so, without the unit. A share is a percentage.
QString valueText(const Metric& metric, double value, int digits = 4);

/// "3 to 5", "≥ 3" or "4".
QString rangeText(const Metric& metric, Range range);

} // namespace seedscope
