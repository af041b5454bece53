#pragma once

#include <QGuiApplication>

namespace seedscope::cli {

/// While it lives, pictures can hold text, with or without a display.
class Fonts {
public:
    Fonts() {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qunsetenv("QT_QPA_PLATFORMTHEME"); // A desktop's theme would look for its display.
        application_.emplace(argumentCount_, nullptr);
    }

private:
    int argumentCount_ = 0;
    std::optional<QGuiApplication> application_;
};

} // namespace seedscope::cli
