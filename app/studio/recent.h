#pragma once

#include <QStringList>

namespace seedscope {

inline constexpr const char* recentFilesKey = "design/recent";

/// The recipes and captures that were last opened or saved, the newest first.
QStringList recentFiles();

/// Puts the entry first in the short list that the settings keep under `key`.
void noteRecent(const QString& entry, const char* key = recentFilesKey);

} // namespace seedscope
