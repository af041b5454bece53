#include "app/cli/options.h"

#include "genlib/core/text.h"
#include "genlib/formats/json.h"

#include <CLI/CLI.hpp>

namespace {

using namespace seedscope;

constexpr int badUsage = 2;

int report(const Error& error, bool json) {
    fmt::print(stderr, "seedscope: {}\n", error.message);
    if (json) {
        fmt::print("{{\"error\":{}}}\n", jsonString(error.message));
    }
    return error.kind == Failure::BadInput ? badUsage
                                           : static_cast<int>(cli::Outcome::FoundSomething);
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
