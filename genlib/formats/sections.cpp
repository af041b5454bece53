#include "genlib/formats/sections.h"

#include "genlib/core/text.h"

#include <algorithm>

namespace seedscope {

Result<std::vector<TextSection>> parseSections(std::string_view text) {
    constexpr std::size_t mostBytes = std::size_t{256} << 10U;
    constexpr int mostLines = 10000;
    constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
    if (text.size() > mostBytes) {
        return badInput("it is larger than the limit of {} KB.", mostBytes >> 10U);
    }
    std::string lower =
        lowered(text.substr(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0));
    if (lower.find('\n') == std::string::npos) {
        std::ranges::replace(lower, '\r', '\n');
    }
    std::vector<TextSection> sections;
    int number = 0;
    for (std::string_view line : split(lower, '\n')) {
        if (++number > mostLines) {
            return badInput("it has more than the limit of {} lines.", mostLines);
        }
        line = trimmed(line.substr(0, line.find('#')));
        const std::size_t equals = line.find_first_of("=:");
        if (line.starts_with('[') && line.ends_with(']')) {
            line = trimmed(line.substr(1, line.size() - 2));
            const std::size_t gap = std::min(line.find_first_of(" \t"), line.size());
            sections.push_back(
                {number, std::string(line.substr(0, gap)), std::string(trimmed(line.substr(gap)))});
        } else if (equals != std::string_view::npos && !sections.empty()) {
            sections.back().settings.push_back({number,
                                                std::string(trimmed(line.substr(0, equals))),
                                                std::string(trimmed(line.substr(equals + 1)))});
        } else if (!line.empty()) {
            return badInput("line {}: {} is neither a [heading] nor a key = value under one. The "
                            "file is UTF-8, and a comment begins with #.",
                            number, inQuotes(line));
        }
    }
    return sections;
}

} // namespace seedscope
