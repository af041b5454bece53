#pragma once

#include "netdebug/capture/capture_file.h"
#include "netdebug/incident/redactor.h"
#include "netdebug/trace/scribe.h"

namespace seedscope::capture {

/// Gives a scribe one peer's lines for a span of its own time, opening with all that held then.
/// Each space keeps the frames just outside the span too, so that its ends can be shown. Reads
/// only the passages that bear on it. May throw `Trouble`.
void copyExcerpt(CaptureFile& file, PeerId peer, TimeSpan span, Redactor& redactor, Scribe& scribe);

} // namespace seedscope::capture
