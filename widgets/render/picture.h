#pragma once

#include "genlib/core/artifact.h"
#include "widgets/render/raster_picture.h"

#include <map>
#include <memory>
#include <mutex>

namespace seedscope {

class ArtPicture;

/// The layers that a user has switched on or off. The others are as their generator suggests.
struct LayerChoices {
    std::map<std::string, bool, std::less<>> shown;

    [[nodiscard]] bool shows(const Layer& layer) const {
        const auto chosen = shown.find(layer.name);
        return chosen != shown.end() ? chosen->second : layer.shown;
    }
};

/// Whether a picture can hold the layer: text and bytes have no place in one.
bool isDrawn(const Layer& layer);

/// An artifact, ready to paint on a screen, a PNG or an SVG.
class Picture {
public:
    explicit Picture(Artifact artifact);

    /// Does the slow part of the first `paint` now, as on a worker thread.
    void prepare(const LayerChoices& choices) const;

    [[nodiscard]] const Artifact& artifact() const { return artifact_; }

    void paint(QPainter& painter, const Viewport& view, const LayerChoices& choices = {}) const;

    /// The whole of it, centred on its ground colour, with `ratio` pixels each way for one of
    /// `size`.
    [[nodiscard]] QImage toImage(QSize size, const LayerChoices& choices = {}, int ratio = 1) const;

private:
    struct LazyRaster {
        std::once_flag made;
        RasterPicture picture;
        std::shared_ptr<const ArtPicture> art;
    };

    const LazyRaster& rasterOf(std::size_t layer) const;

    Artifact artifact_;
    mutable std::vector<LazyRaster> rasters_; ///< One for each layer.
};

using PicturePointer = std::shared_ptr<const Picture>;

} // namespace seedscope
