#pragma once

#include "genlib/explore/expression.h"
#include "netdebug/capture/capture.h"

class QLabel;
class QString;

namespace seedscope {

/// Makes the label say whether the expectation holds, and with which values, or what is wrong with
/// its spelling. False in that last case.
bool showExpectation(QLabel& label, const QString& expectation, const Generator& generator,
                     const Measured& measured);

/// The same, of what a seed gave when it was captured.
bool showExpectation(QLabel& label, const QString& expectation, const CapturedSeed& seed);

} // namespace seedscope
