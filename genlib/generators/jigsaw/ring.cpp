#include "genlib/generators/jigsaw/phases.h"

#include <queue>
#include <set>

namespace seedscope {
namespace {

/// A doorway that some rooms, not yet placed, would lead to.
struct Lead {
    Door door;
    int index = 0; ///< Among the assembly's doorways if there is no `entry`, else the sprite's.
    const Entry* entry = nullptr;
    Cell corner;
    int parent = -1;
    int rooms = 0;
};

bool overlap(const Tiles& a, Cell cornerOfA, const Tiles& b, Cell cornerOfB) {
    const Cell offset = cornerOfA - cornerOfB;
    const Cell from = {std::max(0, -offset.x), std::max(0, -offset.y)};
    const Cell to = {std::min(a.width(), b.width() - offset.x),
                     std::min(a.height(), b.height() - offset.y)};
    for (int y = from.y; y < to.y; ++y) {
        for (int x = from.x; x < to.x; ++x) {
            if (a[{x, y}] != tile::outside && b[Cell{x, y} + offset] != tile::outside) {
                return true;
            }
        }
    }
    return false;
}

/// Best first towards the doorway. Chance alone would hardly ever land on the very tile.
class RingSearch {
public:
    RingSearch(Assembly& assembly, int target, TagMask preferred)
        : assembly_(assembly), catalogue_(assembly.catalogue()), target_(target),
          goal_(assembly.doorways()[target].door), preferred_(preferred) {
        for (const Piece& piece : catalogue_.pieces) {
            avoided_ |= piece.apartFrom;
        }
    }

    bool run(int room, int budget) {
        for (const int doorway : assembly_.openDoorways(room)) {
            offer({.door = assembly_.doorways()[doorway].door, .index = doorway}, 0);
        }
        constexpr int mostExpanded = 150;
        const int longest = leads_.empty() ? 0 : distanceOf(leads_.front().door);
        for (int expanded = 0; !queue_.empty() && expanded < mostExpanded + longest;) {
            const int index = queue_.top().second;
            queue_.pop();
            const Lead lead = leads_[index];
            if (!hasSpace(lead) ||
                !seen_.emplace(lead.door.start.x, lead.door.start.y, lead.door.side).second) {
                continue;
            }
            if (distanceOf(lead.door) == 0) {
                assembly_.join(commit(index), target_);
                return true;
            }
            if (lead.rooms < budget) {
                expand(lead, index);
                ++expanded;
            }
        }
        return false;
    }

private:
    /// 0 only if it meets the goal.
    [[nodiscard]] int distanceOf(const Door& door) const {
        constexpr int turn = 4;
        const Cell gap = goal_.start - door.start - stepTowards(door.side);
        const int turns = door.side == opposite(goal_.side) ? 0 : door.side == goal_.side ? 2 : 1;
        return std::abs(gap.x) + std::abs(gap.y) + turn * turns +
               (door.width == goal_.width ? 0 : turn);
    }

    void offer(const Lead& lead, int penalty) {
        constexpr int perRoom = 3;
        const int distance = distanceOf(lead.door);
        queue_.emplace(distance == 0 ? penalty : distance + perRoom * lead.rooms + penalty,
                       leads_.size());
        leads_.push_back(lead);
    }

    void expand(const Lead& from, int index) {
        constexpr int untagged = 12;
        constexpr int whim = 8;
        for (const Entry& entry : catalogue_.partnersOf(from.door)) {
            // Rooms with rules are left to the passes that check them.
            const Piece& piece = catalogue_.pieces[entry.sprite];
            if (!piece.isFor(Place::Anywhere) || !piece.limits.empty() || piece.apartFrom != 0 ||
                (piece.tags & avoided_) != 0) {
                continue;
            }
            const Cell corner = catalogue_.cornerFor(entry, from.door);
            const int penalty = ((piece.tags & preferred_) == preferred_ ? 0 : untagged) +
                                assembly_.random().below(whim);
            for (int doorway = 0; doorway < piece.doorways; ++doorway) {
                Door door = catalogue_.set->sprites[entry.sprite].doorways[doorway];
                door.start = door.start + corner;
                if (doorway != entry.doorway) {
                    offer({door, doorway, &entry, corner, index, from.rooms + 1}, penalty);
                }
            }
        }
    }

    [[nodiscard]] bool hasSpace(const Lead& lead) const {
        if (lead.entry == nullptr) {
            return true;
        }
        const auto tilesOf = [&](const Lead& of) -> const Tiles& {
            return catalogue_.set->sprites[of.entry->sprite].tiles;
        };
        for (const Lead* earlier = &leads_[lead.parent]; earlier->entry != nullptr;
             earlier = &leads_[earlier->parent]) {
            if (overlap(tilesOf(lead), lead.corner, tilesOf(*earlier), earlier->corner)) {
                return false;
            }
        }
        return assembly_.fits(lead.entry->sprite, lead.corner);
    }

    /// Places the rooms that lead there, and returns the doorway's index in the assembly.
    int commit(int index) {
        const Lead& lead = leads_[index];
        if (lead.entry == nullptr) {
            return lead.index;
        }
        assembly_.attachEntry(commit(lead.parent), *lead.entry, Phase::Base);
        return assembly_.originOf(assembly_.count() - 1).firstDoorway + lead.index;
    }

    using Ranked = std::pair<int, int>;

    Assembly& assembly_;
    const Catalogue& catalogue_;
    int target_;
    Door goal_;
    TagMask preferred_;
    TagMask avoided_ = 0;
    std::vector<Lead> leads_;
    std::priority_queue<Ranked, std::vector<Ranked>, std::greater<>> queue_;
    std::set<std::tuple<int, int, Side>> seen_;
};

} // namespace

bool closeRing(Assembly& assembly, int room, Side side, TagMask preferred, int budget) {
    return std::ranges::any_of(assembly.openDoorways(0), [&](int target) {
        return assembly.doorways()[target].door.side == side &&
               RingSearch(assembly, target, preferred).run(room, budget);
    });
}

} // namespace seedscope
