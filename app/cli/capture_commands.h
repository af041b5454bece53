#pragma once

#include "app/cli/commands.h"

namespace seedscope::cli {

struct CaptureOptions {
    SourceOptions source;
    std::string note;
    std::string expectation;
    std::optional<std::string> pin;
    bool noAssets = false;
    std::string output;
};

/// Whether a seed's capture may be written there without losing a recording or its own source.
Result<void> checkSeedOutput(const std::string& output, const std::string& source);

Result<Outcome> capture(const CaptureOptions& options, bool json);

struct ExportOptions {
    std::string capture;
    std::string folder;
};

Result<Outcome> exportCapture(const ExportOptions& options, bool json);

} // namespace seedscope::cli
