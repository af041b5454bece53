#include "widgets/theme/theme.h"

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

Theme darkTheme() {
    return {.kind = ThemeKind::Dark,
            .canvas = 0x14161c,
            .window = 0x1a1d24,
            .panel = 0x1f232b,
            .field = 0x2a2f3a,
            .hover = 0x343a47,
            .border = 0x30353f,
            .text = 0xe3e6ec,
            .muted = 0x9aa2b1,
            .faint = 0x5f6675,
            .accent = 0x62a8ff,
            .accentFill = 0x2f74d6,
            .good = 0x43c59e,
            .warning = 0xf0b232,
            .danger = 0xff7a70,
            .series = {0x56b4e9, 0xf0a830, 0x35c59b, 0xd98cc0, 0xf0e442, 0xa89bff}};
}

Theme lightTheme() {
    return {.kind = ThemeKind::Light,
            .canvas = 0xe4e7ec,
            .window = 0xf1f3f6,
            .panel = 0xfafbfc,
            .field = 0xebeef2,
            .hover = 0xdde2e9,
            .border = 0xd3d8e0,
            .text = 0x1d222b,
            .muted = 0x5b6473,
            .faint = 0xa3aab6,
            .accent = 0x1c66cc,
            .accentFill = 0x2370db,
            .good = 0x0c8060,
            .warning = 0x9c6500,
            .danger = 0xc2352a,
            .series = {0x0072b2, 0xc27c00, 0x00896a, 0xb3568f, 0x857c00, 0x6553d6}};
}

Theme& current() {
    static Theme held = darkTheme();
    return held;
}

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

const Theme& theme() {
    return current();
}

void applyTheme(ThemeKind kind) {
    current() = kind == ThemeKind::Dark ? darkTheme() : lightTheme();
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
