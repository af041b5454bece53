#pragma once

#include "genlib/core/result.h"

#include <filesystem>
#include <functional>

namespace seedscope {

/// A path as a user typed it, made absolute from `folder` or else from the current one. It has no
/// `.`, `..` or final slash, and `~/` stands for the home folder.
std::filesystem::path absolutePath(std::string_view text, const std::filesystem::path& folder = {});

/// The reverse: `~/` in place of the home folder, whose name is nobody else's business.
std::string withTilde(const std::filesystem::path& path);

/// Refuses anything but a regular file of at most `mostBytes`, before reading it.
Result<std::string> readFile(const std::filesystem::path& file, std::size_t mostBytes);

/// Replaces the file in one step, so that a full disk or a crash leaves the old one whole.
Result<void> writeFile(const std::filesystem::path& file, std::string_view bytes);
Result<void> writeFile(const std::filesystem::path& file,
                       const std::function<void(std::ostream&)>& write);

} // namespace seedscope
