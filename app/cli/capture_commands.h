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

Result<Outcome> capture(const CaptureOptions& options, bool json);

struct ExportOptions {
    std::string capture;
    std::string folder;
};

Result<Outcome> exportCapture(const ExportOptions& options, bool json);

} // namespace seedscope::cli
