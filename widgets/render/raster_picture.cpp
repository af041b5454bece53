#include "widgets/render/raster_picture.h"

#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>

#include <map>

namespace seedscope {
namespace {

constexpr Colour shadow = 0x38000000;
constexpr Point shadowOffset = {0.25, 0.35};

/// Below this many pixels a tile, whole pixels would make the tiles visibly uneven.
constexpr double crispScale = 3;

QRectF placeOf(const QRect& tiles, Point offset, const Viewport& view) {
    return view.toScreen(Rect{tiles.x() + offset.x, tiles.y() + offset.y,
                              static_cast<double>(tiles.width()),
                              static_cast<double>(tiles.height())});
}

void paintAsShapes(QPainter& painter, const QImage& image, Point offset, const Viewport& view) {
    std::map<QRgb, QPainterPath> areas;
    for (int y = 0; y < image.height(); ++y) {
        const auto* row = reinterpret_cast<const QRgb*>(image.constScanLine(y));
        for (int x = 0, start = 0; x < image.width(); start = x) {
            while (x < image.width() && row[x] == row[start]) {
                ++x;
            }
            if (qAlpha(row[start]) != 0) {
                areas[row[start]].addRect(placeOf({start, y, x - start, 1}, offset, view));
            }
        }
    }
    for (const auto& [colour, area] : areas) {
        painter.fillPath(area, QColor::fromRgba(qUnpremultiply(colour)));
    }
}

} // namespace

RasterPicture::RasterPicture(const GridLayer& grid) : flatColours_(true) {
    std::vector<Colour> flat;
    std::vector<Colour> shadows;
    std::vector<Colour> raised;
    for (const TileKind& tile : grid.legend) {
        flat.push_back(tile.raised ? 0 : tile.colour);
        shadows.push_back(tile.raised ? shadow : 0);
        raised.push_back(tile.raised ? tile.colour : 0);
    }
    addSheet(grid.cells, flat);
    if (std::ranges::any_of(grid.legend, &TileKind::raised)) {
        addSheet(grid.cells, shadows, shadowOffset);
        addSheet(grid.cells, raised);
    }
}

RasterPicture::RasterPicture(const FieldLayer& field) {
    constexpr int top = 254;
    std::vector<Colour> palette;
    for (int level = 0; level <= top; ++level) {
        const int at = level * static_cast<int>(field.ramp.size() - 1);
        const int stop = std::min(at / top, static_cast<int>(field.ramp.size()) - 2);
        const auto blend = [&](int (*channel)(QRgb)) {
            const int from = channel(field.ramp[stop]);
            return from + (channel(field.ramp[stop + 1]) - from) * (at - stop * top) / top;
        };
        palette.push_back(qRgba(blend(qRed), blend(qGreen), blend(qBlue), blend(qAlpha)));
    }
    palette.push_back(0);
    Raster<std::uint8_t> levels(field.values.width(), field.values.height());
    std::ranges::transform(field.values.values(), levels.row(0), [&](float value) {
        return value < 0 ? top + 1 : static_cast<int>(std::min(value / field.most, 1.F) * top);
    });
    addSheet(levels, std::move(palette));
}

RasterPicture::RasterPicture(const ImageLayer& image) {
    addSheet(image.pixels, image.palette);
}

void RasterPicture::addSheet(const Raster<std::uint8_t>& indices, std::vector<Colour> palette,
                             Point offset) {
    const bool opaque = std::ranges::all_of(palette, [](QRgb c) { return qAlpha(c) == 255; });
    std::ranges::transform(palette, palette.begin(), [](QRgb c) { return qPremultiply(c); });
    palette.resize(256);
    QImage image(indices.width(), indices.height(),
                 opaque ? QImage::Format_RGB32 : QImage::Format_ARGB32_Premultiplied);
    std::ranges::transform(indices.values(), reinterpret_cast<QRgb*>(image.bits()),
                           [&](std::uint8_t index) { return palette[index]; });
    sheets_.push_back({std::move(image), offset});
}

void RasterPicture::paint(QPainter& painter, const Viewport& view) const {
    const bool asShapes = flatColours_ && painter.paintEngine()->type() == QPaintEngine::SVG;
    const Rect seen = view.visible();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, view.scale < crispScale);
    for (const auto& [image, offset] : sheets_) {
        // Qt scales in fixed point, which goes wrong on a whole map at a high zoom.
        const QRectF wanted(seen.x - 2, seen.y - 2, seen.width + 4, seen.height + 4);
        const QRect part = wanted.intersected(image.rect()).toAlignedRect();
        if (asShapes) {
            paintAsShapes(painter, image, offset, view);
        } else if (!part.isEmpty()) {
            painter.drawImage(placeOf(part, offset, view), image, part);
        }
    }
}

} // namespace seedscope
