#pragma once

#include "genlib/core/result.h"

#include <filesystem>
#include <vector>

namespace seedscope {

struct ExportedStream {
    std::string peer; ///< Its label.
    std::filesystem::path file;
    std::int64_t lines = 0;
    bool startDropped = false; ///< The stream opens with what held at that point.
};

/// A capture chooses the names of its files, so an export writes through no symbolic link.
Result<void> checkIsNoLink(const std::filesystem::path& file);

/// Writes each peer of a .seedcap to a NAME.jsonl of its own in the folder, which it creates.
Result<std::vector<ExportedStream>> exportStreams(const std::filesystem::path& capture,
                                                  const std::filesystem::path& folder);

} // namespace seedscope
