#pragma once

#include "netdebug/capture/codec/bytes.h"

#include <span>

namespace seedscope::capture {

/// How the values of a column belong together. Each is predicted from the last two of its series,
/// such as the same entity's earlier positions.
struct Series {
    /// The values of one frame, and its step in time over the step before, in 65536ths.
    struct Run {
        std::size_t end = 0;
        std::uint32_t pace = 1U << 16U;
    };

    std::size_t values = 0;
    std::size_t count = 1;
    std::span<const std::uint32_t> of; ///< For each value. Empty if there is one series.
    std::span<const Run> runs;         ///< May be empty.
};

/// Keeps every double bit for bit. The first value of each series goes to `starts`, which changes
/// little from one chunk to the next while things stand still.
void packNumbers(std::span<const double> values, const Series& series, Output& starts,
                 Output& rest);
std::vector<double> unpackNumbers(const Series& series, Input& starts, Input& rest);

/// One series, with its length.
void packNumbers(std::span<const double> values, Output& output);
std::vector<double> unpackNumbers(Input& input);

} // namespace seedscope::capture
