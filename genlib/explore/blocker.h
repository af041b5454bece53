#pragma once

#include "genlib/explore/expression.h"

namespace seedscope {

/// The condition that alone turns most seeds away, or else the one that fewest pass. Null if
/// there is only one, or if none stands in the way.
inline const PassRates::Part* blockerOf(const PassRates& rates) {
    const auto& parts = rates.parts();
    const auto worst = std::ranges::min_element(parts, {}, [&](const PassRates::Part& part) {
        return std::pair(rates.seeds() - part.blocked, part.passed);
    });
    const bool blocks = worst->blocked > 0 || rates.matches() == 0;
    return parts.size() > 1 && rates.seeds() > 0 && blocks ? &*worst : nullptr;
}

} // namespace seedscope
