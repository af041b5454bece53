#include "genlib/core/digest.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <bit>

namespace seedscope {

static_assert(std::endian::native == std::endian::little,
              "digests hash numbers as they are stored");

Digest& Digest::addBytes(std::span<const std::byte> bytes) {
    state_ = XXH3_64bits_withSeed(bytes.data(), bytes.size(), state_);
    return *this;
}

std::string Digest::text() const {
    return fmt::format("{:016x}", state_);
}

} // namespace seedscope
