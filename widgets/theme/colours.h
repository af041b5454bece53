#pragma once

#include "widgets/theme/theme.h"

namespace seedscope {

/// Sets what `theme` gives. Unlike `applyTheme`, it needs no widgets.
void chooseColours(ThemeKind kind);

} // namespace seedscope
