#include "genlib/generators/jigsaw/room_check.h"

#include "genlib/generators/jigsaw/catalogue.h"

namespace seedscope {
namespace {

/// A width lacks a partner on a side if it does in every orientation that the room may take.
bool hasPartner(const Catalogue& catalogue, const RoomRule& rule, Door doorway) {
    const Side drawn = doorway.side;
    return std::ranges::any_of(allSides, [&](Side side) {
        const bool mirrors = rule.mirror && side == opposite(drawn) && alongWall(side).y == 1;
        doorway.side = side;
        return (side == drawn || rule.rotate || mirrors) && !catalogue.partnersOf(doorway).empty();
    });
}

RoomReport inspect(const Catalogue& catalogue, int index) {
    const Room& room = catalogue.set->rooms[index];
    const RoomRule& rule = catalogue.set->rules.rooms[index];
    RoomReport report{room.name, room.asDrawn.flaws.empty(), room.asDrawn.flaws};
    if (!report.placeable) {
        return report;
    }
    for (const Door& doorway : room.asDrawn.doorways) {
        if (!hasPartner(catalogue, rule, doorway)) {
            const Cell at = doorway.start + room.asDrawn.margin;
            report.problems.push_back(
                fmt::format("its {}-wide doorway at ({}, {}) has no partner that faces {}",
                            doorway.width, at.x, at.y, nameOf(opposite(doorway.side))));
        }
    }
    report.placeable = report.problems.size() < room.asDrawn.doorways.size();
    const auto sprite = std::ranges::find(catalogue.set->sprites, index, &RoomSprite::room);
    const Piece& piece = catalogue.pieces[sprite - catalogue.set->sprites.begin()];
    const auto anyLimit = [&](const auto& holds) {
        return std::ranges::any_of(piece.limits,
                                   [&](int limit) { return holds(catalogue.limits[limit].quota); });
    };
    if (anyLimit([](Quota quota) { return quota.most == 0; }) ||
        (piece.onlyIfRequired && !anyLimit([](Quota quota) { return quota.least > 0; }))) {
        report.placeable = false;
        report.problems.emplace_back("rooms.txt gives it a weight or a 'most' of 0");
    }
    if (room.asDrawn.oddity) {
        report.problems.push_back(*room.asDrawn.oddity);
    }
    return report;
}

void countUses(const RoomsLayer& placed, std::vector<RoomReport>& rooms) {
    std::vector<int> uses(rooms.size());
    for (const PlacedRoom& room : placed.items) {
        ++uses[std::ranges::lower_bound(rooms, room.source, {}, &RoomReport::name) - rooms.begin()];
    }
    for (std::size_t i = 0; i < rooms.size(); ++i) {
        rooms[i].uses += uses[i];
        rooms[i].dungeons += uses[i] > 0 ? 1 : 0;
    }
}

} // namespace

bool RoomSetReport::isClean() const {
    return failed == 0 && notes.empty() &&
           std::ranges::all_of(rooms, [](const RoomReport& room) { return room.problems.empty(); });
}

Result<RoomSetReport> checkRoomSet(const Recipe& recipe, AssetCache& cache, int seeds,
                                   const std::stop_token& stop) {
    const auto location = recipe.values.find("room_set");
    if (location == recipe.values.end()) {
        return badInput(
            "{} uses no room set. Name a folder of rooms, or a recipe of jigsaw or rooms.",
            recipe.generator->name);
    }
    const Result<Plan> plan = Plan::prepare(recipe, cache, ChangedAssets::Warn);
    SEEDSCOPE_TRY(asset, plan ? plan->inputs().assets.at("room_set")
                              : cache.load(roomSetAsset, toText(location->second),
                                           recipe.held(location->first)));
    const Catalogue catalogue(std::static_pointer_cast<const RoomSet>(asset));
    RoomSetReport report{.notes = catalogue.set->rules.warnings};
    for (int room = 0; room < std::ssize(catalogue.set->rooms); ++room) {
        report.rooms.push_back(inspect(catalogue, room));
    }
    if (!plan) {
        report.failed = seeds;
        report.firstFailure = plan.error().message;
    }
    // A failing seed takes all its tries, and a few of them say enough.
    constexpr int enoughFailures = 20;
    for (int seed = 1; plan && seed <= seeds && report.failed < enoughFailures + report.dungeons;
         ++seed) {
        const Result<Artifact> dungeon = plan->run(seed, {.stop = stop});
        if (stop.stop_requested()) {
            return cancelled();
        }
        if (dungeon) {
            ++report.dungeons;
            countUses(*dungeon->find<RoomsLayer>("rooms"), report.rooms);
        } else if (report.failed++ == 0) {
            report.firstFailure = fmt::format("seed {}: {}", seed, dungeon.error().message);
        }
    }
    return report;
}

} // namespace seedscope
