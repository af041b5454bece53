#include "widgets/world/peer_look.h"

#include "netdebug/diagnosis/finding.h"
#include "widgets/render/glyphs.h"
#include "widgets/theme/theme.h"

#include <QPainter>

namespace seedscope {

PeerLook PeerLook::of(const Peer& peer) {
    return {peer.isServer(), peer.seat};
}

QColor PeerLook::colour() const {
    return isServer ? theme().text : theme().series[seat % theme().series.size()];
}

Glyph PeerLook::glyph() const {
    // Five shapes against six colours: no pair comes again before the 31st client.
    constexpr Glyph glyphs[] = {Glyph::Diamond, Glyph::Triangle, Glyph::Square, Glyph::Star,
                                Glyph::Cross};
    return isServer ? Glyph::Dot : glyphs[seat % std::size(glyphs)];
}

void PeerLook::draw(QPainter& painter, QPointF centre, double size) const {
    drawGlyph(painter, glyph(), centre, isServer ? size * 0.75 : size, colour());
}

QColor hitBoxColour() {
    return theme().kind == ThemeKind::Dark ? QColor(0xff4545) : QColor(0xe01414);
}

void setTextSize(QPainter& painter, int pixels) {
    QFont font = painter.font();
    font.setPixelSize(pixels);
    painter.setFont(font);
}

QString shortText(std::string_view text) {
    constexpr qsizetype longest = 48;
    constexpr qsizetype mostBytesInCharacter = 4;
    const QString line =
        QString::fromUtf8(QByteArrayView(text.substr(0, 2 * longest * mostBytesInCharacter)))
            .simplified();
    return line.size() > longest ? line.left(longest) + "…" : line;
}

QString roughText(double number) {
    return QString::fromStdString(roughly(number));
}

} // namespace seedscope
