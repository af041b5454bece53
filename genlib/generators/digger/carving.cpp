#include "genlib/generators/digger/carving.h"

namespace seedscope {
namespace {

class Cave {
public:
    explicit Cave(Cell size) : tiles_(size.x, size.y, tile::outside) {}

    void addChamber(const CellBounds& room) {
        const Cell middle = middleOf(room);
        const Point radii = (room.size() + Cell{1, 1}).corner() * 0.5;
        for (const Cell offset : CellRange{room.size()}) {
            const Cell cell = room.least + offset;
            const Point away = {(cell.x - middle.x) / radii.x, (cell.y - middle.y) / radii.y};
            if (dot(away, away) < 0.85) {
                open(cell);
            }
        }
    }

    void addTunnel(Cell from, Cell to, Random& random) {
        constexpr double strayChance = 0.3;
        while (from != to) {
            const Cell gap = to - from;
            const bool across = random.below(std::abs(gap.x) + std::abs(gap.y)) < std::abs(gap.x);
            const Cell onwards = across ? Cell{gap.x > 0 ? 1 : -1, 0} : Cell{0, gap.y > 0 ? 1 : -1};
            const Cell step =
                random.chance(strayChance) ? stepTowards(allSides[random.below(4)]) : onwards;
            if (open(from + step)) {
                from = from + step;
            }
        }
    }

    void wear(double roughness, Random& random) {
        const std::size_t before = floor_.size();
        for (std::size_t i = 0; i < before; ++i) {
            if (random.chance(roughness)) {
                open(floor_[i] + stepTowards(allSides[random.below(4)]));
            }
        }
    }

    /// Takes away lone teeth and thin slivers of rock, which look like noise.
    void smooth() {
        const std::size_t before = floor_.size();
        for (std::size_t i = 0; i < before; ++i) {
            for (const Side side : allSides) {
                const Cell cell = floor_[i] + stepTowards(side);
                const auto isOpen = [&](Side towards) {
                    return tiles_.valueOr(cell + stepTowards(towards), 0) == tile::floor;
                };
                if (tiles_[cell] != tile::floor && std::ranges::count_if(allSides, isOpen) >= 3) {
                    open(cell);
                }
            }
        }
    }

    Tiles walled() && {
        for (const Cell cell : floor_) {
            dig(tiles_, cell, cell);
        }
        return std::move(tiles_);
    }

private:
    /// Fails on the map's border, which stays rock.
    bool open(Cell cell) {
        if (!tiles_.contains(cell - Cell{1, 1}) || !tiles_.contains(cell + Cell{1, 1})) {
            return false;
        }
        if (std::exchange(tiles_[cell], tile::floor) != tile::floor) {
            floor_.push_back(cell);
        }
        return true;
    }

    Tiles tiles_;
    std::vector<Cell> floor_;
};

} // namespace

Tiles carveRooms(const Excavation& dug, Cell size) {
    Tiles tiles(size.x, size.y, tile::outside);
    for (const CellBounds& room : dug.rooms) {
        dig(tiles, room.least, room.most);
    }
    for (const Corridor& corridor : dug.corridors) {
        dig(tiles, corridor.from, corridor.to);
        const Cell length = corridor.to - corridor.from;
        tiles[corridor.from] = tile::door;
        tiles[corridor.to] = std::abs(length.x + length.y) == 1 ? tile::floor : tile::door;
    }
    return tiles;
}

Tiles carveCaves(const Excavation& dug, Cell size, double roughness, Seed seed) {
    Cave cave(size);
    for (const CellBounds& room : dug.rooms) {
        cave.addChamber(room);
    }
    Random tunnels(seed, "tunnels");
    for (const Corridor& corridor : dug.corridors) {
        cave.addTunnel(middleOf(dug.rooms[corridor.rooms.from]),
                       middleOf(dug.rooms[corridor.rooms.to]), tunnels);
    }
    Random wear(seed, "wear");
    cave.wear(roughness, wear);
    cave.wear(roughness, wear);
    cave.smooth();
    return std::move(cave).walled();
}

} // namespace seedscope
