#pragma once

#include <QGuiApplication>
#include <QLoggingCategory>

namespace seedscope::cli {

/// While it lives, pictures can hold text, with or without a display.
class Fonts {
public:
    Fonts() {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qunsetenv("QT_QPA_PLATFORMTHEME"); // A desktop's theme would look for its display.
        // Outside a desktop session, as in CI, Qt warns of XDG_RUNTIME_DIR.
        QLoggingCategory::setFilterRules("default.warning=false");
        application_.emplace(argumentCount_, nullptr);
    }

private:
    int argumentCount_ = 0;
    std::optional<QGuiApplication> application_;
};

} // namespace seedscope::cli
