#pragma once

#include "genlib/core/result.h"

#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace seedscope {

std::string_view trimmed(std::string_view text);

/// Lowers ASCII letters only, so the answer does not depend on the locale.
std::string lowered(std::string_view text);

std::vector<std::string_view> split(std::string_view text, char separator);

/// The words between blanks, commas and semicolons.
std::vector<std::string_view> wordsOf(std::string_view text);

/// Untrusted text made fit for a message: in quotes, cut short, with no control characters.
std::string inQuotes(std::string_view text);

/// "a, b or c".
std::string listed(std::span<const std::string> words, std::string_view conjunction = "or");

/// "unknown parameter 'widht'. Did you mean 'width'? Choose from height or width."
std::string unknownName(std::string_view what, std::string_view name,
                        std::span<const std::string> known);

/// The number that the whole of `text` spells, in any locale.
template <class Number>
std::optional<Number> parseNumber(std::string_view text) {
    Number number{};
    const char* end = std::to_address(text.end());
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number);
    return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

/// One member of each item, such as the keys of a list of parameters.
template <class Items, class Item>
std::vector<std::string> namesOf(const Items& items, std::string Item::* name) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const Item& item : items) {
        names.push_back(item.*name);
    }
    return names;
}

/// The item with that name in any letter case, or an error that lists the names.
template <class Items, class Item>
Result<const Item*> findNamed(const Items& items, std::string Item::* name, std::string_view wanted,
                              std::string_view what) {
    const std::string lower = lowered(trimmed(wanted));
    for (const Item& item : items) {
        if (item.*name == lower) {
            return &item;
        }
    }
    return badInput("{}", unknownName(what, wanted, namesOf(items, name)));
}

} // namespace seedscope
