#pragma once

#include "genlib/core/layers.h"

#include <optional>

namespace seedscope::sandbox {

/// The way to one tile from every tile within a number of steps. All that chase a player share one.
class Route {
public:
    /// `tiles` must outlive the route.
    Route(const GridLayer& tiles, Cell goal, int mostSteps);

    [[nodiscard]] Cell goal() const { return reached_.front(); }

    /// The tiles that it leads from, nearest first.
    [[nodiscard]] std::span<const Cell> reached() const { return reached_; }
    [[nodiscard]] std::optional<int> stepsFrom(Cell cell) const;

    /// Where a body should head next: a few tiles on, where no wall is near enough to brush.
    [[nodiscard]] Point waypoint(Point from) const;

    /// From `from` to the goal, by waypoints.
    [[nodiscard]] std::vector<Point> line(Point from) const;

private:
    [[nodiscard]] Cell after(Cell cell) const;

    const GridLayer* tiles_;
    Cell corner_; ///< Of the part of the level that `steps_` covers.
    Raster<int> steps_;
    std::vector<Cell> reached_;
};

} // namespace seedscope::sandbox
