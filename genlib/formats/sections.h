#pragma once

#include "genlib/core/result.h"

#include <vector>

namespace seedscope {

/// One `key = value` line, in lower case.
struct Setting {
    int line = 0;
    std::string key;
    std::string value;
};

/// A `[kind name]` line, in lower case, and the settings under it.
struct TextSection {
    int line = 0;
    std::string kind;
    std::string name;
    std::vector<Setting> settings;
};

/// A typed file of headed sections, in which `#` begins a comment and `:` may stand for `=`.
Result<std::vector<TextSection>> parseSections(std::string_view text);

} // namespace seedscope
