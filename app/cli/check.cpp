#include "app/cli/commands.h"

#include "genlib/generators/jigsaw/room_check.h"
#include "genlib/generators/registry.h"

#include <nlohmann/json.hpp>

namespace seedscope::cli {
namespace {

double per(std::int64_t count, const RoomSetReport& report) {
    return static_cast<double>(count) /
           static_cast<double>(std::max<std::int64_t>(report.dungeons, 1));
}

void printJson(const RoomSetReport& report) {
    nlohmann::ordered_json json = {
        {"clean", report.isClean()}, {"seeds", report.dungeons + report.failed},
        {"failed", report.failed},   {"first_failure", report.firstFailure},
        {"notes", report.notes},     {"rooms", nlohmann::ordered_json::array()}};
    for (const RoomReport& room : report.rooms) {
        json["rooms"].push_back({{"name", room.name},
                                 {"placeable", room.placeable},
                                 {"problems", room.problems},
                                 {"uses_per_dungeon", per(room.uses, report)},
                                 {"share_of_dungeons", per(room.dungeons, report)}});
    }
    fmt::print("{}\n", json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

void printTable(const RoomSetReport& report) {
    fmt::print("{:<32}{:>12}{:>12}\n", "room", "a dungeon", "in dungeons");
    for (const RoomReport& room : report.rooms) {
        fmt::print("{:<32}{:>12.2f}{:>11.0f}%{}\n", room.name, per(room.uses, report),
                   100 * per(room.dungeons, report),
                   !room.placeable  ? "  can never be placed"
                   : room.uses == 0 ? "  not used"
                                    : "");
        for (const std::string& problem : room.problems) {
            fmt::print("    {}\n", problem);
        }
    }
    for (const std::string& note : report.notes) {
        fmt::print("{}\n", note);
    }
    fmt::print("\n{} seeds, {} failed\n", report.dungeons + report.failed, report.failed);
    if (report.failed > 0) {
        fmt::print("{}\n", report.firstFailure);
    }
}

} // namespace

Result<Outcome> check(CheckOptions options, bool json) {
    std::error_code ignored;
    if (std::string& source = options.source.source;
        isBundled(source) ||
        (!findGenerator(source) && std::filesystem::is_directory(source, ignored))) {
        options.source.assignments.insert(options.source.assignments.begin(),
                                          "room_set=" + std::exchange(source, "jigsaw"));
    }
    SEEDSCOPE_TRY(opened, openAndWarn(options.source.source));
    SEEDSCOPE_TRY(recipe, withChanges(opened, options.source));
    AssetCache cache;
    SEEDSCOPE_TRY(report, checkRoomSet(recipe, cache, options.seeds));
    json ? printJson(report) : printTable(report);
    return report.isClean() ? Outcome::Fine : Outcome::FoundSomething;
}

} // namespace seedscope::cli
