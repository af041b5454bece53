#pragma once

#include "genlib/core/layers.h"
#include "widgets/render/viewport.h"

#include <QImage>

class QPainter;

namespace seedscope {

/// A grid, field or image layer, turned into pixels once and then painted at any zoom. It keeps
/// no reference to the layer, and may be made on any thread.
class RasterPicture {
public:
    RasterPicture() = default;
    explicit RasterPicture(const GridLayer& grid);
    explicit RasterPicture(const FieldLayer& field);
    explicit RasterPicture(const ImageLayer& image);

    /// Tile (0, 0) has its corner at the world's origin.
    void paint(QPainter& painter, const Viewport& view) const;

private:
    struct Sheet {
        QImage image;
        Point offset; ///< In tiles.
    };

    void addSheet(const Raster<std::uint8_t>& indices, std::vector<Colour> palette,
                  Point offset = {});

    std::vector<Sheet> sheets_;
    bool flatColours_ = false; ///< Few colours in large areas: SVG gets shapes, not pixels.
};

} // namespace seedscope
