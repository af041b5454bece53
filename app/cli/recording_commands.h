#pragma once

#include "app/cli/commands.h"

namespace seedscope::cli {

struct CaptureOnOptions {
    std::vector<std::string> triggers; ///< None for a plain recording.
    double before = 20;
    double after = 5;
    bool noPeerNames = false;
    std::string budget = "1GiB";
};

struct RecordOptions {
    std::vector<std::string> files;
    std::vector<std::string> attach;
    std::optional<std::string> listen;
    std::optional<double> seconds;
    std::optional<std::string> budget;
    std::string token;
    std::vector<std::string> origins;
    std::string output;
    CaptureOnOptions captures;
};

Result<Outcome> record(const RecordOptions& options, bool json);

struct ClipCommandOptions {
    std::vector<std::string> files;
    double from = 0;
    double to = 0;
    std::string server;
    std::string note;
    bool noPeerNames = false;
    std::string output;
};

Result<Outcome> clip(const ClipCommandOptions& options, bool json);

} // namespace seedscope::cli
