#include "widgets/theme/theme.h"

#include "widgets/theme/colours.h"

#include <QApplication>
#include <QFile>
#include <QPalette>
#include <QProxyStyle>

namespace seedscope {
namespace {

/// Fusion, except that a slider jumps to where it is pressed and dialog buttons have no icons.
class StudioStyle : public QProxyStyle {
public:
    StudioStyle() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        switch (hint) {
        case SH_Slider_AbsoluteSetButtons:
            return Qt::LeftButton;
        case SH_DialogButtonBox_ButtonsHaveIcons:
            return 0;
        default:
            return QProxyStyle::styleHint(hint, option, widget, data);
        }
    }
};

QPalette paletteOf(const Theme& colours) {
    QPalette palette(colours.field, colours.panel);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, colours.faint);
    }
    palette.setColor(QPalette::Base, colours.panel);
    palette.setColor(QPalette::AlternateBase, colours.window);
    palette.setColor(QPalette::ToolTipBase, colours.field);
    palette.setColor(QPalette::PlaceholderText, colours.muted);
    palette.setColor(QPalette::Highlight, colours.accentFill);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, colours.accent);
    return palette;
}

QString styleSheetOf(const Theme& colours) {
    QFile file(":/themes/studio.qss");
    file.open(QFile::ReadOnly);
    QString sheet = QString::fromUtf8(file.readAll());
    // A name comes before any that it begins with.
    const std::pair<const char*, QColor> names[] = {
        {"@canvas", colours.canvas},   {"@window", colours.window},
        {"@panel", colours.panel},     {"@field", colours.field},
        {"@hover", colours.hover},     {"@border", colours.border},
        {"@text", colours.text},       {"@muted", colours.muted},
        {"@faint", colours.faint},     {"@accentFill", colours.accentFill},
        {"@accent", colours.accent},   {"@good", colours.good},
        {"@warning", colours.warning}, {"@danger", colours.danger}};
    for (const auto& [name, colour] : names) {
        sheet.replace(name, colour.name());
    }
    return sheet;
}

} // namespace

void applyTheme(ThemeKind kind) {
    chooseColours(kind);
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle(new StudioStyle);
        QFont font("Inter");
        font.setPixelSize(13);
        QApplication::setFont(font);
    }
    QApplication::setPalette(paletteOf(theme()));
    qApp->setStyleSheet(styleSheetOf(theme()));
}

QFont monospaceFont() {
    QFont font("DejaVu Sans Mono");
    font.setStyleHint(QFont::Monospace);
    font.setPixelSize(12);
    return font;
}

} // namespace seedscope
