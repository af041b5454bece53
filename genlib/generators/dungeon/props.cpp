#include "genlib/generators/dungeon/props.h"

#include "genlib/core/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace seedscope {

std::optional<std::vector<Prop>> parseProps(std::string_view text) {
    constexpr std::size_t longestList = 1000;
    constexpr int heaviest = 1000;
    std::string list(text);
    std::ranges::replace(list, ';', ',');
    if (list.size() > longestList ||
        std::ranges::any_of(list, [](unsigned char c) { return c < ' '; })) {
        return std::nullopt;
    }
    std::vector<Prop> props;
    for (const std::string_view item : split(list, ',')) {
        const std::vector<std::string_view> all = wordsOf(item);
        if (all.empty()) {
            continue;
        }
        std::span words(all);
        const std::optional<int> weight = parseNumber<int>(words.front());
        words = words.subspan(weight ? 1 : 0);
        const bool solid = !words.empty() && lowered(words.front()) == "solid";
        words = words.subspan(solid ? 1 : 0);
        const Prop prop = {fmt::format("{}", fmt::join(words, " ")), weight.value_or(1), solid};
        if (words.empty() || prop.weight < 1 || prop.weight > heaviest ||
            parseNumber<double>(words.front()) || lowered(words.front()) == "solid") {
            return std::nullopt;
        }
        props.push_back(prop);
    }
    return props;
}

std::optional<std::string> tidyProps(std::string_view text) {
    const std::optional<std::vector<Prop>> props = parseProps(text);
    if (!props) {
        return std::nullopt;
    }
    std::string list;
    for (const Prop& prop : *props) {
        list += fmt::format("{}{}{}{}", list.empty() ? "" : ", ",
                            prop.weight == 1 ? "" : fmt::format("{} ", prop.weight),
                            prop.solid ? "solid " : "", prop.name);
    }
    return list;
}

} // namespace seedscope
