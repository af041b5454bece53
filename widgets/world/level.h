#pragma once

#include "widgets/render/picture.h"
#include "widgets/theme/theme.h"
#include "widgets/world/scene.h"

#include <future>

namespace seedscope {

/// The ground under the entities, in quiet colours that leave the eye to them.
struct Level {
    PicturePointer picture; ///< Null if the peer only names its level.
    Vec3 origin;
    double tileSize = 1;
    std::string warning; ///< Why it is not drawn, or may differ from the game's.

    /// Projected.
    [[nodiscard]] Rect area(const Projection& project) const;
    void paint(QPainter& painter, const Viewport& view, const Projection& project) const;
};

/// Reads no file, whatever the peer's recipe names. Slow for a large recipe.
Level buildLevel(const protocol::World& world, const Theme& colours,
                 const std::stop_token& stop = {});

/// Builds levels off the UI thread, one at a time.
class LevelLoader {
public:
    ~LevelLoader() { stop_.request_stop(); }

    /// Call it often with the wanted world, or null. It returns the level once, when it is ready,
    /// and again after a change of theme.
    std::optional<Level> poll(const std::shared_ptr<const protocol::World>& world);

    /// Whether a level is still to come.
    [[nodiscard]] bool busy() const { return job_.valid(); }

private:
    std::shared_ptr<const protocol::World> world_;
    ThemeKind theme_ = ThemeKind::Dark;
    std::stop_source stop_;
    std::future<Level> job_;
};

} // namespace seedscope
