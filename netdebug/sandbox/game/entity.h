#pragma once

#include "genlib/core/geometry.h"

#include <cstdint>

namespace seedscope::sandbox {

using EntityId = std::uint32_t;

/// A server's time is its tick over its tick rate.
using Tick = std::int64_t;

enum class EntityKind : std::uint8_t { Player, Monster };
enum class Activity : std::uint8_t { Standing, Walking, Chasing };

/// All that a client is told of an entity.
struct EntityState {
    EntityId id = 0;
    EntityKind kind = EntityKind::Player;
    Activity activity = Activity::Standing;
    Point position;

    friend bool operator==(const EntityState&, const EntityState&) = default;
};

/// Where a player holds the stick during one tick.
struct Command {
    static constexpr int fullTilt = 127;

    std::int8_t x = 0;
    std::int8_t y = 0;

    friend bool operator==(Command, Command) = default;
};

} // namespace seedscope::sandbox
