#pragma once

#include "netdebug/capture/capture.h"
#include "widgets/world/scene_legend.h"

namespace seedscope {

/// All that it takes, beside the streams, to draw a picture of a game's world again.
struct SavedView {
    double t = 0;
    SceneRequest request; ///< But for `selected`, `awaited` and `trailsWithin`.
    SceneLayers layers;
    SignsSeen signs;
    std::optional<protocol::Id> selected;
    std::vector<protocol::Id> emphasised;
    std::optional<protocol::Id> hit;
    std::optional<std::pair<Cause, PeerId>> finding;
    std::optional<Rect> shown;
    std::optional<Point> pin;
    QSize size{1280, 720}; ///< Of the picture, in pixels.

    /// Whatever is missing or malformed keeps its default.
    static SavedView from(const CapturedView& view);

    [[nodiscard]] CapturedView captured() const;
    [[nodiscard]] Highlights highlights() const;
};

} // namespace seedscope
