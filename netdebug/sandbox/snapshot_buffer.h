#pragma once

#include "netdebug/sandbox/game/entity.h"

#include <map>
#include <span>
#include <vector>

namespace seedscope::sandbox {

/// The entity with that id among some in the order of their ids, or null.
const EntityState* findEntity(std::span<const EntityState> entities, EntityId id);

/// `from`, moved that share of the way to `to`.
EntityState blend(EntityState from, const EntityState& to, double share);

/// Recent snapshots, from which a client shows the moments between them.
class SnapshotBuffer {
public:
    void add(Tick tick, std::vector<EntityState> entities);

    /// Past the newest snapshot everything stands still, and before the oldest there is nothing.
    [[nodiscard]] std::vector<EntityState> at(double tick) const;

private:
    std::map<Tick, std::vector<EntityState>> snapshots_;
};

} // namespace seedscope::sandbox
