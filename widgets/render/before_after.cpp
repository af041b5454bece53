#include "widgets/render/before_after.h"

#include "widgets/render/glyphs.h"
#include "widgets/render/legend.h"
#include "widgets/render/picture.h"

#include <QPainter>

namespace seedscope {
namespace {

constexpr QRgb paper = 0x1f232b;
constexpr QRgb canvas = 0x14161c;
constexpr QRgb ink = 0xe3e6ec;
constexpr QRgb mutedInk = 0x9aa2b1;

constexpr int gap = 16;
constexpr int lineHeight = 28;
constexpr int panelWidth = 560;

/// A result, and where its origin lies in the coordinates of the earlier one.
struct Placed {
    std::optional<Picture> picture;
    Point origin;

    void paint(QPainter& painter, Viewport view) const {
        if (picture) {
            view.origin = view.origin - origin;
            painter.fillRect(view.toScreen(picture->artifact().bounds),
                             QColor::fromRgba(picture->artifact().ground));
            picture->paint(painter, view);
        }
    }

    [[nodiscard]] QRectF area() const {
        const Rect bounds = picture ? picture->artifact().bounds : Rect();
        return {bounds.x + origin.x, bounds.y + origin.y, bounds.width, bounds.height};
    }
};

Placed placed(const Artifact* artifact, Point anchor) {
    return artifact != nullptr ? Placed{Picture(*artifact), anchor - artifact->anchor} : Placed();
}

Rect rectOf(const QRectF& area) {
    return {area.x(), area.y(), area.width(), area.height()};
}

/// A room that gains a door is placed by its corner, which says little of where to look.
QRectF changedArea(std::span<const LayerDifference> differences) {
    QRectF area;
    for (const LayerDifference& layer : differences) {
        if (!layer.box.empty() && (layer.kind != RoomsLayer::kind || area.isEmpty())) {
            area |= QRectF(layer.box.least.x, layer.box.least.y, layer.box.size().x,
                           layer.box.size().y);
        }
    }
    return area;
}

void write(QPainter& painter, const QRect& box, const QString& text, int pixels, QRgb colour,
           Qt::Alignment alignment = Qt::AlignLeft) {
    QFont font("Inter");
    font.setPixelSize(pixels);
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(box, alignment | Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, box.width()));
}

/// From right to left, so that it ends where `line` does.
void writeLegend(QPainter& painter, QRect line, const Artifact& changes) {
    std::vector<LegendEntry> entries;
    for (const Layer& layer : changes.layers) {
        if (const auto* curves = std::get_if<CurvesLayer>(&layer.content);
            curves != nullptr && curves->items.empty()) {
            continue;
        }
        for (LegendEntry entry : legendOf(layer)) {
            entry.name = entry.name.isEmpty() ? "old curve" : entry.name;
            if (std::ranges::count(entries, entry.name, &LegendEntry::name) == 0) {
                entries.insert(entries.begin(), std::move(entry));
            }
        }
    }
    constexpr int mark = 10;
    for (const auto& [name, colour, glyph] : entries) {
        write(painter, line, name, 12, mutedInk, Qt::AlignRight);
        const int left = line.right() - painter.fontMetrics().horizontalAdvance(name) - mark - 4;
        const QRectF box(left, line.center().y() - mark / 2.0 + 1, mark, mark);
        glyph ? drawGlyph(painter, *glyph, box.center(), mark, colour)
              : painter.fillRect(box, colour);
        line.setRight(left - mark);
    }
}

struct Panels {
    Placed before;
    Placed after;
    Placed changes;
    QRectF changed;

    void paintPanel(QPainter& painter, int panel, const Viewport& view) const {
        const QRect whole({0, 0}, view.size.toSize());
        painter.fillRect(whole, canvas);
        const Placed& shown = panel == 0 ? before : panel == 1 ? after : changes;
        if (!shown.picture) {
            write(painter, whole, panel < 2 ? "The seed failed" : "Nothing to compare", 14,
                  mutedInk, Qt::AlignHCenter);
            return;
        }
        if (panel < 2) {
            shown.paint(painter, view);
            return;
        }
        after.paint(painter, view);
        painter.fillRect(whole, QColor(qRed(canvas), qGreen(canvas), qBlue(canvas), 185));
        changes.paint(painter, view);
        if (!changed.isEmpty()) {
            painter.setPen(QPen(QColor(ink), 1, Qt::DashLine));
            painter.setBrush(Qt::NoBrush);
            painter.drawRect(view.toScreen(rectOf(changed)).adjusted(-6, -6, 6, 6).toRect());
        }
    }
};

} // namespace

QImage beforeAndAfter(const Artifact* before, const Artifact* after,
                      std::span<const LayerDifference> differences, const QString& heading) {
    const Point anchor = (before != nullptr ? before : after)->anchor;
    const std::optional<Difference> difference = before != nullptr && after != nullptr
                                                     ? std::optional(differenceOf(*before, *after))
                                                     : std::nullopt;
    const Panels panels = {placed(before, anchor), placed(after, anchor),
                           placed(difference ? &difference->picture : nullptr, anchor),
                           changedArea(differences)};

    const QRectF whole = panels.before.area() | panels.after.area();
    std::vector<QRectF> rows = {whole};
    constexpr double surroundings = 8;
    const QRectF near =
        panels.changed.adjusted(-surroundings, -surroundings, surroundings, surroundings);
    if (!panels.changed.isEmpty() && near.width() < whole.width() / 2 &&
        near.height() < whole.height() / 2) {
        rows.push_back(near);
    }
    const double shape = std::clamp(whole.height() / std::max(whole.width(), 1.0), 0.5, 1.25);
    const QSize panel(panelWidth, static_cast<int>(panelWidth * shape));

    const int top = gap / 2 + 2 * lineHeight;
    QImage image(3 * (panelWidth + gap) + gap,
                 top + static_cast<int>(rows.size()) * (panel.height() + gap),
                 QImage::Format_RGB32);
    image.fill(QColor(paper));
    QPainter painter(&image);
    write(painter, {gap, gap / 2, image.width() - 2 * gap, lineHeight}, heading, 16, ink);
    int column = 0;
    for (const char* title : {"Before", "After", "Difference"}) {
        const QRect line(gap + column * (panelWidth + gap), top - lineHeight, panelWidth,
                         lineHeight);
        write(painter, line, title, 13, mutedInk);
        if (column == 2 && difference) {
            writeLegend(painter, line, difference->picture);
        }
        for (int row = 0; row < std::ssize(rows); ++row) {
            painter.save();
            painter.translate(line.left(), top + row * (panel.height() + gap));
            painter.setClipRect(QRect({0, 0}, panel));
            panels.paintPanel(painter, column,
                              Viewport::fitting(rectOf(rows[row]), panel, gap / 2.0));
            painter.restore();
        }
        ++column;
    }
    return image;
}

} // namespace seedscope
