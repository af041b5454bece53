#pragma once

#include <string>
#include <string_view>

namespace seedscope {

inline constexpr std::string_view inPlaceOfAddress = "(address)";

/// Text without IP addresses, the hosts of URLs, and host names that have a port.
std::string withoutAddresses(std::string_view text);

} // namespace seedscope
