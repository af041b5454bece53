#pragma once

#include "genlib/explore/sweep.h"

namespace seedscope {

/// `seed`, the generator's metrics and `error`, with the line's end.
std::string csvHeader(const Generator& generator);

/// Always one line. Its numbers read back exactly, and a spreadsheet takes its error for text.
void appendCsvRow(std::string& table, const SweepRow& row, const Generator& generator);

} // namespace seedscope
