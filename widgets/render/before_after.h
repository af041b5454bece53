#pragma once

#include "genlib/explore/difference.h"

#include <QImage>

namespace seedscope {

/// Two results side by side at one scale, and then what differs, under a line of plain text.
/// Changes that lie close together get a second row, from nearer. Either result may be null, but
/// not both. It draws text, so it needs a `QGuiApplication`.
QImage beforeAndAfter(const Artifact* before, const Artifact* after,
                      std::span<const LayerDifference> differences, const QString& heading);

} // namespace seedscope
