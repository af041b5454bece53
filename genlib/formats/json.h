#pragma once

#include "genlib/core/param.h"

#include <nlohmann/json_fwd.hpp>

namespace seedscope {

/// A file that a user may have typed: one JSON object, of a size and depth that such files have.
/// Keys are lowered, and one that stands twice is an error, since either could be the meant one.
Result<nlohmann::json> parseUsersJson(std::string_view text);

/// In quotes and escaped. Bytes that are not UTF-8 are replaced.
std::string jsonString(std::string_view text);

std::string toJson(const Value& value);

} // namespace seedscope
