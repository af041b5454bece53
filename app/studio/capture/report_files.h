#pragma once

#include "netdebug/capture/capture.h"

#include <QString>

class QWidget;

namespace seedscope {

/// Asks for a file of that extension, and suggests the name of `like`. Empty if the user backs out.
QString askForFileLike(QWidget* window, const QString& title, const QString& like,
                       const QString& extension);

/// Writes the report as a PNG or an HTML page, by the name of `target`.
Result<void> exportReport(const Capture& capture, const QString& target);

} // namespace seedscope
