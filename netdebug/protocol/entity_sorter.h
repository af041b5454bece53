#pragma once

#include "genlib/core/result.h"
#include "netdebug/protocol/messages.h"

namespace seedscope::protocol {

/// Puts the entities of a stream's frames in the order of their keys, and notes how they were sent.
class EntitySorter {
public:
    /// Fails if an id is there twice.
    Result<void> sort(Frame& frame);

private:
    /// Keys, and where they were in the last frame. The next one mostly has them there too.
    std::vector<std::pair<EntityKey, std::uint32_t>> order_;
};

} // namespace seedscope::protocol
