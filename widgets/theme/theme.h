#pragma once

#include <QColor>
#include <QFont>

#include <array>

namespace seedscope {

enum class ThemeKind { Dark, Light };

/// The one palette. `resources/themes/studio.qss` names these as `@window`, `@panel` and so on.
struct Theme {
    ThemeKind kind = ThemeKind::Dark;
    QColor canvas; ///< Behind pictures and plots.
    QColor window; ///< Bars.
    QColor panel;  ///< Side panels and menus.
    QColor field;  ///< Text fields and buttons.
    QColor hover;
    QColor border;
    QColor text;
    QColor muted;
    QColor faint; ///< Disabled text.
    QColor accent;
    QColor accentFill; ///< Behind white text.
    QColor good;
    QColor warning;
    QColor danger;
    /// For lines and marks that tell things apart. None is red, and they differ under the common
    /// kinds of colour blindness.
    std::array<QColor, 6> series;
};

/// The current one. Read it when painting; a widget gets `QEvent::PaletteChange` when it changes.
const Theme& theme();

/// Styles the whole application.
void applyTheme(ThemeKind kind);

QFont monospaceFont();

} // namespace seedscope
