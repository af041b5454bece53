#include "app/cli/capture_commands.h"
#include "app/cli/commands.h"
#include "app/cli/recording_commands.h"
#include "app/cli/replay_commands.h"
#include "app/cli/tune.h"

#include "genlib/core/parallel.h"
#include "genlib/core/text.h"
#include "genlib/formats/json.h"

#include <CLI/CLI.hpp>

namespace {

using namespace seedscope;

constexpr int badUsage = 2;
constexpr const char* noPeerNamesHelp = "In captures, call the peers server, client-1 and so on";

int report(const Error& error, bool json) {
    fmt::print(stderr, "seedscope: {}\n", error.message);
    if (json) {
        fmt::print("{{\"error\":{}}}\n", jsonString(error.message));
    }
    return error.kind == Failure::BadInput ? badUsage
                                           : static_cast<int>(cli::Outcome::FoundSomething);
}

void addSourceOptions(CLI::App& command, cli::SourceOptions& options) {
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

void addSeedOption(CLI::App& command, cli::SourceOptions& options) {
    command.add_option("--seed", options.seed, "A 64-bit number; other text is hashed to one")
        ->type_name("S");
}

void addChangedAssetsFlag(CLI::App& command, cli::SourceOptions& options) {
    command.add_flag("--accept-changed-assets", options.acceptChangedAssets,
                     "Go on if the rooms differ from those that SOURCE was made with");
}

void addThreadsOption(CLI::App& command, int& threads) {
    threads = availableThreads();
    command.add_option("--threads", threads, "Never changes the result; all cores by default")
        ->check(CLI::Range(1, 1024));
}

void addRunOptions(CLI::App& command, cli::SourceOptions& options, int& threads) {
    addSourceOptions(command, options);
    addChangedAssetsFlag(command, options);
    addThreadsOption(command, threads);
}

void addSweepOptions(CLI::App& command, cli::SweepOptions& options) {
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

void addTuneOptions(CLI::App& command, cli::TuneOptions& options) {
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

void addRecordOptions(CLI::App& command, cli::RecordOptions& options) {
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

    cli::CaptureOnOptions& captures = options.captures;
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

void addClipOptions(CLI::App& command, cli::ClipCommandOptions& options) {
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

void addCaptureOptions(CLI::App& command, cli::CaptureOptions& options) {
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

void addExportOptions(CLI::App& command, cli::ExportOptions& options) {
    command.add_option("FILE", options.capture, "A .seedcap")->required();
    command
        .add_option("-o,--output", options.folder, "Gets the streams, recipe, pictures and reports")
        ->type_name("FOLDER")
        ->required();
}

void addReplayOptions(CLI::App& command, cli::ReplayOptions& options) {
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

void addShrinkOptions(CLI::App& command, cli::ShrinkCommandOptions& options) {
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

/// CLI11 would only say that a subcommand is required.
Result<void> checkCommandName(CLI::App& app, std::span<const std::string> words) {
    std::vector<std::string> names;
    for (const CLI::App* command : app.get_subcommands({})) {
        names.push_back(command->get_name());
    }
    const auto name =
        std::ranges::find_if(words, [](const auto& word) { return !word.starts_with('-'); });
    if (name != words.end() && std::ranges::count(names, *name) == 0) {
        return badInput("{}", unknownName("command", *name, names));
    }
    return {};
}

int run(int argc, char** argv) {
    CLI::App app("Generates worlds from seeds, and judges them over many.", "seedscope");
    app.set_version_flag("--version", SEEDSCOPE_VERSION);
    app.require_subcommand(1);
    const std::vector<std::string> words(argv + 1, argv + argc);
    // Known before parsing, so that a usage error is JSON too.
    const bool json = std::ranges::count(words, "--json") > 0;
    Result<cli::Outcome> outcome;
    const auto addCommand = [&](const char* name, const char* help, auto perform) {
        CLI::App* command = app.add_subcommand(name, help);
        command->add_flag("--json")->description("Print one JSON document");
        return command->callback([&outcome, perform] { outcome = perform(); });
    };

    addCommand("list", "List the generators", [&] { return cli::list(json); });

    std::string generator;
    addCommand("describe", "Show a generator's parameters, metrics and presets",
               [&] { return cli::describe(generator, json); })
        ->add_option("GENERATOR", generator, "A name from `seedscope list`")
        ->required();

    cli::GenerateOptions one;
    CLI::App* generate =
        addCommand("generate", "Generate one seed", [&] { return cli::generate(one, json); });
    addRunOptions(*generate, one.source, one.threads);
    addSeedOption(*generate, one.source);
    generate
        ->add_option("-o,--output", one.outputs,
                     "Write .png, .svg, .json, .recipe, .txt, .tmx, .tmj or .world")
        ->type_name("FILE")
        ->allow_extra_args(false);
    generate->add_option("--scale", one.scale, "Pixels a tile in pictures")
        ->check(CLI::Range(1, 256));

    cli::SweepOptions many;
    addSweepOptions(*addCommand("sweep", "Measure and search a range of seeds",
                                [&] { return cli::sweep(many, json); }),
                    many);

    cli::ReplayOptions replaying;
    addReplayOptions(*addCommand("replay", "Make captures again, and say what differs",
                                 [&] { return cli::replay(replaying, json); }),
                     replaying);

    cli::ShrinkCommandOptions shrinking;
    addShrinkOptions(*addCommand("shrink", "Find the smallest recipe that shows a capture's fault",
                                 [&] { return cli::shrink(shrinking, json); }),
                     shrinking);

    cli::TuneOptions tuning;
    addTuneOptions(*addCommand("tune", "Move parameters until the metrics meet targets",
                               [&] { return cli::tune(tuning, json); }),
                   tuning);

    cli::DiagnoseOptions streams;
    CLI::App* diagnose = addCommand("diagnose", "Name the cause of each desync in a recording",
                                    [&] { return cli::diagnose(streams, json); });
    diagnose->add_option("FILE", streams.files, "The peers' .jsonl streams, or one .seedcap")
        ->required();
    diagnose->add_option("--rules", streams.rules, "Kinds to ignore and findings to accept")
        ->type_name("FILE");
    diagnose
        ->add_option("--before", streams.before,
                     "An earlier recording to compare with; repeat it for each stream")
        ->type_name("FILE")
        ->allow_extra_args(false);

    cli::CheckOptions rooms;
    CLI::App* check = addCommand("check", "Find faults in a folder of rooms, or in a recipe's",
                                 [&] { return cli::check(rooms, json); });
    addSourceOptions(*check, rooms.source);
    check->add_option("--count", rooms.seeds, "How many seeds to count the rooms' uses in")
        ->check(CLI::Range(1, 100000000));

    cli::RecordOptions recording;
    addRecordOptions(*addCommand("record", "Save what the probes of a game send",
                                 [&] { return cli::record(recording, json); }),
                     recording);

    cli::CaptureOptions capturing;
    addCaptureOptions(*addCommand("capture", "Save a seed with all that it takes to see it again",
                                  [&] { return cli::capture(capturing, json); }),
                      capturing);

    cli::ClipCommandOptions clipping;
    addClipOptions(*addCommand("clip", "Cut a range of a recording into a capture",
                               [&] { return cli::clip(clipping, json); }),
                   clipping);

    cli::ExportOptions exporting;
    addExportOptions(*addCommand("export", "Unpack a capture or a recording into a folder",
                                 [&] { return cli::exportCapture(exporting, json); }),
                     exporting);

    if (const Result<void> known = checkCommandName(app, words); !known) {
        return report(known.error(), json);
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        if (words.empty()) {
            fmt::print(stderr, "{}", app.help());
            return badUsage;
        }
        return report({Failure::BadInput, fmt::format("{}. Try --help.", error.what())}, json);
    }
    return outcome ? static_cast<int>(*outcome) : report(outcome.error(), json);
}

} // namespace

int main(int argc, char** argv) {
    try {
        const int status = run(argc, argv);
        if (std::fflush(stdout) != 0) {
            throw std::system_error(errno, std::generic_category(), "cannot write the output");
        }
        return status;
    } catch (const std::exception& error) { // such as a full disk, or no memory for a map
        std::fprintf(stderr, "seedscope: %s\n", error.what());
        return badUsage;
    }
}
