#include "genlib/navigation/walking.h"

#include <array>

namespace seedscope {

Raster<int> walkingDistances(const GridLayer& grid, Cell start) {
    Raster<int> distances(grid.cells.width(), grid.cells.height(), notReached);
    if (!grid.walkable(start)) {
        return distances;
    }
    std::array<bool, 256> walkable{};
    std::ranges::transform(grid.legend, walkable.begin(), &TileKind::walkable);

    std::vector<Cell> front = {start};
    std::vector<Cell> next;
    distances[start] = 0;
    for (int distance = 1; !front.empty(); ++distance) {
        for (const Cell cell : front) {
            for (const Side side : allSides) {
                const Cell to = cell + stepTowards(side);
                if (distances.contains(to) && walkable[grid.cells[to]] &&
                    distances[to] == notReached) {
                    distances[to] = distance;
                    next.push_back(to);
                }
            }
        }
        std::swap(front, next);
        next.clear();
    }
    return distances;
}

} // namespace seedscope
