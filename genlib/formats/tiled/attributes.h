#pragma once

#include "genlib/core/text.h"
#include "genlib/formats/tiled/map.h"
#include "genlib/formats/tiled/refusal.h"

// Each `take` removes an attribute and returns its value, or throws `Refusal`. What is left of an
// element afterwards is what Seedscope only carries along.
namespace seedscope::tiled {

inline constexpr double farthest = 1e7;

template <class Number>
Number numberIn(std::string_view name, std::string_view text, Number least, Number most) {
    const std::optional<Number> number = parseNumber<Number>(trimmed(text));
    if (!number || !(*number >= least && *number <= most)) {
        refuse("{} cannot be {}: use a number from {} to {}.", name, inQuotes(text), least, most);
    }
    return *number;
}

template <class Number>
Number takeNumber(Element& element, std::string_view name, Number least, Number most,
                  std::optional<std::type_identity_t<Number>> absent = std::nullopt) {
    return absent && !element.has(name) ? *absent : numberIn(name, element.take(name), least, most);
}

inline Point takePoint(Element& element, std::string_view x, std::string_view y) {
    return {takeNumber(element, x, -farthest, farthest, 0),
            takeNumber(element, y, -farthest, farthest, 0)};
}

/// `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
inline Colour takeColour(Element& element, std::string_view name, Colour absent) {
    const std::string text = element.take(name);
    const std::string_view digits = std::string_view(text).substr(text.starts_with('#') ? 1 : 0);
    if (digits.empty()) {
        return absent;
    }
    Colour colour = 0;
    if ((digits.size() != 6 && digits.size() != 8) ||
        std::from_chars(digits.begin(), digits.end(), colour, 16).ptr != digits.end()) {
        refuse("{} cannot be {}: write a colour as #rrggbb.", name, inQuotes(text));
    }
    return digits.size() == 6 ? colour | 0xff000000 : colour;
}

/// Tiled 1.9 alone calls the `type` of an object or tile its `class`.
inline void nameClassAsType(Element& element) {
    if (std::string name = element.take("class"); !name.empty()) {
        element.setText("type", std::move(name));
    }
}

inline void spend(std::int64_t& spent, std::int64_t amount, std::int64_t most,
                  std::string_view what) {
    spent += amount;
    if (spent > most) {
        refuse("the maps come to more than {} {}, which is the limit.", most, what);
    }
}

} // namespace seedscope::tiled
