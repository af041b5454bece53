#pragma once

#include "genlib/formats/tiled/sprites.h"

#include <QImage>

namespace seedscope {

/// Draws Tiled maps as Tiled does, but for shapes and text. Keeps the images that it has prepared.
class MapPainter {
public:
    /// What the map's sprites cover, in its pixels.
    static QRectF extentOf(const tiled::Map& map);

    /// The part `area` of the map, with `scale` pixels for one of the map's.
    QImage draw(const tiled::Map& map, const QRect& area, double scale = 1);

private:
    const QImage& imageOf(const tiled::Sprite& sprite);

    std::map<std::tuple<std::string, Colour, Colour>, QImage> images_;
};

} // namespace seedscope
