#include "genlib/generators/dungeon/reachability.h"

#include "genlib/navigation/walking.h"

namespace seedscope {
namespace {

Raster<int> distancesFrom(const Tiles& passable, Cell start) {
    return walkingDistances({passable, dungeonLegend("stone", tile::openDoorway)}, start);
}

} // namespace

int Obstacles::floorsAround(Cell cell) const {
    return static_cast<int>(std::ranges::count_if(
        allSides, [&](Side side) { return isFloor(cell + stepTowards(side)); }));
}

bool Obstacles::tryToBlock(Cell cell) {
    if (!isFloor(cell) || floorsAround(cell) == 0) {
        return false;
    }
    for (const Side side : allSides) {
        const Cell beside = cell + stepTowards(side);
        const std::uint8_t kind = passable_.valueOr(beside, tile::outside);
        const bool isLastWayTo =
            kind == tile::wall && isOccupied(beside) && floorsAround(beside) == 1;
        if (kind >= tile::door || isLastWayTo) {
            return false;
        }
    }
    passable_[cell] = tile::wall;
    const bool harmless = neighboursStillMeet(cell);
    passable_[cell] = harmless ? tile::wall : tile::floor;
    return harmless;
}

bool Obstacles::neighboursStillMeet(Cell blocked) {
    // Most often they meet around its corners.
    int groups = 0;
    for (int i = 0; i < 4; ++i) {
        const Cell step = stepTowards(allSides[i]);
        const Cell next = stepTowards(allSides[(i + 1) % 4]);
        groups +=
            isFloor(blocked + step) && !(isFloor(blocked + step + next) && isFloor(blocked + next))
                ? 1
                : 0;
    }
    if (groups <= 1) {
        return true;
    }
    constexpr std::size_t longestSearch = 400;
    const auto flood = [this](Cell cell) {
        if (isFloor(cell)) {
            passable_[flooded_.emplace_back(cell)] = tile::outside;
        }
    };
    flooded_.clear();
    for (int side = 0; flooded_.empty(); ++side) {
        flood(blocked + stepTowards(allSides[side]));
    }
    for (std::size_t i = 0;
         i < std::min(flooded_.size(), longestSearch) && floorsAround(blocked) > 0; ++i) {
        for (const Side side : allSides) {
            flood(flooded_[i] + stepTowards(side));
        }
    }
    const bool met = floorsAround(blocked) == 0;
    for (const Cell cell : flooded_) {
        passable_[cell] = tile::floor;
    }
    return met;
}

int countUnreachable(const Tiles& passable, const TileRuns& runs, const MarkersLayer& nodes) {
    const auto isPassable = [&](Cell cell) {
        return passable.valueOr(cell, tile::outside) >= tile::floor;
    };
    int unreachable = 0;
    std::optional<Raster<int>> distances;
    if (runs.regions() != 1) {
        distances = distancesFrom(passable, cellAt(nodes.items.front().position));
        for (const Cell cell : cellsOf(passable)) {
            unreachable += isPassable(cell) && (*distances)[cell] == notReached ? 1 : 0;
        }
    }
    const auto isReached = [&](Cell cell) {
        return isPassable(cell) && (!distances || (*distances)[cell] != notReached);
    };
    for (const Marker& node : nodes.items) {
        const Cell cell = cellAt(node.position);
        const auto fromBeside = [&](Side side) { return isReached(cell + stepTowards(side)); };
        unreachable += (nodes.types[node.type].blocks ? std::ranges::any_of(allSides, fromBeside)
                                                      : isReached(cell))
                           ? 0
                           : 1;
    }
    return unreachable;
}

Layer distanceOverlay(const Tiles& passable, Cell start) {
    const Raster<int> distances = distancesFrom(passable, start);
    // From light to dark, so that it reads without its hues.
    FieldLayer field{.values = {passable.width(), passable.height()},
                     .most = static_cast<float>(std::max(std::ranges::max(distances.values()), 1)),
                     .ramp = {0xe0fff3a8, 0xe0f6a65a, 0xe0d9536f, 0xe08a3a9e, 0xe032267a}};
    std::ranges::copy(distances.values(), field.values.row(0));
    return {"distance", "Steps from the entrance", std::move(field), false, true};
}

} // namespace seedscope
