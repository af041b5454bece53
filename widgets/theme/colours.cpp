#include "widgets/theme/colours.h"

namespace seedscope {
namespace {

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

} // namespace

const Theme& theme() {
    return current();
}

void chooseColours(ThemeKind kind) {
    current() = kind == ThemeKind::Dark ? darkTheme() : lightTheme();
}

} // namespace seedscope
