#pragma once

#include "app/cli/capture_commands.h"
#include "app/cli/commands.h"
#include "app/cli/recording_commands.h"
#include "app/cli/replay_commands.h"
#include "app/cli/tune.h"

#include <CLI/CLI.hpp>

// What each command takes, with its help.
namespace seedscope::cli {

void addOptions(CLI::App& command, GenerateOptions& options);
void addOptions(CLI::App& command, CheckOptions& options);
void addOptions(CLI::App& command, DiagnoseOptions& options);
void addOptions(CLI::App& command, SweepOptions& options);
void addOptions(CLI::App& command, TuneOptions& options);
void addOptions(CLI::App& command, RecordOptions& options);
void addOptions(CLI::App& command, ClipCommandOptions& options);
void addOptions(CLI::App& command, CaptureOptions& options);
void addOptions(CLI::App& command, ExportOptions& options);
void addOptions(CLI::App& command, ReplayOptions& options);
void addOptions(CLI::App& command, ShrinkCommandOptions& options);

} // namespace seedscope::cli
