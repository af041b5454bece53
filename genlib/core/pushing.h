#pragma once

#include "genlib/core/param.h"

#include <algorithm>

namespace seedscope {

/// Sets a value, and pushes along those of `others` that would else lie on its wrong side.
inline void setPushing(Values& values, const Param& param, const Value& value,
                       std::span<const Param> others) {
    values[param.key] = value;
    for (const Param& other : others) {
        if (other.key == param.notAbove) {
            values[other.key] = std::max(values[other.key], value);
        } else if (other.notAbove == param.key) {
            values[other.key] = std::min(values[other.key], value);
        }
    }
}

} // namespace seedscope
