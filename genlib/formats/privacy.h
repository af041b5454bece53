#pragma once

#include <string>
#include <string_view>

// What is taken out of anything that leaves this machine.
namespace seedscope {

/// Whether a path is absolute, or leads through a home folder.
bool isPrivatePath(std::string_view path);

/// The last two parts of a path, or fewer where those would name a user. Enough to find the same
/// folder in a colleague's checkout.
std::string shortEnd(std::string_view path);

/// Text with each private path cut to its short end, and with no token.
std::string withoutSecrets(std::string_view text);

/// A PNG without its text and Exif chunks, where editors note authors and paths.
std::string withoutMetadata(std::string_view png);

} // namespace seedscope
