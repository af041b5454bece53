#pragma once

#include "genlib/core/plan.h"

#include <optional>

namespace seedscope::cli {

/// The exit status of a command that ran.
enum class Outcome { Fine = 0, FoundSomething = 1, GaveUp = 2, Interrupted = 130 };

/// The options that say what to generate.
struct SourceOptions {
    std::string source;
    std::optional<std::string> preset;
    std::optional<std::string> seed;
    std::vector<std::string> assignments;
    bool acceptChangedAssets = false;
};

/// The recipe of a SOURCE. Prints on standard error what a capture has that cannot be used.
Result<Recipe> openAndWarn(const std::string& source);

/// With the preset, seed and values that the options name.
Result<Recipe> withChanges(Recipe recipe, const SourceOptions& options);

/// Prints the plan's warnings on standard error.
Result<Plan> preparePlan(const SourceOptions& options);

Result<Outcome> list(bool json);
Result<Outcome> describe(const std::string& name, bool json);

struct GenerateOptions {
    SourceOptions source;
    std::vector<std::string> outputs;
    int threads = 1;
    int scale = 0;
};

Result<Outcome> generate(const GenerateOptions& options, bool json);

struct SweepOptions {
    SourceOptions source;
    std::string seeds;
    std::optional<std::string> shard;
    std::optional<std::string> where;
    std::optional<std::string> goal;
    std::vector<std::string> assertions;
    std::optional<std::string> limit;
    std::optional<std::string> output;
    int threads = 1;
};

Result<Outcome> sweep(const SweepOptions& options, bool json);

struct DiagnoseOptions {
    std::vector<std::string> files;
    std::vector<std::string> before;
    std::optional<std::string> rules;
};

Result<Outcome> diagnose(const DiagnoseOptions& options, bool json);

struct CheckOptions {
    SourceOptions source; ///< May also name a room set.
    int seeds = 1000;
};

Result<Outcome> check(CheckOptions options, bool json);

} // namespace seedscope::cli
