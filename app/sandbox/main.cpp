#include "app/sandbox/commands.h"
#include "genlib/core/text.h"
#include "netdebug/link/access.h"

#include <CLI/CLI.hpp>

#include <unistd.h>

#include <iostream>

namespace seedscope::sandbox {
namespace {

constexpr int usageError = 2;
constexpr int mostSpaces = 64;

/// CLI11's own ranges let NaN through, and read "010" as octal.
template <class Number, class Take>
void addNumber(CLI::App& command, const std::string& name, const std::string& unit, Number least,
               Number most, const std::string& help, Take take) {
    const std::string range = fmt::format("from {} to {}", least, most);
    const auto read = [=](const std::string& text) {
        const auto number = parseNumber<Number>(text);
        if (!number || !(*number >= least && *number <= most)) {
            throw CLI::ValidationError(
                name, fmt::format("{} is not a {} {}", inQuotes(text),
                                  std::is_integral_v<Number> ? "whole number" : "number", range));
        }
        take(*number);
    };
    command.add_option_function<std::string>(name, read, fmt::format("{}, {}", help, range))
        ->type_name(unit);
}

void addCount(CLI::App& command, const std::string& name, int& count, int least, int most,
              const std::string& help) {
    addNumber(command, name, "N", least, most, fmt::format("{} (default {})", help, count),
              [&count](int value) { count = value; });
}

CLI::Option* addAddress(CLI::App& command, const std::string& name, PeerAddress& address,
                        const std::string& help) {
    const auto read = [name, &address](const std::string& text) {
        const auto parsed = PeerAddress::parse(text);
        if (!parsed) {
            throw CLI::ValidationError(name, parsed.error().message);
        }
        address = *parsed;
    };
    return command.add_option_function<std::string>(name, read, help)->type_name("[HOST:]PORT");
}

void addCommonOptions(CLI::App& command, CommonArguments& common, const std::string& seedHelp) {
    const auto readSeed = [&](const std::string& text) { common.seed = parseSeed(text); };
    command.add_option_function<std::string>("--seed", readSeed, seedHelp)->type_name("S");
    auto* dial =
        addAddress(command, "--probe-connect", common.probe,
                   fmt::format("Keep calling a studio here (default {})", common.probe.text()));
    addAddress(command, "--probe-listen", common.probe, "Wait here for a studio to attach")
        ->excludes(dial)
        ->each([&](const std::string&) { common.probeListens = true; });
    command
        .add_option("--token", common.token,
                    fmt::format("The probe's secret, needed off loopback (default: ${})",
                                Access::tokenVariable))
        ->type_name("TOKEN");
    addNumber(command, "--seconds", "N", 0.0, 1e9, "End after this long",
              [&](double seconds) { common.lifetime.seconds = seconds; });
    command.add_flag("--until-stdin-closes", common.lifetime.untilStdinCloses,
                     "End with the program that holds our standard input");
}

void addServeOptions(CLI::App& command, CommonArguments& common, ServeArguments& serve) {
    command.add_option("SOURCE", serve.source, "'rooms' (the default), a recipe or a seed link");
    addAddress(
        command, "--port", common.game,
        fmt::format("Where bots join (default {}; 0 takes a free port)", common.game.text()));
    addCount(command, "--spaces", serve.server.spaces, 1, mostSpaces, "Dungeons");
    addNumber(command, "--monsters", "N", 0, mostMonsters, "In each dungeon (default: by its size)",
              [&](int monsters) { serve.server.monsters = monsters; });
    addCount(command, "--tick-rate", serve.server.tickRate, leastTickRate, mostTickRate,
             "Ticks a second");
    addCommonOptions(command, common, "Of the first dungeon (default: the source's own)");
}

void addBotOptions(CLI::App& command, CommonArguments& common, BotArguments& bot) {
    addAddress(command, "--server", common.game,
               fmt::format("The game to join (default {})", common.game.text()));
    command.add_option("--name", bot.name, "As the studio shows it")->type_name("NAME");
    command.add_option("--space", bot.client.space, "Such as dungeon-2 (default: the first)")
        ->type_name("NAME");
    command.add_option("--room-set", bot.client.roomSet, "The server's rooms, unless bundled")
        ->type_name("FOLDER");

    // CLI11 reads options in the order that they are added, so the three below adjust the preset.
    const auto readPreset = [&](const std::string& name) {
        std::vector<std::string> names;
        for (const auto& [preset, conditions] : linkPresets) {
            if (lowered(name) == names.emplace_back(preset)) {
                bot.conditions = conditions;
                return;
            }
        }
        throw CLI::ValidationError("--link", unknownName("link", name, names));
    };
    command.add_option_function<std::string>("--link", readPreset, "Lag, jitter and loss at once")
        ->type_name("lan|broadband|4g|poor");
    addNumber(command, "--lag", "MS", 0.0, 1000.0, "Added to each round trip",
              [&](double milliseconds) { bot.conditions.lag = milliseconds / 1000; });
    addNumber(command, "--jitter", "MS", 0.0, 250.0, "How much sooner or later a packet may come",
              [&](double milliseconds) { bot.conditions.jitter = milliseconds / 1000; });
    addNumber(command, "--loss", "SHARE", 0.0, 0.9, "Of packets lost each way",
              [&](double share) { bot.conditions.loss = share; });
    addCommonOptions(command, common, "Of its walk and its link (default: its name)");
}

int run(int argc, char** argv) {
    Lifetime::catchSignals();
    CommonArguments common;
    ServeArguments serveArguments;
    BotArguments botArguments{.name = fmt::format("bot-{}", getpid())};

    CLI::App app("A small online dungeon game to attach Seedscope to.", "seedscope-sandbox");
    app.require_subcommand(0, 1);
    auto* serveCommand = app.add_subcommand("serve", "Run the server");
    auto* botCommand = app.add_subcommand("bot", "Run a client that plays by itself");
    addServeOptions(*serveCommand, common, serveArguments);
    addBotOptions(*botCommand, common, botArguments);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : usageError;
    }
    if (!*serveCommand && !*botCommand) {
        std::cerr << app.help();
        return usageError;
    }

    const auto result =
        *serveCommand ? serve(common, serveArguments) : runBot(common, botArguments);
    if (!result) {
        std::cerr << "seedscope-sandbox: " << result.error().message << '\n';
        return result.error().kind == Failure::BadInput ? usageError : 1;
    }
    return 0;
}

} // namespace
} // namespace seedscope::sandbox

int main(int argc, char** argv) {
    try {
        return seedscope::sandbox::run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "seedscope-sandbox: " << error.what() << '\n';
        return 1;
    }
}
