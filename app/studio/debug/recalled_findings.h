#pragma once

#include "netdebug/capture/capture.h"
#include "netdebug/diagnosis/finding.h"

namespace seedscope {

/// Adds each of a capture's findings that is not among `found`: a clip may be too short to show it.
std::vector<Finding> withRecalled(std::vector<Finding> found, const Capture& capture,
                                  const Trace& trace);

inline bool isRecalled(const Finding& finding) {
    return finding.number < 0;
}

} // namespace seedscope
