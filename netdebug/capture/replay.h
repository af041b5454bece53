#pragma once

#include "netdebug/capture/passage.h"
#include "netdebug/protocol/parser.h"

// From a passage back to what a trace reads. All of these throw `Trouble`.
namespace seedscope::capture {

/// Of a line that was accepted once.
protocol::Message messageOf(protocol::Parser& parser, std::string_view line);

/// Of the passage's frames in that space, `count` after the first `skip`.
Chunk framesOf(const Passage& passage, const std::string& space, std::size_t skip,
               std::size_t count);

Events eventsOf(const Passage& passage, const std::string& space);

} // namespace seedscope::capture
