#include "app/cli/capture_commands.h"
#include "app/cli/fonts.h"

#include "genlib/core/text.h"
#include "genlib/formats/json.h"
#include "genlib/formats/link.h"
#include "netdebug/capture/export.h"
#include "netdebug/capture/open_trace.h"
#include "netdebug/capture/seed_source.h"
#include "widgets/report/report.h"

#include <fmt/format.h>

namespace seedscope::cli {
namespace {

namespace fs = std::filesystem;

Result<Point> parsePin(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ',');
    const std::optional<double> x = parseNumber<double>(trimmed(parts.front()));
    const std::optional<double> y = parseNumber<double>(trimmed(parts.back()));
    if (parts.size() != 2 || !x || !y || !std::isfinite(*x + *y)) {
        return badInput("--pin cannot be {}: give a place in tiles, such as 12.5,7.5.",
                        inQuotes(text));
    }
    return Point{*x, *y};
}

Result<void> checkPin(Point pin, Rect map) {
    if (pin.x < map.x || pin.y < map.y || pin.x > map.x + map.width || pin.y > map.y + map.height) {
        return badInput("--pin {},{} is off the map, which runs from {},{} to {},{}.", pin.x, pin.y,
                        map.x, map.y, map.x + map.width, map.y + map.height);
    }
    return {};
}

void printJson(const Capture& capture, const std::string& file) {
    const CapturedSeed& seed = *capture.seed;
    std::vector<std::string> items;
    for (const auto& [name, detail, bytes] : contentsOf(capture)) {
        items.push_back(fmt::format(R"({{"name":{},"detail":{},"bytes":{}}})", jsonString(name),
                                    jsonString(detail), bytes));
    }
    const auto orNull = [](const std::string& text) {
        return text.empty() ? "null" : jsonString(text);
    };
    const std::optional<bool> met = metExpectation(seed);
    fmt::print(R"({{"file":{},"bytes":{},"seed":"{}","link":{},"digest":{},"failure":{},)"
               R"("expectation":{},"holds":{},"contents":[{}]}})"
               "\n",
               jsonString(file), fs::file_size(file), seed.recipe.seed,
               jsonString(toLink(seed.recipe)), orNull(seed.digest), orNull(seed.failure),
               orNull(seed.expectation), met ? fmt::to_string(*met) : "null",
               fmt::join(items, ","));
}

void printContents(const Capture& capture, const std::string& file) {
    fmt::print("{} ({}) holds:\n", file, bytesText(fs::file_size(file)));
    for (const auto& [name, detail, bytes] : contentsOf(capture)) {
        fmt::print("  {:<12}{:>8}  {}\n", name, bytes > 0 ? bytesText(bytes) : "", detail);
    }
    if (const std::optional<bool> met = metExpectation(*capture.seed)) {
        fmt::print("The expectation {}.\n", *met ? "holds" : "does not hold");
    }
    fmt::print("{}\n", toLink(capture.seed->recipe));
}

Result<std::vector<fs::path>> exportWithFonts(const Capture& capture, const fs::path& folder) {
    const Fonts fonts;
    return exportContents(capture, folder);
}

} // namespace

Result<void> checkSeedOutput(const std::string& output, const std::string& source) {
    if (!isCapture(output)) {
        return badInput("-o {}: the name of a capture ends in .seedcap.", output);
    }
    std::error_code ignored;
    if (!fs::is_directory(fs::absolute(output, ignored).parent_path(), ignored)) {
        return badInput("cannot write {}: its folder does not exist.", output);
    }
    if (fs::equivalent(output, source, ignored)) {
        return badInput("{} is the source itself. Name another file.", output);
    }
    if (fs::exists(output, ignored) && hasStreams(output).value_or(false)) {
        return badInput("{} holds peers' streams, which would be lost. Name another file.", output);
    }
    return {};
}

Result<Outcome> capture(const CaptureOptions& options, bool json) {
    SEEDSCOPE_CHECK(checkSeedOutput(options.output, options.source.source));
    Capture capture{.note = options.note};
    if (options.pin) {
        SEEDSCOPE_TRY(pin, parsePin(*options.pin));
        capture.view.pin = pin;
    }
    SEEDSCOPE_TRY(plan, preparePlan(options.source));
    SEEDSCOPE_TRY(seed, within("--expect", captureSeed(plan, options.expectation)));
    if (capture.view.pin && seed.result) {
        SEEDSCOPE_CHECK(checkPin(*capture.view.pin, seed.result->bounds));
    }
    capture.seed = options.noAssets ? withoutAssets(std::move(seed)) : std::move(seed);
    SEEDSCOPE_CHECK(writeCapture(capture, options.output));
    (json ? printJson : printContents)(capture, options.output);
    return Outcome::Fine;
}

Result<Outcome> exportCapture(const ExportOptions& options, bool json) {
    SEEDSCOPE_TRY(capture, readCapture(options.capture));
    SEEDSCOPE_TRY(streams, exportStreams(options.capture, options.folder));
    const bool isPlainRecording = capture.version.empty();
    SEEDSCOPE_TRY(files, isPlainRecording ? std::vector<fs::path>()
                                          : exportWithFonts(capture, options.folder));
    std::vector<std::string> peers;
    peers.reserve(streams.size());
    for (const auto& [peer, file, lines, startDropped] : streams) {
        peers.push_back(
            json ? fmt::format(R"({{"name":{},"file":{},"lines":{},"start_dropped":{}}})",
                               jsonString(peer), jsonString(file.string()), lines, startDropped)
                 : fmt::format("{}: {} lines of {}{}\n", file.string(), lines, inQuotes(peer),
                               startDropped ? ", whose start the budget dropped" : ""));
    }
    std::vector<std::string> others;
    others.reserve(files.size());
    for (const fs::path& file : files) {
        others.push_back(json ? jsonString(file.string()) : file.string() + '\n');
    }
    if (json) {
        fmt::print("{{\"peers\":[{}],\"files\":[{}]}}\n", fmt::join(peers, ","),
                   fmt::join(others, ","));
    } else if (peers.empty() && others.empty()) {
        fmt::print("{} holds no peers\n", options.capture);
    } else {
        fmt::print("{}{}", fmt::join(peers, ""), fmt::join(others, ""));
    }
    return Outcome::Fine;
}

} // namespace seedscope::cli
