#pragma once

#include "netdebug/diagnosis/report.h"

namespace seedscope::cli {

/// Both also say what has changed since `before`.
void printDiagnosis(const Report& report, const std::optional<Report>& before);
void printDiagnosisJson(const Report& report, const std::optional<Report>& before);

/// On standard error, with their numbers.
void warnOfSkippedLines(const Report& report);

} // namespace seedscope::cli
