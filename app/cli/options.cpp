#include "app/cli/options.h"

#include "genlib/core/parallel.h"

namespace seedscope::cli {
namespace {

constexpr const char* noPeerNamesHelp = "In captures, call the peers server, client-1 and so on";

void addSourceOptions(CLI::App& command, SourceOptions& options) {
    command
        .add_option("SOURCE", options.source,
                    "A generator's name, a .recipe, a seed link or a .seedcap")
        ->required();
    command.add_option("--preset", options.preset, "Start from a preset's values")
        ->type_name("NAME");
    command.add_option("--set", options.assignments, "Change a parameter; may be repeated")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
}

void addSeedOption(CLI::App& command, SourceOptions& options) {
    command.add_option("--seed", options.seed, "A 64-bit number; other text is hashed to one")
        ->type_name("S");
}

void addChangedAssetsFlag(CLI::App& command, SourceOptions& options) {
    command.add_flag("--accept-changed-assets", options.acceptChangedAssets,
                     "Go on if the rooms differ from those that SOURCE was made with");
}

void addThreadsOption(CLI::App& command, int& threads) {
    threads = availableThreads();
    command.add_option("--threads", threads, "Never changes the result; all cores by default")
        ->check(CLI::Range(1, 1024));
}

void addRunOptions(CLI::App& command, SourceOptions& options, int& threads) {
    addSourceOptions(command, options);
    addChangedAssetsFlag(command, options);
    addThreadsOption(command, threads);
}

} // namespace

void addOptions(CLI::App& command, GenerateOptions& options) {
    addRunOptions(command, options.source, options.threads);
    addSeedOption(command, options.source);
    command
        .add_option("-o,--output", options.outputs,
                    "Write .png, .svg, .json, .recipe, .txt, .tmx, .tmj or .world")
        ->type_name("FILE")
        ->allow_extra_args(false);
    command.add_option("--scale", options.scale, "Pixels a tile in pictures")
        ->check(CLI::Range(1, 256));
}

void addOptions(CLI::App& command, CheckOptions& options) {
    addSourceOptions(command, options.source);
    command.add_option("--count", options.seeds, "How many seeds to count the rooms' uses in")
        ->check(CLI::Range(1, 100000000));
}

void addOptions(CLI::App& command, DiagnoseOptions& options) {
    command.add_option("FILE", options.files, "The peers' .jsonl streams, or one .seedcap")
        ->required();
    command.add_option("--rules", options.rules, "Kinds to ignore and findings to accept")
        ->type_name("FILE");
    command
        .add_option("--before", options.before,
                    "An earlier recording to compare with; repeat it for each stream")
        ->type_name("FILE")
        ->allow_extra_args(false);
}

void addOptions(CLI::App& command, SweepOptions& options) {
    addRunOptions(command, options.source, options.threads);
    command.add_option("--seeds", options.seeds, "Includes both ends")
        ->type_name("A..B")
        ->required();
    command.add_option("--where", options.where, "List the seeds that match, as in 'loops >= 2'")
        ->type_name("EXPR");
    command.add_option("--goal", options.goal, "List the seeds that meet a goal of the recipe")
        ->type_name("NAME");
    command
        .add_option("--assert", options.assertions,
                    "Exit with 1 unless every seed passes; may be repeated")
        ->type_name("EXPR")
        ->allow_extra_args(false);
    command.add_option("--limit", options.limit, "Stop after this many matches")->type_name("N");
    command.add_option("--shard", options.shard, "Run only block I of N, counted from 1")
        ->type_name("I/N");
    command
        .add_option("-o,--output", options.output, "Write one row a match; - is standard output")
        ->type_name("FILE.csv");
}

void addOptions(CLI::App& command, TuneOptions& options) {
    addRunOptions(command, options.source, options.threads);
    command
        .add_option("--target", options.targets, "A mean such as loops=3, or a range: loops=2..5")
        ->type_name("METRIC=VALUE");
    command.add_option("--goal", options.goals, "One of the recipe's; all if there is no --target")
        ->type_name("NAME")
        ->allow_extra_args(false);
    command
        .add_option("--vary", options.vary, "A parameter that may move; else all numbers but sizes")
        ->type_name("KEY")
        ->allow_extra_args(false);
    command.add_option("--share", options.share, "How many seeds should fall in the ranges")
        ->type_name("SHARE")
        ->capture_default_str();
    command.add_option("-o,--output", options.output, "The tuned recipe")
        ->type_name("FILE.recipe")
        ->required();
}

void addOptions(CLI::App& command, RecordOptions& options) {
    command.add_option("FILE", options.files, "Streams that were saved as .jsonl");
    command.add_option("--attach", options.attach, "Dial a probe that listens; may be repeated")
        ->type_name("HOST:PORT")
        ->allow_extra_args(false);
    command
        .add_option("--listen", options.listen, "Wait for probes; WebSocket is on the next port")
        ->type_name("[HOST:]PORT");
    command
        .add_option("--seconds", options.seconds, "Stop after this long, and not on Ctrl-C alone")
        ->type_name("N");
    command
        .add_option("--budget", options.budget, "Drop the oldest past this size; 4GiB when live")
        ->type_name("SIZE");
    command.add_option("--token", options.token, "Needed beyond loopback; or set SEEDSCOPE_TOKEN");
    command
        .add_option("--allow-origin", options.origins,
                    "A web page that may connect; may be repeated")
        ->type_name("ORIGIN")
        ->allow_extra_args(false);
    command
        .add_option("-o,--output", options.output,
                    "The recording; or with --capture-on a folder, for the captures alone")
        ->type_name("FILE.seedcap")
        ->required();

    CaptureOnOptions& captures = options.captures;
    CLI::Option* on =
        command.add_option("--capture-on", captures.triggers, "Write a capture for each of these")
            ->type_name("mark,finding")
            ->delimiter(',')
            ->allow_extra_args(false);
    command.add_option("--before", captures.before, "Seconds before a trigger to capture; 20")
        ->type_name("S")
        ->needs(on);
    command.add_option("--after", captures.after, "Seconds after it; 5")->type_name("S")->needs(on);
    command.add_flag("--no-peer-names", captures.noPeerNames, noPeerNamesHelp)->needs(on);
    command.add_option("--capture-budget", captures.budget, "Capture no more past this size; 1GiB")
        ->type_name("SIZE")
        ->needs(on);
}

void addOptions(CLI::App& command, ClipCommandOptions& options) {
    command.add_option("FILE", options.files, "The peers' .jsonl streams, or one .seedcap")
        ->required();
    command.add_option("--from", options.from, "The server's time, as `diagnose` prints it")
        ->type_name("T")
        ->required();
    command.add_option("--to", options.to, "The end of the range")->type_name("T")->required();
    command.add_option("--server", options.server, "Whose time is meant, where there are several")
        ->type_name("NAME");
    command.add_option("--note", options.note, "What is to be seen")->type_name("TEXT");
    command.add_flag("--no-peer-names", options.noPeerNames, noPeerNamesHelp);
    command.add_option("-o,--output", options.output, "The capture")
        ->type_name("FILE.seedcap")
        ->required();
}

void addOptions(CLI::App& command, CaptureOptions& options) {
    addSourceOptions(command, options.source);
    addChangedAssetsFlag(command, options.source);
    addSeedOption(command, options.source);
    command.add_option("--note", options.note, "What is wrong with it")->type_name("TEXT");
    command
        .add_option("--expect", options.expectation, "What should hold, as in 'unreachable == 0'")
        ->type_name("EXPR");
    command.add_option("--pin", options.pin, "The place that the note is about, in tiles")
        ->type_name("X,Y");
    command.add_flag("--no-assets", options.noAssets, "Leave out the files of your own folders");
    command.add_option("-o,--output", options.output, "The capture")
        ->type_name("FILE.seedcap")
        ->required();
}

void addOptions(CLI::App& command, ExportOptions& options) {
    command.add_option("FILE", options.capture, "A .seedcap")->required();
    command
        .add_option("-o,--output", options.folder, "Gets the streams, recipe, pictures and reports")
        ->type_name("FOLDER")
        ->required();
}

void addOptions(CLI::App& command, ReplayOptions& options) {
    command.add_option("FILE", options.places, "Captures, or folders of them")->required();
    command.add_option("--against", options.against, "Try each seed on this recipe as it is today")
        ->type_name("RECIPE");
    command.add_option("--junit", options.junit, "Write a test report")->type_name("FILE.xml");
    command.add_option("--pictures", options.pictures, "Draw before and after for what differs")
        ->type_name("FOLDER");
    command.add_option("-o,--output", options.outputs, "Either of those two")
        ->type_name("FILE.xml|FOLDER")
        ->allow_extra_args(false);
    addThreadsOption(command, options.threads);
}

void addOptions(CLI::App& command, ShrinkCommandOptions& options) {
    command.add_option("FILE", options.capture, "A .seedcap with a seed")->required();
    command.add_option("--where", options.where, "What to keep; by default, the capture's fault")
        ->type_name("EXPR");
    command.add_option("--seeds", options.seeds, "Also try seeds 1 to N, where that helps")
        ->check(CLI::Range(0, 1000000));
    command.add_option("--steps", options.steps, "The most recipes to try")
        ->check(CLI::Range(1, 1000000000));
    command.add_option("-o,--output", options.output, "The smaller capture")
        ->type_name("FILE.seedcap")
        ->required();
    addThreadsOption(command, options.threads);
}

} // namespace seedscope::cli
