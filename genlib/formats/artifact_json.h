#pragma once

#include "genlib/core/plan.h"

namespace seedscope {

/// One layer as a JSON object on one line.
std::string toJson(const Layer& layer);

/// The document of `seedscope generate --json`, for the result of the plan's own seed.
std::string toJson(const Plan& plan, const Artifact& artifact);

/// The same for a result that was made elsewhere. A metric that is NaN is null.
std::string toJson(const Recipe& recipe, const Artifact& artifact,
                   const std::vector<std::string>& warnings = {});

} // namespace seedscope
