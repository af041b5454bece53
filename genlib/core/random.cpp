#include "genlib/core/random.h"

#include "genlib/core/text.h"

#include <xxhash.h>

namespace seedscope {

Seed parseSeed(std::string_view text) {
    text = trimmed(text);
    return parseNumber<Seed>(text).value_or(XXH3_64bits(text.data(), text.size()));
}

Random::Random(Seed seed, std::string_view stream, std::int64_t index) {
    const XXH128_hash_t named = XXH3_128bits_withSeed(stream.data(), stream.size(), seed);
    const XXH128_hash_t start = XXH3_128bits_withSeed(&index, sizeof index, named.low64);
    state_ = start.low64;
    increment_ = (start.high64 ^ named.high64) | 1U;
}

} // namespace seedscope
