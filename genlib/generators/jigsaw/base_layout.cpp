#include "genlib/core/text.h"
#include "genlib/generators/jigsaw/phases.h"

namespace seedscope {
namespace {

/// A longer straight row would make a map that is nearly all empty.
constexpr int longestRow = 200;

bool mayStandInBase(const Piece& piece, TagMask tag) {
    return piece.isFor(Place::Anywhere) || (piece.place == Place::Base && (piece.tags & tag) != 0);
}

int roomsIn(const BaseStep& step, int amount, int allRooms) {
    return step.percent ? std::clamp((amount * allRooms + 50) / 100, 1, longestRow) : amount;
}

Result<void> placeFirstRoom(Assembly& assembly, const BaseLayout& base, int rooms) {
    const Catalogue& catalogue = assembly.catalogue();
    std::array<int, 4> needed{};
    for (const BaseStep& step : base.steps) {
        needed[static_cast<int>(step.side)] += step.kind == BaseStep::Kind::Then ? 0 : 1;
    }
    const auto serves = [&](const Piece& piece) {
        return assembly.hasQuotaFor(piece) && std::ranges::all_of(allSides, [&](Side side) {
                   return piece.doorwaysTo(side) >= needed[static_cast<int>(side)];
               });
    };
    const auto placeOneOf = [&](const auto& wanted) {
        const Piece* piece =
            assembly.random().weighted(catalogue.pieces, [&](const Piece& candidate) {
                const auto sprite = static_cast<int>(&candidate - catalogue.pieces.data());
                return wanted(candidate) && serves(candidate)
                           ? std::max(catalogue.set->weightOf(sprite), 1e-9)
                           : 0;
            });
        if (piece != nullptr) {
            assembly.placeFirst(static_cast<int>(piece - catalogue.pieces.data()));
        }
        return piece != nullptr;
    };
    const TagMask tag = catalogue.set->rules.maskOf(base.startTag);
    const auto isTagged = [&](const Piece& piece) {
        return (piece.tags & tag) != 0 &&
               (mayStandInBase(piece, tag) || piece.place == Place::Start);
    };
    // A centre that is asked for is the same in every seed, even where no room is tagged as one.
    const auto placeLargest = [&] {
        const auto areaOf = [&](const Piece& piece) {
            const Cell size = piece.silhouette.size;
            return piece.isFor(Place::Anywhere) && serves(piece) ? size.x * size.y : 0;
        };
        const Piece& largest = *std::ranges::max_element(catalogue.pieces, {}, areaOf);
        return areaOf(largest) > 0 &&
               placeOneOf([&](const Piece& piece) { return &piece == &largest; });
    };
    if ((tag != 0 && placeOneOf(isTagged)) || (!base.startTag.empty() && placeLargest()) ||
        placeOneOf([](const Piece& piece) { return piece.place == Place::Start; })) {
        return {};
    }
    const bool hasStart = catalogue.hasRoomsFor(Place::Start);
    if (!hasStart &&
        (placeOneOf([&](const Piece& piece) {
             return piece.isFor(Place::Anywhere) && (piece.doorways > 1 || rooms < 3);
         }) ||
         placeOneOf([](const Piece& piece) { return piece.isFor(Place::Anywhere); }))) {
        return {};
    }
    std::vector<std::string> sides;
    for (const Side side : allSides) {
        if (const int count = needed[static_cast<int>(side)]; count > 0) {
            sides.push_back(fmt::format("{} to the {}", count, nameOf(side)));
        }
    }
    if (sides.empty()) {
        return unmet("no room may be the first: each has a weight of 0, a 'most' of 0 or a place "
                     "of its own in rooms.txt");
    }
    return unmet("the base {} needs doorways in its first room, {}, and no room {} has them",
                 inQuotes(base.name), listed(sides, "and"),
                 hasStart ? "whose place is 'start'" : "that may stand there");
}

/// Adds one room beyond `room`, as straight on as the rooms allow.
bool extendRow(Assembly& assembly, int room, Side heading, Side onwards, TagMask tag) {
    std::vector<int> doorways = assembly.openDoorways(room);
    const auto sideOf = [&](int doorway) { return assembly.doorways()[doorway].door.side; };
    // The first room's other sides are for the other arms.
    std::erase_if(doorways, [&](int doorway) {
        return room == 0 ? sideOf(doorway) != heading : sideOf(doorway) == opposite(heading);
    });
    std::ranges::stable_partition(doorways,
                                  [&](int doorway) { return sideOf(doorway) == heading; });
    for (const int doorway : doorways) {
        const int enteredThere = opposite(sideOf(doorway)) == onwards ? 1 : 0;
        const auto leadsOn = [&](const Piece& piece) {
            return mayStandInBase(piece, tag) && piece.doorwaysTo(onwards) > enteredThere;
        };
        if ((tag != 0 && assembly.attach(doorway, Phase::Base,
                                         [&](const Piece& piece) {
                                             return (piece.tags & tag) != 0 && leadsOn(piece);
                                         })) ||
            assembly.attach(doorway, Phase::Base, leadsOn) ||
            assembly.attach(doorway, Phase::Base, [&](const Piece& piece) {
                return mayStandInBase(piece, tag) && piece.doorways > 1;
            })) {
            return true;
        }
    }
    return false;
}

} // namespace

Result<void> layBase(Assembly& assembly, const JigsawRules& rules, int reserved) {
    using enum BaseStep::Kind;
    const BaseLayout& base = *rules.base;
    SEEDSCOPE_CHECK(placeFirstRoom(assembly, base, rules.rooms));
    int last = 0;
    for (auto step = base.steps.begin(); step != base.steps.end(); ++step) {
        const TagMask tag = assembly.catalogue().set->rules.maskOf(step->tag);
        const int budget = rules.rooms - reserved - assembly.count();
        const auto stepsLeft = static_cast<int>(base.steps.end() - step);
        if (step->kind == Join) {
            if (!closeRing(assembly, last, step->side, tag, budget)) {
                return unmet("the base {} cannot close its ring with the rooms that are left ({}): "
                             "none lead from {} to the first room's {} side. Raise room_count, or "
                             "add small rooms whose sizes make up the difference",
                             inQuotes(base.name), std::max(budget, 0),
                             assembly.plan().set->roomOf(assembly.plan().rooms[last].sprite).name,
                             nameOf(step->side));
            }
            continue;
        }
        if (budget < stepsLeft) {
            return unmet("the base {} does not fit beside the main path and the required and "
                         "secret rooms. Raise room_count by {} or more",
                         inQuotes(base.name), stepsLeft - budget);
        }
        const int wanted =
            roomsIn(*step, assembly.random().between(step->least, step->most), rules.rooms);
        // If rooms are too few for all rows, each gets an equal part.
        int later = 0;
        for (auto other = std::next(step); other != base.steps.end(); ++other) {
            later += other->kind == Join ? wanted : roomsIn(*other, other->least, rules.rooms);
        }
        const int most = std::max(budget - later, budget / stepsLeft);
        last = step->kind == Arm ? 0 : last;
        for (int left = std::min(wanted, most); left > 0; --left) {
            const auto next = std::next(step);
            const bool turns = left == 1 && next != base.steps.end() && next->kind != Arm;
            const Side onwards = !turns               ? step->side
                                 : next->kind == Then ? next->side
                                                      : opposite(next->side);
            if (!extendRow(assembly, last, step->side, onwards, tag)) {
                return unmet("the base {} cannot go on to the {}: {}", inQuotes(base.name),
                             nameOf(step->side), assembly.whyStuck(assembly.openDoorways(last)));
            }
            last = assembly.count() - 1;
        }
    }
    return {};
}

} // namespace seedscope
