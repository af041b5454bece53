#include "widgets/render/art_map.h"

#include <QPainter>

namespace seedscope {
namespace {

QTransform transformOf(const tiled::Frame& frame, Cell size = {1, 1}) {
    return {frame.across.x / size.x, frame.across.y / size.x, frame.down.x / size.y,
            frame.down.y / size.y,   frame.origin.x,          frame.origin.y};
}

} // namespace

QRectF MapPainter::extentOf(const tiled::Map& map) {
    QRectF extent;
    forEachSprite(map, [&](const tiled::Sprite& sprite) {
        extent |= transformOf(sprite.frame).mapRect(QRectF(0, 0, 1, 1));
    });
    return extent;
}

const QImage& MapPainter::imageOf(const tiled::Sprite& sprite) {
    const tiled::ImageUse& use = sprite.cutout.from;
    QImage& image = images_[{use.image->digest, use.transparent, sprite.tint}];
    if (image.isNull()) {
        const Raster<Colour>& pixels = use.image->pixels;
        image = QImage(pixels.width(), pixels.height(), QImage::Format_ARGB32_Premultiplied);
        std::ranges::transform(pixels.values(), reinterpret_cast<QRgb*>(image.bits()),
                               [&](Colour pixel) {
                                   return pixel == use.transparent
                                              ? 0
                                              : qPremultiply(tiled::multiplied(pixel, sprite.tint));
                               });
    }
    return image;
}

QImage MapPainter::draw(const tiled::Map& map, const QRect& area, double scale) {
    QImage picture((area.size() * scale).expandedTo({1, 1}), QImage::Format_ARGB32_Premultiplied);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    const QTransform view =
        QTransform::fromTranslate(-area.x(), -area.y()) * QTransform::fromScale(scale, scale);
    forEachSprite(map, [&](const tiled::Sprite& sprite) {
        const auto& [from, corner, size] = sprite.cutout;
        painter.setTransform(transformOf(sprite.frame, size) * view);
        painter.setOpacity(sprite.opacity);
        if (sprite.repeatsAcross || sprite.repeatsDown) {
            const QRectF all =
                QRectF(area).translated(-sprite.frame.origin.x, -sprite.frame.origin.y);
            painter.fillRect(QRectF(sprite.repeatsAcross ? all.x() : 0,
                                    sprite.repeatsDown ? all.y() : 0,
                                    sprite.repeatsAcross ? all.width() : size.x,
                                    sprite.repeatsDown ? all.height() : size.y),
                             imageOf(sprite));
        } else {
            painter.drawImage(0, 0, imageOf(sprite), corner.x, corner.y, size.x, size.y);
        }
    });
    return picture;
}

} // namespace seedscope
