#pragma once

#include "netdebug/capture/capture.h"
#include "netdebug/diagnosis/finding.h"

namespace seedscope {

/// `Unexplained` for one that a later version has named.
Cause causeOf(const CapturedFinding& stored);

/// A fault's cause shows in how it began. If that was before the clip that it was found in, the
/// finding takes the cause that the whole run gave. True if that changed it.
bool correctWithHindsight(Finding& finding, const Incident& incident);

} // namespace seedscope
