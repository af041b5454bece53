#include "netdebug/sandbox/game/route.h"

#include "netdebug/sandbox/game/movement.h"

namespace seedscope::sandbox {
namespace {

constexpr int unreached = -1;
constexpr int lookAhead = 4;

} // namespace

Route::Route(const GridLayer& tiles, Cell goal, int mostSteps)
    : tiles_(&tiles), corner_{std::max(0, goal.x - mostSteps), std::max(0, goal.y - mostSteps)},
      steps_(std::min(tiles.cells.width(), 2 * mostSteps + 1),
             std::min(tiles.cells.height(), 2 * mostSteps + 1), unreached),
      reached_{goal} {
    if (!tiles.walkable(goal)) {
        return;
    }
    steps_[goal - corner_] = 0;
    for (std::size_t next = 0; next < reached_.size(); ++next) {
        const Cell cell = reached_[next];
        const int steps = steps_[cell - corner_] + 1;
        for (const Side side : allSides) {
            const Cell beside = cell + stepTowards(side);
            if (steps <= mostSteps && tiles.walkable(beside) && !stepsFrom(beside)) {
                steps_[beside - corner_] = steps;
                reached_.push_back(beside);
            }
        }
    }
}

std::optional<int> Route::stepsFrom(Cell cell) const {
    const int steps = steps_.valueOr(cell - corner_, unreached);
    return steps == unreached ? std::nullopt : std::optional(steps);
}

Cell Route::after(Cell cell) const {
    Cell best = cell;
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            const Cell beside = cell + Cell{x, y};
            if (stepsFrom(beside) && stepsFrom(beside) < stepsFrom(best) &&
                clearBetween(*tiles_, cell.centre(), beside.centre())) {
                best = beside;
            }
        }
    }
    return best;
}

Point Route::waypoint(Point from) const {
    Cell cell = cellAt(from);
    for (int i = 0; i < lookAhead; ++i) {
        const Cell further = after(cell);
        if (!clearBetween(*tiles_, from, further.centre())) {
            break;
        }
        cell = further;
    }
    return cell.centre();
}

std::vector<Point> Route::line(Point from) const {
    std::vector<Point> points{from};
    for (Point next = waypoint(from); next != points.back(); next = waypoint(next)) {
        points.push_back(next);
    }
    return points;
}

} // namespace seedscope::sandbox
