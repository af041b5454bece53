#pragma once

#include "app/cli/commands.h"

namespace seedscope::cli {

struct RecordOptions {
    std::vector<std::string> files;
    std::vector<std::string> attach;
    std::optional<std::string> listen;
    std::optional<double> seconds;
    std::optional<std::string> budget;
    std::string token;
    std::vector<std::string> origins;
    std::string output;
};

Result<Outcome> record(const RecordOptions& options, bool json);

} // namespace seedscope::cli
