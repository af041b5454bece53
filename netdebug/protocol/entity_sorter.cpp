#include "netdebug/protocol/entity_sorter.h"

#include "genlib/core/text.h"

namespace seedscope::protocol {

Result<void> EntitySorter::sort(Frame& frame) {
    std::vector<Entity>& entities = frame.entities;
    const auto keyOf = [](const Entity& entity) { return entity.id.key; };
    if (std::ranges::adjacent_find(entities, std::greater_equal{}, keyOf) == entities.end()) {
        return {};
    }
    const auto staysPut = [&](const auto& last) {
        return entities[last.second].id.key == last.first;
    };
    if (order_.size() != entities.size() || !std::ranges::all_of(order_, staysPut)) {
        order_.clear();
        for (const Entity& entity : entities) {
            order_.emplace_back(entity.id.key, order_.size());
        }
        std::ranges::sort(order_, {}, &std::pair<EntityKey, std::uint32_t>::first);
    }
    // Entities are large, so each is moved only once.
    std::vector<Entity> sorted;
    sorted.reserve(entities.size());
    frame.sentOrder.resize(entities.size());
    for (const auto& [key, sent] : order_) {
        if (!sorted.empty() && sorted.back().id.key == key) {
            return badInput("the id {} is in the frame twice; give each entity its own",
                            inQuotes(entities[sent].id.text()));
        }
        frame.sentOrder[sent] = static_cast<std::uint32_t>(sorted.size());
        sorted.push_back(std::move(entities[sent]));
    }
    entities = std::move(sorted);
    return {};
}

} // namespace seedscope::protocol
