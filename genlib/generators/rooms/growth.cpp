#include "genlib/generators/rooms/growth.h"

#include <deque>
#include <numeric>
#include <optional>

namespace seedscope {
namespace {

/// A set whose rooms have few doorways can close itself in early, and another try may not.
constexpr int mostTries = 32;

/// Breadth first, how often a room lets the next in line grow before it has used all its sides.
/// At 0 every dungeon would be the same diamond.
constexpr double yieldChance = 0.5;

class Growth {
public:
    Growth(const RoomKit& kit, const GrowthRules& rules, int target, double caution, Random random)
        : kit_(kit), rules_(rules), target_(target), caution_(caution), random_(random),
          layout_(kit, rules.grid), freeCells_(rules.grid.x * rules.grid.y),
          shapeOrder_(kit.shapes.size()) {
        std::iota(shapeOrder_.begin(), shapeOrder_.end(), 0);
    }

    RoomTemplate run() && {
        std::deque<int> growing;
        if (placeFirst()) {
            growing.push_back(0);
        }
        while (!growing.empty() && layout_.count() < target_) {
            const int room = rules_.depthFirst ? growing.back() : growing.front();
            if (!growFrom(room)) {
                rules_.depthFirst ? growing.pop_back() : growing.pop_front();
                continue;
            }
            growing.push_back(layout_.count() - 1);
            if (!rules_.depthFirst && random_.chance(yieldChance)) {
                growing.pop_front();
                growing.push_back(room);
            }
        }
        return std::move(layout_);
    }

private:
    bool placeFirst() {
        return placeAnyShape([&](int shape) {
            const Cell spare = rules_.grid - kit_.shapes[shape].size;
            return place(shape, {spare.x / 2, spare.y / 2});
        });
    }

    bool growFrom(int room) {
        const TemplateRoom parent = layout_.rooms()[room];
        return anySlot(layout_.shapeOf(room), [&](int slot) {
            const Slot door = layout_.slotOf(room, slot);
            if (!layout_.isFree(door.beyond()) ||
                !kit_.allows(parent.shape, parent.open | bitOf(slot)) ||
                !placeAnyShape([&](int shape) { return placeBehind(door, shape); })) {
                return false;
            }
            layout_.openDoor(room, slot);
            return true;
        });
    }

    bool placeBehind(Slot door, int shape) {
        const auto branches = [&](int sprite) {
            return std::popcount(kit_.fits[sprite].doors) > 1;
        };
        if (caution_ > 0 && std::ranges::none_of(kit_.shapes[shape].sprites, branches) &&
            random_.chance(caution_)) {
            return false;
        }
        return anySlot(kit_.shapes[shape], [&](int slot) {
            const Slot& entry = kit_.shapes[shape].slots[slot];
            return entry.side == opposite(door.side) && kit_.allows(shape, bitOf(slot)) &&
                   place(shape, door.beyond() - entry.cell);
        });
    }

    /// Tries the kind of shape that the merge chance asks for, then the other kind.
    bool placeAnyShape(const auto& tryShape) {
        const bool merge = random_.chance(rules_.mergeChance);
        random_.shuffle(std::span(shapeOrder_));
        // A merged room must leave a cell for each room still to come.
        const int spareCells = freeCells_ - (target_ - layout_.count() - 1);
        const auto anyWithCells = [&](int least, int most) {
            return std::ranges::any_of(shapeOrder_, [&](int shape) {
                const auto cells = std::ssize(kit_.shapes[shape].cells);
                return cells >= least && cells <= most && tryShape(shape);
            });
        };
        return (merge && anyWithCells(2, spareCells)) || anyWithCells(1, 1) ||
               anyWithCells(2, freeCells_);
    }

    bool anySlot(const Shape& shape, const auto& trySlot) {
        std::array<int, Shape::mostSlots> all{};
        const std::span order = std::span(all).first(shape.slots.size());
        std::iota(order.begin(), order.end(), 0);
        random_.shuffle(order);
        return std::ranges::any_of(order, trySlot);
    }

    bool place(int shape, Cell origin) {
        const std::vector<Cell>& cells = kit_.shapes[shape].cells;
        if (!std::ranges::all_of(cells, [&](Cell cell) { return layout_.isFree(origin + cell); })) {
            return false;
        }
        layout_.add({.shape = shape, .origin = origin});
        freeCells_ -= static_cast<int>(cells.size());
        return true;
    }

    const RoomKit& kit_;
    const GrowthRules& rules_;
    int target_;
    double caution_; ///< How often a new room must be able to have a second door.
    Random random_;
    RoomTemplate layout_;
    int freeCells_;
    std::vector<int> shapeOrder_;
};

} // namespace

Result<RoomTemplate> growRooms(const RoomKit& kit, const GrowthRules& rules, Seed seed) {
    const int most = std::min(rules.mostRooms, rules.grid.x * rules.grid.y);
    const int target = Random(seed, "room count").between(rules.leastRooms, most);
    int best = 0;
    for (int attempt = 0; attempt < mostTries; ++attempt) {
        const double caution = std::min(attempt / (mostTries / 2.0), attempt % 2 == 0 ? 1 : 0.9);
        RoomTemplate layout =
            Growth(kit, rules, target, caution, Random(seed, "growth", attempt)).run();
        if (layout.count() >= rules.leastRooms) {
            return layout;
        }
        best = std::max(best, layout.count());
    }
    return unmet("min_rooms is {}, but in {} tries at most {} could be placed: then no free "
                 "doorway led to space for a room with a doorway to match. Lower min_rooms, raise "
                 "max_width and max_height, or add small rooms with doorways on more sides.",
                 rules.leastRooms, mostTries, best);
}

void openLoops(RoomTemplate& layout, double chance, Seed seed) {
    Random random(seed, "loops");
    const auto canOpen = [&](int room, int slot) {
        const TemplateRoom& placed = layout.rooms()[room];
        return layout.kit().allows(placed.shape, placed.open | bitOf(slot));
    };
    for (int room = 0; room < layout.count(); ++room) {
        for (int slot = 0; slot < std::ssize(layout.shapeOf(room).slots); ++slot) {
            const Passage far = layout.behind(room, slot);
            if (far.room < room || !random.chance(chance)) {
                continue;
            }
            bool joined = false;
            layout.forEachDoor(
                room, [&](int door) { joined |= layout.behind(room, door).room == far.room; });
            if (!joined && canOpen(room, slot) && canOpen(far.room, far.slot)) {
                layout.openDoor(room, slot);
            }
        }
    }
}

void chooseSprites(RoomTemplate& layout, Seed seed) {
    Random random(seed, "sprites");
    const RoomKit& kit = layout.kit();
    for (int room = 0; room < layout.count(); ++room) {
        const auto weightOf = [&](int sprite) {
            return kit.hasDoors(sprite, layout.rooms()[room].open)
                       ? kit.set->weightOf(kit.fits[sprite].source)
                       : 0;
        };
        layout.setSprite(room, *random.weighted(layout.shapeOf(room).sprites, weightOf));
    }
}

} // namespace seedscope
