#pragma once

#include <optional>
#include <string>
#include <vector>

namespace seedscope {

/// One of the things that a node may become.
struct Prop {
    std::string name;
    int weight = 1;
    bool solid = false;
};

/// A spawn list such as "3 solid bed, rug": each name may follow a weight and the word `solid`.
std::optional<std::vector<Prop>> parseProps(std::string_view text);

/// The list in its one spelling.
std::optional<std::string> tidyProps(std::string_view text);

} // namespace seedscope
