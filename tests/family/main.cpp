#include "genlib/core/files.h"
#include "tests/family/family.h"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <cinttypes>
#include <cstdio>

namespace {

using namespace seedscope;
using namespace seedscope::family;

std::string orNull(const std::optional<double>& value) {
    return value ? fmt::format("{}", *value) : "null";
}

std::string truthOf(const Game& game) {
    std::vector<std::string> faults;
    faults.reserve(game.faults.size());
    for (const Fault& fault : game.faults) {
        faults.push_back(fmt::format(
            R"({{"cause":{:?},"way":{:?},"peer":{:?},"entities":{},"from":{},"to":{},"value":{}}})",
            fault.cause, fault.way, fault.peer, fault.entities, fault.from, fault.to,
            orNull(fault.value)));
    }
    std::vector<std::string> lags;
    lags.reserve(game.lags.size());
    for (const Lag& lag : game.lags) {
        lags.push_back(fmt::format(R"({{"peer":{:?},"seconds":{},"clocked":{}}})", lag.peer,
                                   orNull(lag.seconds), lag.clocked));
    }
    return fmt::format("{{\"description\":{:?},\n \"faults\":[{}],\n \"lags\":[{}]}}\n",
                       game.description, fmt::join(faults, ",\n  "), fmt::join(lags, ","));
}

void save(const Game& game, const std::filesystem::path& folder) {
    std::filesystem::create_directories(folder);
    const auto write = [&](const std::string& name, const std::string& text) {
        if (const auto written = writeFile(folder / name, text); !written) {
            throw std::runtime_error(written.error().message);
        }
    };
    write("truth.json", truthOf(game));
    for (const Stream& stream : game.streams) {
        write(stream.name + ".jsonl", stream.text);
    }
}

} // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    if (arguments.size() != 3 || (arguments[0] != "tuning" && arguments[0] != "held-out") ||
        std::sscanf(argv[2], "%" SCNu32 "..%" SCNu32, &first, &last) != 2 || last < first) {
        throw std::runtime_error("Usage: family-games tuning|held-out FIRST..LAST FOLDER");
    }
    for (std::uint64_t seed = first; seed <= last; ++seed) {
        save(makeGame(arguments[0] == "tuning" ? Part::Tuning : Part::HeldOut, seed),
             std::filesystem::path(arguments[2]) / std::to_string(seed));
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
