#pragma once

#include "netdebug/capture/open_trace.h"
#include "netdebug/diagnosis/monitor.h"

namespace seedscope {

/// Whose clock a range is on: the peer with that label, or else the server that has most of the
/// range, or with no server such a client.
Result<PeerId> leaderFor(const Trace& trace, TimeSpan range, const std::string& label = {});

/// Diagnoses the minute before a range and some seconds after it, so that the work does not grow
/// with the recording. Where only motion places a client, that takes the whole run.
Result<Monitor> diagnoseAround(const OpenedRun& run, PeerId leader, TimeSpan range);

} // namespace seedscope
