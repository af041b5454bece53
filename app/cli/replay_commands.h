#pragma once

#include "app/cli/commands.h"

namespace seedscope::cli {

struct ReplayOptions {
    std::vector<std::string> places;
    std::optional<std::string> against;
    std::optional<std::string> junit;
    std::optional<std::string> pictures;
    std::vector<std::string> outputs; ///< Either of those two, by extension.
    int threads = 1;
};

Result<Outcome> replay(ReplayOptions options, bool json);

struct ShrinkCommandOptions {
    std::string capture;
    std::optional<std::string> where;
    std::string output;
    std::optional<int> steps;
    int seeds = 0;
    int threads = 1;
};

Result<Outcome> shrink(const ShrinkCommandOptions& options, bool json);

} // namespace seedscope::cli
