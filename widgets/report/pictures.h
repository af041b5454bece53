#pragma once

#include "netdebug/capture/capture.h"

#include <QImage>

namespace seedscope::report {

/// All of the result, with the pin. Null if the capture has none.
QImage resultImage(const Capture& capture);

std::string pngOf(const QImage& image);

} // namespace seedscope::report
