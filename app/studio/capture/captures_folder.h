#pragma once

#include "netdebug/capture/capture.h"

#include <QString>

class QWidget;

namespace seedscope {

/// Where the capture key writes. It may not exist yet.
QString capturesFolder();
void setCapturesFolder(const QString& folder);

/// Makes an empty file in `folder`, under a name that tells what the capture is of and that no
/// other file has.
Result<QString> claimCaptureName(const QString& folder, const Capture& capture);

/// In the system's file manager.
void showInFolder(const QString& file);

} // namespace seedscope
