#include "widgets/hud/hud.h"

#include "widgets/theme/theme.h"

#include <QLocale>
#include <QPainter>

namespace seedscope {
namespace {

constexpr int padding = 10;
constexpr int lineHeight = 19;
constexpr int nameWidth = 120;
constexpr int markWidth = 18;
constexpr int columnGap = 18;
constexpr int widestOthers = 640;
constexpr const char* absent = "–";

constexpr std::pair<const char*, const char*> columns[] = {
    {"frameTime", QT_TRANSLATE_NOOP("seedscope::Hud", "Frame time")},
    {"calls", QT_TRANSLATE_NOOP("seedscope::Hud", "Calls")},
    {"drawCalls", QT_TRANSLATE_NOOP("seedscope::Hud", "Draw calls")},
    {"textureBindings", QT_TRANSLATE_NOOP("seedscope::Hud", "Texture bindings")},
    {"shaderSwitches", QT_TRANSLATE_NOOP("seedscope::Hud", "Shader switches")},
    {"vertexCount", QT_TRANSLATE_NOOP("seedscope::Hud", "Vertices")},
};

Hud::Row rowOf(std::optional<PeerLook> look, const QString& name,
               std::map<std::string, double> counters) {
    Hud::Row row{look, {name}};
    for (const auto& [key, title] : columns) {
        const auto counter = counters.extract(key);
        if (!counter) {
            row.cells << absent;
        } else if (counter.key() == "frameTime") {
            row.cells << QString::number(counter.mapped() * 1000, 'f', 2) + " ms";
        } else {
            row.cells << QLocale().toString(counter.mapped(), 'f', 0);
        }
    }
    QStringList others;
    for (const auto& [key, value] : counters) {
        others << shortText(key) + ' ' + roughText(value);
    }
    row.others = others.join(" · ");
    return row;
}

} // namespace

Hud::Hud() {
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

void Hud::showCounters(std::span<const PlacedPeer> peers, double t, double studioFrameTime) {
    rows_ = {{{}, {QString()}}};
    for (const auto& [key, title] : columns) {
        rows_.front().cells << tr(title);
    }
    for (const PlacedPeer& placed : peers) {
        // A live cursor waits for the slowest peer, and so is never far past any peer's end.
        constexpr double grace = 2;
        const double own = t - placed.offset;
        std::map<std::string, double> counters;
        for (const Track* track : placed.tracks) {
            counters.merge(track->countersAt(own));
        }
        if (!counters.empty() && own < placed.frames->lastTime() + grace) {
            rows_.push_back(rowOf(PeerLook::of(*placed.peer), shortText(placed.peer->label),
                                  std::move(counters)));
        }
    }
    rows_.push_back(rowOf({}, tr("This studio"), {{"frameTime", studioFrameTime}}));
    const auto withOthers =
        std::ranges::count(rows_, false, [](const Row& row) { return row.others.isEmpty(); });
    setFixedHeight(static_cast<int>(std::ssize(rows_) + withOthers) * lineHeight + 2 * padding);
    update();
}

void Hud::paintEvent(QPaintEvent* /*event*/) {
    if (rows_.empty()) {
        return;
    }
    QPainter painter(this);
    setTextSize(painter, 12);
    const QFontMetrics metrics = painter.fontMetrics();
    QList<int> edges{padding + markWidth + nameWidth};
    for (qsizetype i = 1; i < rows_.front().cells.size(); ++i) {
        // A counter that nobody sends takes no room from the canvas.
        const bool sent = std::any_of(rows_.begin() + 1, rows_.end(),
                                      [i](const Row& row) { return row.cells[i] != absent; });
        const int width = std::max(metrics.horizontalAdvance(rows_.front().cells[i]),
                                   metrics.horizontalAdvance("000,000"));
        edges << edges.back() + (sent ? columnGap + width : 0);
    }
    int right = edges.back();
    for (const Row& row : rows_) {
        right = std::max(right,
                         std::min(padding + markWidth + metrics.horizontalAdvance(row.others) + 2,
                                  widestOthers));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().border);
    painter.setBrush(theme().panel);
    painter.drawRoundedRect(QRectF(0.5, 0.5, right + padding, height() - 1), 6, 6);

    QRect line(padding + markWidth, padding, right - padding - markWidth, lineHeight);
    for (const Row& row : rows_) {
        if (row.look) {
            row.look->draw(painter, QPointF(padding + 6, line.center().y() + 1), 10);
        }
        painter.setPen(&row == &rows_.front() ? theme().muted : theme().text);
        painter.drawText(line, Qt::AlignVCenter,
                         metrics.elidedText(row.cells.front(), Qt::ElideRight, nameWidth));
        for (qsizetype i = 1; i < row.cells.size(); ++i) {
            if (edges[i] > edges[i - 1]) {
                painter.drawText(QRect(0, line.top(), edges[i], lineHeight),
                                 Qt::AlignVCenter | Qt::AlignRight, row.cells[i]);
            }
        }
        line.translate(0, lineHeight);
        if (!row.others.isEmpty()) {
            painter.setPen(theme().muted);
            painter.drawText(line, Qt::AlignTop,
                             metrics.elidedText(row.others, Qt::ElideRight, line.width()));
            line.translate(0, lineHeight);
        }
    }
}

} // namespace seedscope
