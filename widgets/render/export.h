#pragma once

#include "genlib/core/plan.h"
#include "widgets/render/picture.h"

#include <filesystem>

namespace seedscope {

struct ExportOptions {
    LayerChoices layers;
    int scale = 0; ///< Pixels a tile. At 0, enough to see the markers.
};

/// Whether `exportResult` knows the file's extension.
Result<void> checkExportName(const std::filesystem::path& file);

/// Writes the result of the plan's own seed in the format that the extension names. Tiled's
/// formats get a folder beside the file. No file that the plan was read from is replaced.
Result<void> exportResult(const Plan& plan, const Picture& picture,
                          const std::filesystem::path& file, const ExportOptions& options = {});

/// The text layers, or if there is none the first grid, one line a row.
std::string toPlainText(const Artifact& artifact);

} // namespace seedscope
