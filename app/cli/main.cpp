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
    const auto subcommand = [&app](const char* name, const char* help) {
        CLI::App* command = app.add_subcommand(name, help);
        command->add_flag("--json")->description("Print one JSON document");
        return command;
    };
    const auto add = [&]<class Options>(const char* name, const char* help,
                                        Result<cli::Outcome> (*perform)(Options, bool)) {
        const auto options = std::make_shared<std::remove_cvref_t<Options>>();
        CLI::App* command = subcommand(name, help);
        cli::addOptions(*command, *options);
        command->callback(
            [&outcome, json, perform, options] { outcome = perform(*options, json); });
    };

    subcommand("list", "List the generators")->callback([&] { outcome = cli::list(json); });
    std::string generator;
    subcommand("describe", "Show a generator's parameters, metrics and presets")
        ->callback([&] { outcome = cli::describe(generator, json); })
        ->add_option("GENERATOR", generator, "A name from `seedscope list`")
        ->required();
    add("generate", "Generate one seed", cli::generate);
    add("check", "Find faults in a folder of rooms, or in a recipe's", cli::check);
    add("sweep", "Measure and search a range of seeds", cli::sweep);
    add("tune", "Move parameters until the metrics meet targets", cli::tune);
    add("capture", "Save a seed with all that it takes to see it again", cli::capture);
    add("replay", "Make captures again, and say what differs", cli::replay);
    add("shrink", "Find the smallest recipe that shows a capture's fault", cli::shrink);
    add("record", "Save what the probes of a game send", cli::record);
    add("diagnose", "Name the cause of each desync in a recording", cli::diagnose);
    add("clip", "Cut a range of a recording into a capture", cli::clip);
    add("export", "Unpack a capture or a recording into a folder", cli::exportCapture);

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
