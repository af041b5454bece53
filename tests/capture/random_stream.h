#pragma once

#include <cstdint>
#include <string>

namespace seedscope::test {

/// A valid stream of the peer "p1" that uses every message, field and spelling, and some unknown
/// ones. It reconnects now and then, which starts a new chunk.
std::string randomStream(std::uint64_t seed, int lines);

} // namespace seedscope::test
