#pragma once

#include "genlib/core/plan.h"

#include <filesystem>

namespace seedscope {

struct OutputFile {
    std::string path; ///< From the folder of the export, and at most one folder deeper.
    std::string bytes;
};

/// Writes all of the files or none. Refuses to replace one that the plan was read from, or to add
/// one that it would read the next time.
Result<void> writeOutput(const Plan& plan, const std::filesystem::path& folder,
                         std::span<const OutputFile> files);

} // namespace seedscope
