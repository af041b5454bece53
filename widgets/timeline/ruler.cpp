#include "widgets/timeline/ruler.h"

#include "genlib/core/round_step.h"
#include "widgets/theme/theme.h"
#include "widgets/world/peer_look.h"

#include <QPainter>

namespace seedscope {

std::vector<std::pair<double, QString>> ticksOf(const TimeScale& scale, double spacing) {
    constexpr double digitWidth = 7;
    // A clock may count from 1970, which takes ten digits.
    const double digits = std::log10(std::max(1000.0, std::abs(scale.range.to))) - 3;
    const double step = roundStep((spacing + digits * digitWidth) * scale.secondsPerPixel());
    const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 1e-9)));
    const double first = std::ceil(scale.range.from / step);
    std::vector<std::pair<double, QString>> ticks;
    for (int i = 0; i <= scale.width / spacing && (first + i) * step <= scale.range.to; ++i) {
        ticks.emplace_back((first + i) * step, timeText((first + i) * step, decimals));
    }
    return ticks;
}

void paintRuler(QPainter& painter, const TimeScale& scale, int bottom) {
    setTextSize(painter, 10);
    painter.setPen(theme().muted);
    for (const auto& [t, label] : ticksOf(scale, 72)) {
        const int x = qRound(scale.x(t));
        painter.fillRect(x, 6, 1, bottom - 6, theme().border);
        if (x + 5 + painter.fontMetrics().horizontalAdvance(label) < scale.left + scale.width) {
            painter.drawText(x + 5, rulerHeight - 7, label);
        }
    }
}

void paintLoop(QPainter& painter, const TimeScale& scale, TimeRange loop, int bottom) {
    const int left = qRound(scale.x(loop.from));
    const int right = qRound(scale.x(loop.to));
    QColor tint = theme().accent;
    tint.setAlphaF(0.06F);
    painter.fillRect(left, 2, right - left, bottom - 2, tint);
    painter.fillRect(left, 2, right - left, 2, theme().accent);
    painter.fillRect(left - 1, 2, 2, rulerHeight - 6, theme().accent);
    painter.fillRect(right - 1, 2, 2, rulerHeight - 6, theme().accent);
}

void paintCursor(QPainter& painter, double x, int bottom) {
    x = std::round(x);
    painter.fillRect(QRectF(x, 8, 1, bottom - 8), theme().text);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().window);
    painter.setBrush(theme().text);
    const QPolygonF head{{-5.5, 4.5}, {5.5, 4.5}, {5.5, 12}, {0, 18}, {-5.5, 12}};
    painter.drawPolygon(head.translated(x + 0.5, 0));
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void paintStrip(QPainter& painter, const TimeScale& whole, int y, TimeRange view,
                std::span<const TimeRange> findings) {
    const auto draw = [&](TimeRange range, double height, double least, const QColor& colour) {
        range = range.cutTo(whole.range);
        const double width = std::max(least, whole.x(range.to) - whole.x(range.from));
        const double left = std::min(whole.x(range.from), whole.left + whole.width - width);
        painter.setBrush(colour);
        painter.drawRoundedRect(QRectF(left, y - height / 2, width, height), height / 2,
                                height / 2);
    };
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    draw(whole.range, 2, 0, theme().border);
    QColor handle = theme().faint;
    handle.setAlphaF(0.5F);
    draw(view, 6, 16, handle);
    for (const TimeRange& finding : findings) {
        draw(finding, 2, 3, theme().danger);
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
}

} // namespace seedscope
