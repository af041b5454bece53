#pragma once

#include "app/studio/design/latest_job.h"
#include "genlib/core/recipe.h"

namespace seedscope {

class Thumbnail;

/// Keeps some thumbnails showing their recipes, without holding up the main picture.
class Thumbnailer {
public:
    struct Order {
        Thumbnail* thumbnail;
        Recipe recipe;
    };

    explicit Thumbnailer(AssetCache& assets) : assets_(assets) {}

    /// Replaces the orders that are not yet done.
    void render(const std::vector<Order>& orders);

private:
    AssetCache& assets_;
    LatestJob job_;
};

} // namespace seedscope
