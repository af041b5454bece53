#pragma once

#include "netdebug/trace/frame_store.h"

namespace seedscope {

/// The width of an entity's first shape that is no attack, or 0 without one.
inline double bodySize(const Traits& traits) {
    for (const protocol::Shape& shape : traits.shapes) {
        if (shape.purpose != protocol::Shape::Purpose::Attack) {
            return std::min(std::abs(shape.size.x), std::abs(shape.size.y));
        }
    }
    return 0;
}

} // namespace seedscope
