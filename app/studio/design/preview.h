#pragma once

#include "genlib/core/plan.h"
#include "genlib/explore/difference.h"
#include "widgets/render/picture.h"

#include <optional>

namespace seedscope {

struct PreviewRequest {
    Recipe recipe;
    LayerChoices layers;
    int step = RunOptions::lastStep;
    Range columns;           ///< Of an endless map, those to generate around the result.
    PicturePointer baseline; ///< A finished result of the same generator, to compare with.
};

/// All that the canvas and the panels show of a recipe.
struct Preview {
    Plan plan;
    PicturePointer picture;
    PicturePointer surroundings; ///< Only of an endless map.
    double milliseconds = 0;     ///< To generate.
    PicturePointer baseline;
    PicturePointer changes; ///< Since `baseline`.
    QString changesInWords;
};

Result<Preview> makePreview(const PreviewRequest& request, AssetCache& assets,
                            const std::stop_token& stop);

/// Null if the recipe fails.
QImage makeThumbnail(const Recipe& recipe, QSize size, AssetCache& assets,
                     const std::stop_token& stop);

} // namespace seedscope
