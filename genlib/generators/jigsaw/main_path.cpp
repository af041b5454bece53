#include "genlib/generators/jigsaw/phases.h"

namespace seedscope {
namespace {

/// Adds the next room at one of these doorways. `left` counts it and those after it.
bool extend(Assembly& assembly, std::span<const int> doorways, int left) {
    const auto attachAny = [&](const auto& wanted) {
        return std::ranges::any_of(doorways, [&](int doorway) {
            return assembly.attach(doorway, Phase::MainPath, wanted);
        });
    };
    const auto isMissing = [&](const Piece& piece, Place place) {
        return piece.place == place && assembly.isMissing(piece);
    };
    if (left == 1) {
        const Place place =
            assembly.catalogue().hasRoomsFor(Place::Last) ? Place::Last : Place::Anywhere;
        return assembly.missing(Place::Last) > 0
                   ? attachAny([&](const Piece& piece) { return isMissing(piece, Place::Last); })
                   : attachAny([&](const Piece& piece) { return piece.isFor(place); });
    }
    // Twice as eager as an even spread, so that a room that does not fit has more chances.
    if (assembly.random().below(left - 1) < 2 * assembly.missing(Place::MainPath) &&
        attachAny([&](const Piece& piece) {
            return isMissing(piece, Place::MainPath) && piece.doorways > 1;
        })) {
        return true;
    }
    return attachAny([](const Piece& piece) {
        return (piece.isFor(Place::Anywhere) || piece.isFor(Place::MainPath)) && piece.doorways > 1;
    });
}

/// Mostly away from the entrance: a path that wanders freely walls itself in.
std::vector<int> outwardDoorways(Assembly& assembly, int room) {
    constexpr double strayChance = 0.2;
    std::vector<int> doorways = assembly.openDoorways(room);
    if (!assembly.random().chance(strayChance)) {
        std::ranges::stable_partition(doorways, [&](int doorway) {
            const Door& door = assembly.doorways()[doorway].door;
            return dot(door.start.corner(), stepTowards(door.side).corner()) > 0;
        });
    }
    return doorways;
}

} // namespace

int mainPathRooms(const Assembly& assembly, const JigsawRules& rules) {
    const Catalogue& catalogue = assembly.catalogue();
    const bool planned = rules.exitDistance > 0 || rules.locks > 0 ||
                         catalogue.hasRoomsFor(Place::Last) ||
                         catalogue.hasRoomsFor(Place::MainPath) ||
                         assembly.missing(Place::Last) > 0 || assembly.missing(Place::MainPath) > 0;
    // A lock on a ring could be walked around.
    return planned
               ? std::max(assembly.missing(Place::MainPath) + 1, rules.hasRing() ? rules.locks : 0)
               : 0;
}

Result<void> layMainPath(Assembly& assembly, const JigsawRules& rules) {
    const int fewest = mainPathRooms(assembly, rules);
    const int budget = rules.rooms - rules.secretRooms - assembly.count();
    const int spare = budget - assembly.missing(Place::Anywhere) - assembly.missing(Place::DeadEnd);
    const int usual = std::max(static_cast<int>(1.6 * std::sqrt(rules.rooms)), 2 * rules.locks + 1);
    // With a plain room before and after each required one, for those that must keep apart.
    const int roomy =
        assembly.missing(Place::MainPath) > 0 ? 2 * assembly.missing(Place::MainPath) + 2 : 1;
    const std::vector<int> depths = assembly.plan().graph().distancesFrom(0);
    const auto depthOf = [&](int doorway) { return depths[assembly.doorways()[doorway].end.room]; };
    const auto lengthFrom = [&](int doorway) {
        return rules.exitDistance > 0
                   ? rules.exitDistance - depthOf(doorway)
                   : std::max({std::min(std::max(usual - depthOf(doorway), roomy), spare), fewest,
                               rules.locks - depthOf(doorway)});
    };

    // It goes on from as deep in the base as it can.
    std::vector<int> starts = assembly.openDoorways();
    std::erase_if(starts, [&](int doorway) { return lengthFrom(doorway) < fewest; });
    std::ranges::stable_sort(starts, std::greater(), depthOf);
    if (!starts.empty() && lengthFrom(starts.front()) > budget) {
        return unmet("the main path needs {} rooms, and only {} are left. Raise room_count, or "
                     "lower exit_distance or locks",
                     lengthFrom(starts.front()), budget);
    }
    if (starts.empty() && rules.exitDistance > 0) {
        return unmet("exit_distance is {}, but the base has no open doorway that near the entrance "
                     "with {} more rooms for the main path to hold. Raise exit_distance",
                     rules.exitDistance, fewest);
    }
    const auto start = std::ranges::find_if(starts, [&](const int& doorway) {
        return lengthFrom(doorway) <= budget &&
               extend(assembly, {&doorway, 1}, lengthFrom(doorway));
    });
    if (start == starts.end()) {
        return unmet("the main path cannot begin: {}", assembly.whyStuck(starts));
    }
    for (int left = lengthFrom(*start) - 1; left > 0; --left) {
        const std::vector<int> doorways = outwardDoorways(assembly, assembly.count() - 1);
        if (!extend(assembly, doorways, left)) {
            return unmet("the main path stops with {} of its rooms to go: {}", left,
                         assembly.whyStuck(doorways));
        }
    }
    assembly.plan().exitRoom = assembly.count() - 1;
    return {};
}

} // namespace seedscope
