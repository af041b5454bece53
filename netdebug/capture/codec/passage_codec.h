#pragma once

#include "netdebug/capture/codec/text_column.h"
#include "netdebug/capture/passage.h"

// A passage as the four parts of a chunk, before compression. docs/recording.md has the layout.
namespace seedscope::capture {

enum Part : std::uint8_t { OutlinePart, EventsPart, StartsPart, MotionPart };

inline constexpr std::array allParts{OutlinePart, EventsPart, StartsPart, MotionPart};

template <class T>
using Parts = std::array<T, allParts.size()>;

Output packOutline(const Passage& passage);
Output packEvents(const Passage& passage, TextStyle style);
void packRows(const Passage& passage, Output& starts, Output& motion);

/// These throw `Trouble`. The other two need the outline.
Passage unpackOutline(std::string_view bytes);
void unpackEvents(std::string_view bytes, Passage& passage);
void unpackRows(std::string_view starts, std::string_view motion, Passage& passage);

} // namespace seedscope::capture
