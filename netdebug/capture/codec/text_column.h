#pragma once

#include "netdebug/capture/codec/bytes.h"

#include <span>

namespace seedscope::capture {

enum class TextStyle : std::uint8_t {
    Columns, ///< Numbers leave the text for columns, where each is predicted from earlier lines.
    Plain,   ///< Better for long stretches that repeat in other places.
};

/// Lines of JSON, each with its line break. They come back equal as JSON: only the spelling of a
/// fraction may change. Lines of one owner are predicted from each other; with no `owners`, the
/// first two texts in a line, such as its type and channel, stand for its owner.
void packText(std::string_view lines, std::span<const std::uint32_t> owners, TextStyle style,
              Output& output);
std::string unpackText(std::span<const std::uint32_t> owners, Input& input);

} // namespace seedscope::capture
