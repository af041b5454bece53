#pragma once

#include "widgets/render/inspect.h"
#include "widgets/world/scene.h"

namespace seedscope {

/// Such as "monster 7", or "wolf_7" where the id says the kind.
QString titleOf(const Traits& traits);

/// The entity with a mark nearest to a projected place, if within `reach` of it or in its shapes.
std::optional<EntityKey> entityAt(const Scene& scene, const Projection& project, Point place,
                                  double reach);

/// The entity's numbers, on the server and on each client.
std::vector<Fact> factsAbout(const Scene& scene, EntityKey key);

} // namespace seedscope
