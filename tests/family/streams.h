#pragma once

#include "tests/family/family.h"
#include "tests/family/scene.h"

namespace seedscope::family {

/// Plays the scene, and gives what each peer's probe sends: the server's first.
std::vector<Stream> record(const Scene& scene);

} // namespace seedscope::family
