#pragma once

#include "widgets/theme/theme.h"

#include <QIcon>

namespace seedscope {

/// `resources/icons/NAME.svg`, with `currentColor` as this colour of whichever theme is current.
QIcon themedIcon(const QString& name, QColor Theme::* colour = &Theme::text);

} // namespace seedscope
