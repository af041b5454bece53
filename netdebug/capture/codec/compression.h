#pragma once

#include "netdebug/capture/codec/bytes.h"

namespace seedscope::capture {

/// A checksum and one zstd frame, which may refer to `prefix`. Nothing stays nothing.
std::string compress(const Output& output, int level, std::string_view prefix = {});

/// Throws `Trouble`, before it allocates, if the bytes are not as they were written.
std::string decompress(std::string_view packed, std::string_view prefix = {});

} // namespace seedscope::capture
