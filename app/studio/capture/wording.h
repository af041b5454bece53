#pragma once

#include "netdebug/capture/capture.h"

#include <QString>

// How the studio speaks of a capture.
namespace seedscope {

/// "4 Jan 2027, 16:20 · Seedscope 0.5.0", in local time.
QString whenAndBy(const Capture& capture);

/// As much of the note as a panel has room for, or that there is none.
QString noteOf(const Capture& capture);

/// "jigsaw, seed 42" or "3 peers · speed-mismatch".
QString subjectOf(const Capture& capture);

} // namespace seedscope
