#include "widgets/render/picture.h"

#include "widgets/render/art_picture.h"
#include "widgets/render/vector_layers.h"

#include <QPainter>

namespace seedscope {

bool isDrawn(const Layer& layer) {
    return !std::holds_alternative<TextLayer>(layer.content) &&
           !std::holds_alternative<BytesLayer>(layer.content);
}

Picture::Picture(Artifact artifact)
    : artifact_(std::move(artifact)), rasters_(artifact_.layers.size()) {}

void Picture::prepare(const LayerChoices& choices) const {
    for (std::size_t i = 0; i < rasters_.size(); ++i) {
        if (choices.shows(artifact_.layers[i])) {
            rasterOf(i);
        }
    }
}

const Picture::LazyRaster& Picture::rasterOf(std::size_t layer) const {
    LazyRaster& raster = rasters_[layer];
    const auto make = [&](const auto& content) {
        if constexpr (requires { RasterPicture(content); }) {
            raster.picture = RasterPicture(content);
        } else if constexpr (std::is_same_v<decltype(content), const ArtLayer&>) {
            raster.art = std::make_shared<ArtPicture>(artifact_);
        }
    };
    std::call_once(raster.made, [&] { std::visit(make, artifact_.layers[layer].content); });
    return raster;
}

void Picture::paint(QPainter& painter, const Viewport& view, const LayerChoices& choices) const {
    for (std::size_t i = 0; i < rasters_.size(); ++i) {
        const auto paintContent = [&](const auto& content) {
            if constexpr (requires { paintLayer(painter, view, content); }) {
                paintLayer(painter, view, content);
            } else if (const LazyRaster& raster = rasterOf(i); raster.art) {
                raster.art->paint(painter, view);
            } else {
                raster.picture.paint(painter, view);
            }
        };
        if (choices.shows(artifact_.layers[i])) {
            painter.save();
            std::visit(paintContent, artifact_.layers[i].content);
            painter.restore();
        }
    }
}

QImage Picture::toImage(QSize size, const LayerChoices& choices, int ratio) const {
    QImage image(size * ratio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(ratio);
    image.fill(QColor::fromRgba(artifact_.ground));
    QPainter painter(&image);
    paint(painter, Viewport::fitting(artifact_.bounds, size), choices);
    return image;
}

} // namespace seedscope
