#include "genlib/generators/jigsaw/phases.h"

namespace seedscope {
namespace {

class Growth {
public:
    Growth(Assembly& assembly, const JigsawRules& rules, std::vector<int> nodesWanted)
        : assembly_(assembly), rules_(rules), nodesWanted_(std::move(nodesWanted)) {}

    Result<void> run() {
        const int target = rules_.rooms - rules_.secretRooms;
        while (assembly_.count() < target) {
            takeInNewRooms();
            if (frontier_.empty()) {
                return unmet("{}", assembly_.whyStuck(assembly_.openDoorways()));
            }
            // Twice as eager as an even spread, so that a room that does not fit has more chances.
            const int missing =
                assembly_.missing(Place::Anywhere) + assembly_.missing(Place::DeadEnd);
            if (assembly_.random().below(target - assembly_.count()) >= 2 * missing ||
                !addRequired(target - assembly_.count())) {
                growAt(takeDoorway(), target - assembly_.count(), missing);
            }
        }
        return {};
    }

private:
    void takeInNewRooms() {
        for (; roomsSeen_ < assembly_.count(); ++roomsSeen_) {
            const Piece& piece = assembly_.pieceOf(roomsSeen_);
            const int first = assembly_.originOf(roomsSeen_).firstDoorway;
            for (int doorway = first; doorway < first + piece.doorways; ++doorway) {
                if (assembly_.doorways()[doorway].open) {
                    frontier_.push_back(doorway);
                }
            }
            std::ranges::transform(nodesWanted_, piece.nodesByType, nodesWanted_.begin(),
                                   std::minus<>());
        }
    }

    int takeDoorway() {
        constexpr int newest = 3;
        Random& random = assembly_.random();
        const auto size = static_cast<int>(frontier_.size());
        const int among = random.chance(rules_.sprawl) ? std::min(size, newest) : size;
        return takeAt(size - 1 - random.below(among));
    }

    int takeAt(int index) {
        const int doorway = std::exchange(frontier_[index], frontier_.back());
        frontier_.pop_back();
        return doorway;
    }

    bool addRequired(int left) {
        constexpr int mostDoorways = 24;
        const bool mayEnd = frontier_.size() > 1 || left == 1;
        const auto isRequired = [&](const Piece& piece) {
            const bool leadsOn = piece.place == Place::Anywhere && piece.doorways > 1;
            return (piece.place == Place::Anywhere || piece.place == Place::DeadEnd) &&
                   (leadsOn || mayEnd) && assembly_.isMissing(piece);
        };
        const auto size = static_cast<int>(frontier_.size());
        const int first = assembly_.random().below(size);
        for (int i = 0; i < std::min(size, mostDoorways); ++i) {
            if (assembly_.attach(frontier_[(first + i) % size], Phase::Required, isRequired)) {
                takeAt((first + i) % size);
                return true;
            }
        }
        return false;
    }

    void growAt(int doorway, int left, int missing) {
        // A dead end on one of the last open doorways would end the growth.
        constexpr std::size_t fewDoorways = 3;
        const bool mustLeadOn = frontier_.size() < fewDoorways && left > 1;
        const auto isFree = [](const Piece& piece) {
            return piece.isFor(Place::Anywhere) || piece.isFor(Place::DeadEnd);
        };
        const auto isSafe = [&](const Piece& piece) {
            return mustLeadOn ? piece.isFor(Place::Anywhere) && piece.doorways > 1 : isFree(piece);
        };
        const auto scarcest = std::ranges::max_element(nodesWanted_);
        if (scarcest != nodesWanted_.end() && *scarcest > 0) {
            const auto type = scarcest - nodesWanted_.begin();
            // Rooms with as many as each of the rest would need, if there are any; else with some.
            for (const int least : {(*scarcest + left - 1) / left, 1}) {
                if (assembly_.attach(doorway, Phase::Growth, [&](const Piece& piece) {
                        return isSafe(piece) && piece.nodesByType[type] >= least;
                    })) {
                    return;
                }
            }
        }
        // Required rooms may each use up a doorway, so make more while many of them are due.
        const auto branches = [](const Piece& piece) {
            return piece.isFor(Place::Anywhere) && piece.doorways > 2;
        };
        if (4 * missing > left && assembly_.attach(doorway, Phase::Growth, branches)) {
            return;
        }
        if (!assembly_.attach(doorway, Phase::Growth, isSafe) && mustLeadOn) {
            assembly_.attach(doorway, Phase::Growth, isFree);
        }
    }

    Assembly& assembly_;
    const JigsawRules& rules_;
    std::vector<int> nodesWanted_;
    std::vector<int> frontier_; ///< Open doorways that have not been tried, roughly oldest first.
    int roomsSeen_ = 0;
};

} // namespace

Result<void> growFreely(Assembly& assembly, const JigsawRules& rules,
                        std::vector<int> nodesWanted) {
    return Growth(assembly, rules, std::move(nodesWanted)).run();
}

Result<void> hideSecrets(Assembly& assembly, const JigsawRules& rules) {
    if (assembly.count() == rules.rooms) {
        return {};
    }
    const Catalogue& catalogue = assembly.catalogue();
    const std::vector<int> doorways = assembly.openDoorways();
    const auto hide = [&](const auto& wanted) {
        for (const int doorway : doorways) {
            if (assembly.count() < rules.rooms && assembly.doorways()[doorway].open) {
                assembly.attach(doorway, Phase::Secret, wanted);
            }
        }
    };
    if (assembly.missing(Place::Secret) > 0) {
        hide([&](const Piece& piece) {
            return piece.place == Place::Secret && assembly.isMissing(piece);
        });
    }
    if (catalogue.hasRoomsFor(Place::Secret)) {
        hide([](const Piece& piece) { return piece.isFor(Place::Secret); });
    }
    hide([](const Piece& piece) {
        return piece.isFor(Place::Anywhere) || piece.isFor(Place::DeadEnd);
    });
    if (assembly.count() < rules.rooms) {
        return unmet("{} of the secret rooms found no place: {}", rules.rooms - assembly.count(),
                     assembly.whyStuck(assembly.openDoorways()));
    }
    return {};
}

} // namespace seedscope
