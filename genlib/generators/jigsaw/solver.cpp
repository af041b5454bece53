#include "genlib/generators/jigsaw/solver.h"

#include "genlib/generators/jigsaw/impossibility.h"

namespace seedscope {
namespace {

constexpr int mostTries = 200;
/// Over all tries, beyond four whole dungeons. It counts rooms, since a clock would make the result
/// depend on the machine.
constexpr int mostRoomsPlaced = 50000;

Result<void> checkLimits(const Assembly& assembly) {
    constexpr std::array places = {"",
                                   " as the first room",
                                   " in the base layout",
                                   " on the main path",
                                   " as a dead end",
                                   " as the last room",
                                   " among the secret rooms"};
    for (int index = 0; index < std::ssize(assembly.catalogue().limits); ++index) {
        const Limit& limit = assembly.catalogue().limits[index];
        if (assembly.missing(index) > 0) {
            return unmet("rooms.txt gives {} a least of {}, but {} found a place{}", limit.name,
                         limit.quota.least, limit.quota.least - assembly.missing(index),
                         places[static_cast<int>(limit.place)]);
        }
    }
    return {};
}

Result<void> placeRooms(Assembly& assembly, const JigsawRules& rules,
                        std::vector<int> nodesWanted) {
    const int pathRooms = mainPathRooms(assembly, rules);
    const int required = assembly.missing(Place::Anywhere) + assembly.missing(Place::DeadEnd);
    SEEDSCOPE_CHECK(layBase(assembly, rules, rules.secretRooms + pathRooms + required));
    if (pathRooms > 0) {
        SEEDSCOPE_CHECK(layMainPath(assembly, rules));
    }
    SEEDSCOPE_CHECK(growFreely(assembly, rules, std::move(nodesWanted)));
    SEEDSCOPE_CHECK(hideSecrets(assembly, rules));
    return checkLimits(assembly);
}

int furthestRoom(const FloorPlan& plan) {
    const std::vector<int> distances = plan.graph().distancesFrom(0);
    int furthest = 0;
    for (int room = 0; room < std::ssize(plan.rooms); ++room) {
        if (plan.rooms[room].phase != Phase::Secret && distances[room] >= distances[furthest]) {
            furthest = room;
        }
    }
    return furthest;
}

void finishPlan(Assembly& assembly, const JigsawRules& rules, Seed seed) {
    const bool planned = assembly.plan().exitRoom != 0;
    const std::vector<int> zones =
        placeLocks(assembly, rules.locks, rules.hasRing(), Random(seed, "locks"));
    openLoops(assembly, zones, planned, rules.loopChance, Random(seed, "loops"));
    if (!planned) {
        assembly.plan().exitRoom = furthestRoom(assembly.plan());
    }
}

int nodesLacking(const Assembly& assembly, std::vector<int> wanted) {
    int lacking = 0;
    for (std::size_t type = 0; type < wanted.size(); ++type) {
        for (int room = 0; room < assembly.count(); ++room) {
            wanted[type] -= assembly.pieceOf(room).nodesByType[type];
        }
        lacking += std::max(wanted[type], 0);
    }
    return lacking;
}

std::vector<std::string> stepsOf(const FloorPlan& plan) {
    std::vector<std::string> steps;
    steps.reserve(plan.rooms.size() + 3);
    for (const PlannedRoom& room : plan.rooms) {
        steps.push_back(
            fmt::format("{} ({})", plan.set->roomOf(room.sprite).name, nameOf(room.phase)));
    }
    steps.insert(steps.end(), {"Lock doors, open loops", "Seal the open doorways", "Spawn"});
    return steps;
}

Result<Artifact> buildUntil(FloorPlan plan, std::size_t doorsBeforeLoops, int step,
                            BuildOptions options) {
    const auto rooms = static_cast<int>(plan.rooms.size());
    options.finish = step > rooms ? Finish::Sealed : Finish::OpenDoorways;
    if (step < rooms) {
        plan.rooms.resize(step + 1);
        plan.doors.resize(doorsBeforeLoops);
        std::erase_if(plan.doors, [&](const PlannedDoor& door) {
            return std::max(door.near.room, door.far.room) > step;
        });
        for (PlannedDoor& door : plan.doors) {
            door.kind = door.kind == tile::lockedDoor ? tile::door : door.kind;
        }
    }
    return build(plan, options);
}

struct Setback {
    std::pair<int, int> progress; ///< Rooms placed, and then fewest nodes lacking.
    Error error;
    FloorPlan plan;
};

Error explain(Setback best, int rooms, int tries, BuildOptions options) {
    if (!best.error.partial && !best.plan.rooms.empty()) {
        best.error.message = fmt::format("{} of {} rooms placed, in the best of {} tries: {}",
                                         best.plan.rooms.size(), rooms, tries, best.error.message);
        options.finish = Finish::OpenDoorways;
        if (Result<Artifact> partial = build(best.plan, options)) {
            best.error.partial = std::make_shared<Artifact>(std::move(*partial));
        }
    }
    best.error.message += best.error.message.ends_with('.') ? "" : ".";
    return std::move(best.error);
}

} // namespace

Result<Artifact> JigsawSolver::operator()(Seed seed, const RunOptions& options) const {
    const BuildOptions building = {.tileset = tileset,
                                   .lastTile = tile::secretDoor,
                                   .spawner = &spawner,
                                   .seed = seed,
                                   .overlays = options.overlays};
    std::optional<Setback> best;
    // Growth heeds the spawn counts only once they have failed, so that until then they move no
    // wall.
    std::vector<int> nodesWanted;
    int tries = 0;
    for (int placed = 0; tries < mostTries && placed < mostRoomsPlaced + 4 * rules.rooms; ++tries) {
        if (options.stop.stop_requested()) {
            return cancelled();
        }
        Assembly assembly(*catalogue, Random(seed, "layout", tries));
        Result<void> outcome = placeRooms(assembly, rules, nodesWanted);
        placed += assembly.count();
        if (outcome) {
            const std::size_t doorsBeforeLoops = assembly.plan().doors.size();
            finishPlan(assembly, rules, seed);
            Result<Artifact> artifact = build(assembly.plan(), building);
            if (artifact && options.untilStep < rules.rooms + 2) {
                artifact =
                    buildUntil(assembly.plan(), doorsBeforeLoops, options.untilStep, building);
            }
            if (artifact && options.listSteps) {
                artifact->steps = stepsOf(assembly.plan());
            }
            if (artifact || !artifact.error().partial) {
                return artifact;
            }
            outcome = tl::unexpected(std::move(artifact.error()));
            nodesWanted = spawner.exactCounts();
        }
        const std::pair progress(assembly.count() + (outcome.error().partial ? 1 : 0),
                                 -nodesLacking(assembly, nodesWanted));
        if (!best || progress > best->progress) {
            best = {progress, std::move(outcome.error()), std::move(assembly.plan())};
        }
    }
    if (const std::optional<std::string> fault = findImpossibility(*catalogue, rules)) {
        best->error = {Failure::Unmet, *fault};
    }
    return tl::unexpected(explain(std::move(*best), rules.rooms, tries, building));
}

} // namespace seedscope
