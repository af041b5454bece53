#include "widgets/canvas/fact_card.h"

#include "widgets/theme/theme.h"

#include <QPainter>

namespace seedscope {

void paintFactCard(QPainter& painter, const std::vector<Fact>& facts, QPointF pointer, QRect area) {
    constexpr int padding = 8;
    constexpr int gap = 14;
    constexpr int widestColumn = 260;
    QFont font = painter.font();
    font.setPixelSize(12);
    painter.setFont(font);
    const QFontMetrics metrics(font);
    const int lineHeight = metrics.height() + 2;
    const auto widthOf = [&](QString Fact::* text) {
        int widest = 0;
        for (const Fact& fact : facts) {
            widest = std::max(widest, metrics.horizontalAdvance(fact.*text) + 2);
        }
        return std::min(widest, widestColumn);
    };
    const int names = widthOf(&Fact::name);
    const int values = widthOf(&Fact::value);

    QRect card(
        pointer.toPoint() + QPoint(gap, gap),
        QSize(names + gap + values + 2 * padding, std::ssize(facts) * lineHeight + 2 * padding));
    if (card.right() > area.right()) {
        card.moveRight(card.left() - 2 * gap);
    }
    if (card.bottom() > area.bottom()) {
        card.moveBottom(card.top() - 2 * gap);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().border);
    painter.setBrush(theme().panel);
    painter.drawRoundedRect(QRectF(card).translated(0.5, 0.5), 6, 6);

    QPoint at = card.topLeft() + QPoint(padding, padding + 1 + metrics.ascent());
    for (const Fact& fact : facts) {
        painter.setPen(theme().muted);
        painter.drawText(at, metrics.elidedText(fact.name, Qt::ElideRight, names));
        painter.setPen(theme().text);
        painter.drawText(at + QPoint(names + gap, 0),
                         metrics.elidedText(fact.value, Qt::ElideRight, values));
        at.ry() += lineHeight;
    }
}

} // namespace seedscope
