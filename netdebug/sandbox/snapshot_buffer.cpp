#include "netdebug/sandbox/snapshot_buffer.h"

#include <algorithm>
#include <cmath>

namespace seedscope::sandbox {
namespace {

constexpr std::size_t keptSnapshots = 128;

} // namespace

const EntityState* findEntity(std::span<const EntityState> entities, EntityId id) {
    const auto found = std::ranges::lower_bound(entities, id, {}, &EntityState::id);
    return found != entities.end() && found->id == id ? &*found : nullptr;
}

EntityState blend(EntityState from, const EntityState& to, double share) {
    from.position = from.position + (to.position - from.position) * share;
    return from;
}

void SnapshotBuffer::add(Tick tick, std::vector<EntityState> entities) {
    snapshots_.emplace(tick, std::move(entities));
    if (snapshots_.size() > keptSnapshots) {
        snapshots_.erase(snapshots_.begin());
    }
}

std::vector<EntityState> SnapshotBuffer::at(double tick) const {
    const auto after = snapshots_.upper_bound(static_cast<Tick>(std::floor(tick)));
    if (after == snapshots_.begin()) {
        return {};
    }
    auto [before, entities] = *std::prev(after);
    if (after != snapshots_.end()) {
        const double share = (tick - before) / (after->first - before);
        for (EntityState& entity : entities) {
            if (const EntityState* later = findEntity(after->second, entity.id)) {
                entity = blend(entity, *later, share);
            }
        }
    }
    return entities;
}

} // namespace seedscope::sandbox
