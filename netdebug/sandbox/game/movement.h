#pragma once

#include "genlib/core/layers.h"
#include "netdebug/sandbox/game/entity.h"

namespace seedscope::sandbox {

/// Positions are whole multiples of this, so a snapshot carries them exactly and a client that
/// replays commands from one ends where the server does.
inline constexpr double positionStep = 1.0 / 1024;

inline constexpr double bodySize = 0.75;   ///< In tiles. It fits through a doorway of one.
inline constexpr double hurtSize = 1.0;    ///< Of the hit-box.
inline constexpr double playerSpeed = 4.5; ///< In tiles a second.

double distance(Point from, Point to);

/// The step towards `to` that is `reach` long, or that ends there if it is nearer.
Point towards(Point from, Point to, double reach);

/// Whether a body would stand clear of the walls anywhere in the rectangle with these corners.
bool clearBetween(const GridLayer& tiles, Point from, Point to);

/// Moves a body by less than a tile, sliding along any wall in the way.
Point slide(const GridLayer& tiles, Point from, Point step);

/// One tick of a player, on the server and in a client's prediction alike.
void movePlayer(const GridLayer& tiles, EntityState& player, Command command, int tickRate);

} // namespace seedscope::sandbox
