#pragma once

#include "app/cli/commands.h"

namespace seedscope::cli {

struct TuneOptions {
    SourceOptions source;
    std::vector<std::string> targets;
    std::vector<std::string> goals;
    std::vector<std::string> vary;
    std::string share = "95%";
    std::string output;
    int threads = 1;
};

Result<Outcome> tune(const TuneOptions& options, bool json);

} // namespace seedscope::cli
