#pragma once

#include "app/cli/capture_commands.h"
#include "app/cli/commands.h"
#include "app/cli/recording_commands.h"
#include "app/cli/replay_commands.h"
#include "app/cli/tune.h"

#include <CLI/CLI.hpp>

// What each command takes, with its help.
namespace seedscope::cli {

void addSourceOptions(CLI::App& command, SourceOptions& options);
void addSeedOption(CLI::App& command, SourceOptions& options);
void addChangedAssetsFlag(CLI::App& command, SourceOptions& options);
void addThreadsOption(CLI::App& command, int& threads);
void addRunOptions(CLI::App& command, SourceOptions& options, int& threads);
void addSweepOptions(CLI::App& command, SweepOptions& options);
void addTuneOptions(CLI::App& command, TuneOptions& options);
void addRecordOptions(CLI::App& command, RecordOptions& options);
void addClipOptions(CLI::App& command, ClipCommandOptions& options);
void addCaptureOptions(CLI::App& command, CaptureOptions& options);
void addExportOptions(CLI::App& command, ExportOptions& options);
void addReplayOptions(CLI::App& command, ReplayOptions& options);
void addShrinkOptions(CLI::App& command, ShrinkCommandOptions& options);

} // namespace seedscope::cli
