#include "netdebug/sandbox/game/movement.h"

#include <cmath>

namespace seedscope::sandbox {
namespace {

constexpr double halfBody = bodySize / 2;

} // namespace

double distance(Point from, Point to) {
    return std::sqrt(dot(to - from, to - from));
}

Point towards(Point from, Point to, double reach) {
    const double length = distance(from, to);
    return (to - from) * (length > reach ? reach / length : 1);
}

bool clearBetween(const GridLayer& tiles, Point from, Point to) {
    const Cell first =
        cellAt({std::min(from.x, to.x) - halfBody, std::min(from.y, to.y) - halfBody});
    const Point end{std::max(from.x, to.x) + halfBody, std::max(from.y, to.y) + halfBody};
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            if (!tiles.walkable({x, y})) {
                return false;
            }
        }
    }
    return true;
}

Point slide(const GridLayer& tiles, Point from, Point step) {
    Point at = from;
    for (const auto axis : {&Point::x, &Point::y}) {
        at.*axis += std::round(step.*axis / positionStep) * positionStep;
        if (!clearBetween(tiles, at, at)) {
            at.*axis = step.*axis > 0 ? std::floor(at.*axis + halfBody) - halfBody
                                      : std::ceil(at.*axis - halfBody) + halfBody;
        }
    }
    return at;
}

void movePlayer(const GridLayer& tiles, EntityState& player, Command command, int tickRate) {
    // A command may come from any client: a corner of the stick's square is no faster.
    const Point tilt = towards({}, Cell{command.x, command.y}.corner(), Command::fullTilt);
    const Point from = player.position;
    player.position = slide(tiles, from, tilt * (playerSpeed / Command::fullTilt / tickRate));
    player.activity = player.position == from ? Activity::Standing : Activity::Walking;
}

} // namespace seedscope::sandbox
