#include "netdebug/capture/codec/text_column.h"

#include "genlib/core/text.h"
#include "netdebug/capture/codec/number_column.h"
#include "netdebug/capture/spelling.h"

#include <algorithm>
#include <unordered_map>

namespace seedscope::capture {
namespace {

// JSON never holds these two. Whole numbers are told apart since `props` are compared as text.
constexpr char wholeHole = 1;
constexpr char fractionHole = 2;

constexpr std::size_t mostColumns = 512;

/// FNV-1a. Which numbers share a column is part of the format, and so is this.
std::uint64_t mixed(std::uint64_t hash, std::uint64_t more) {
    return (hash ^ more) * 0x100000001b3U;
}

std::uint64_t hashOf(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325U;
    for (const char each : text.substr(0, 64)) {
        hash = mixed(hash, static_cast<unsigned char>(each));
    }
    return hash;
}

/// Just past the quote that closes the one at `start`.
std::size_t endOfQuoted(std::string_view text, std::size_t start) {
    std::size_t at = start + 1;
    while (at < text.size() && text[at] != '"') {
        at += text[at] == '\\' ? 2 : 1;
    }
    return std::min(at + 1, text.size());
}

/// The numbers that follow one member's name, at one place in their lists.
struct Column {
    std::vector<double> values;
    std::vector<std::uint32_t> series;
    std::unordered_map<std::uint64_t, std::uint32_t> seriesOf;
    std::size_t line = 0;
    std::size_t inLine = 0; ///< How many of that line it holds.

    [[nodiscard]] Series layout() const { return {series.size(), seriesOf.size(), series}; }
};

/// Sorts the holes of a text into columns, the same way for writing and reading.
struct Layout {
    std::vector<Column> columns;
    std::vector<std::uint16_t> columnOfHole;

    Layout(std::string_view text, std::span<const std::uint32_t> owners) {
        std::unordered_map<std::uint64_t, std::size_t> columnOf;
        std::size_t line = 0;
        std::uint64_t name = 0;
        std::uint64_t owner = 0;
        std::size_t texts = 0;
        std::size_t place = 0;
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (const char next = text[at]; next == '"') {
                const std::size_t end = endOfQuoted(text, at);
                const std::uint64_t hash = hashOf(text.substr(at, end - at));
                if (end < text.size() && text[end] == ':') {
                    name = hash;
                    place = 0;
                } else if (++texts <= 2) {
                    owner = mixed(owner, hash);
                }
                at = end - 1;
            } else if (next == '[') {
                place = 0;
            } else if (next == '\n') {
                ++line;
                name = owner = texts = place = 0;
            } else if (next == wholeHole || next == fractionHole) {
                const std::uint64_t key = mixed(name, std::min<std::size_t>(place++, 3));
                const std::size_t index =
                    columnOf.try_emplace(key, columnOf.size() % mostColumns).first->second;
                add(index, line, line < owners.size() ? owners[line] : owner);
            }
        }
    }

    void add(std::size_t index, std::size_t line, std::uint64_t owner) {
        Column& column = index < columns.size() ? columns[index] : columns.emplace_back();
        column.inLine = std::exchange(column.line, line) == line ? column.inLine + 1 : 1;
        const std::uint64_t key = mixed(mixed(0, owner), column.inLine);
        column.series.push_back(
            column.seriesOf.try_emplace(key, column.seriesOf.size()).first->second);
        columnOfHole.push_back(static_cast<std::uint16_t>(index));
    }
};

/// The text with holes, whose values go to `numbers`. Very long whole numbers stay.
std::string withHoles(std::string_view text, std::vector<double>& numbers) {
    constexpr std::size_t mostDigits = 15;
    const auto isDigit = [](char each) { return each >= '0' && each <= '9'; };
    std::string kept;
    kept.reserve(text.size());
    std::size_t copied = 0;
    for (std::size_t at = 0; at < text.size();) {
        if (text[at] != '-' && !isDigit(text[at])) {
            at = text[at] == '"' ? endOfQuoted(text, at) : at + 1;
            continue;
        }
        std::size_t end = at + 1;
        bool whole = true;
        for (; end < text.size(); ++end) {
            const char next = text[end];
            if (next == '.' || next == 'e' || next == 'E' || next == '+' || next == '-') {
                whole = false;
            } else if (!isDigit(next)) {
                break;
            }
        }
        const std::string_view spelt = text.substr(at, end - at);
        const auto number = parseNumber<double>(spelt);
        if (number && (!whole || (spelt.size() <= mostDigits && spelt != "-0"))) {
            kept.append(text.substr(copied, at - copied))
                .push_back(whole ? wholeHole : fractionHole);
            numbers.push_back(*number);
            copied = end;
        }
        at = end;
    }
    return kept.append(text.substr(copied));
}

/// An image gets blocks of its own, where each of its 64 signs takes just six bits. That pays for
/// what SQLite adds to each page.
void writeCuttingAtImages(std::string_view text, Output& output) {
    constexpr std::string_view name = R"("image")";
    constexpr std::size_t worthACut = 8192;
    output.text(text);
    const std::size_t offset = output.bytes.size() - text.size();
    for (std::size_t at = text.find(name); at < text.size(); at = text.find(name, at + 1)) {
        const std::size_t start = std::min(text.find('"', at + name.size()), text.size());
        const std::size_t end = endOfQuoted(text, start);
        if (end - start >= worthACut) {
            output.cuts.insert(output.cuts.end(), {offset + start + 1, offset + end - 3});
        }
    }
    std::ranges::sort(output.cuts);
}

} // namespace

void packText(std::string_view lines, std::span<const std::uint32_t> owners, TextStyle style,
              Output& output) {
    if (style == TextStyle::Plain) {
        writeCuttingAtImages(lines, output);
        return;
    }
    std::vector<double> numbers;
    const std::string text = withHoles(lines, numbers);
    writeCuttingAtImages(text, output);
    Layout layout(text, owners);
    for (std::size_t hole = 0; hole < numbers.size(); ++hole) {
        layout.columns[layout.columnOfHole[hole]].values.push_back(numbers[hole]);
    }
    for (const Column& column : layout.columns) {
        packNumbers(column.values, column.layout(), output, output);
    }
}

std::string unpackText(std::span<const std::uint32_t> owners, Input& input) {
    const std::string_view text = input.text();
    const auto isHole = [](char each) { return each == wholeHole || each == fractionHole; };
    const std::size_t holes = std::ranges::count_if(text, isHole);
    if (holes == 0) {
        return std::string(text);
    }
    require(holes <= input.left());
    Layout layout(text, owners);
    require(layout.columnOfHole.size() == holes);
    for (Column& column : layout.columns) {
        column.values = unpackNumbers(column.layout(), input, input);
    }
    std::vector<std::size_t> used(layout.columns.size());
    std::string lines;
    lines.reserve(text.size() + 8 * holes);
    const auto* from = text.begin();
    for (const std::size_t index : layout.columnOfHole) {
        const auto* hole = std::find_if(from, text.end(), isHole);
        lines.append(from, hole);
        const double value = layout.columns[index].values[used[index]++];
        *hole == wholeHole ? appendNumber(lines, value) : appendFraction(lines, value);
        from = hole + 1;
    }
    return lines.append(from, text.end());
}

} // namespace seedscope::capture
