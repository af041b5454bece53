#include "genlib/core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace seedscope {
namespace {

constexpr std::size_t longestQuote = 200;

std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lowered(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter += 'a' - 'A';
        }
    }
    return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::vector<std::string_view> wordsOf(std::string_view text) {
    constexpr std::string_view gaps = " \t,;";
    std::vector<std::string_view> words;
    for (std::size_t start = 0; (start = text.find_first_not_of(gaps)) != std::string_view::npos;) {
        text.remove_prefix(start);
        words.push_back(text.substr(0, text.find_first_of(gaps)));
        text.remove_prefix(words.back().size());
    }
    return words;
}

std::string inQuotes(std::string_view text) {
    std::size_t length = std::min(text.size(), longestQuote);
    const auto continuesCharacter = [&] { return (text[length] & 0xc0) == 0x80; };
    while (length > 0 && length < text.size() && continuesCharacter()) {
        --length;
    }
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
    return fmt::format("'{}{}'", shown, length < text.size() ? "…" : "");
}

std::string listed(std::span<const std::string> words, std::string_view conjunction) {
    std::string list;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) {
            list += i + 1 < words.size() ? ", " : fmt::format(" {} ", conjunction);
        }
        list += words[i];
    }
    return list;
}

std::string unknownName(std::string_view what, std::string_view name,
                        std::span<const std::string> known) {
    std::string message = fmt::format("unknown {} {}.", what, inQuotes(name));
    const std::string typed = lowered(name.substr(0, longestQuote));
    // Who types "rooms" means room_count, although "loops" takes fewer edits.
    const std::string stem = typed.substr(0, typed.size() - (typed.ends_with('s') ? 1 : 0));
    const auto distance = [&](const std::string& word) {
        const bool holdsStem = stem.size() >= 4 && word.find(stem) != std::string::npos;
        const std::size_t edits = editDistance(typed, word);
        return std::pair(holdsStem ? std::min<std::size_t>(edits, 1) : edits, edits);
    };
    const auto nearest = std::ranges::min_element(known, {}, distance);
    if (nearest == known.end()) {
        return message;
    }
    if (distance(*nearest).first <= nearest->size() / 2) {
        message += fmt::format(" Did you mean '{}'?", *nearest);
    }
    return fmt::format("{} Choose from {}.", message, listed(known));
}

} // namespace seedscope
