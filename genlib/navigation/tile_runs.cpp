#include "genlib/navigation/tile_runs.h"

#include "genlib/navigation/run_edges.h"

namespace seedscope {

TileRuns::TileRuns(const Raster<std::uint8_t>& tiles, std::uint8_t least)
    : size_(tiles.extent()), edges_(runEdges(tiles, least)), stride_(size_.x + 1),
      nodes_(edges_.size() / 2), regions_(count()) {
    link();
}

int TileRuns::rootOf(int run) {
    while (nodes_[run].parent != run) {
        run = nodes_[run].parent = nodes_[nodes_[run].parent].parent;
    }
    return run;
}

void TileRuns::link() {
    int first = 0;
    for (int run = 0; run < count(); ++run) {
        const int left = from(run) - stride_;
        const int right = to(run) - stride_;
        area_ += right - left;
        // Both searches end at the run itself, if not before.
        while (to(first) <= left) {
            ++first;
        }
        Node& node = nodes_[run];
        node.parent = run;
        int upper = first;
        for (; from(upper) < right; ++upper) {
            Neighbours& below = nodes_[upper].below;
            below.first = run - below.count++;
            if (upper == first) {
                node.parent = nodes_[upper].parent;
                --regions_;
            } else {
                const int one = rootOf(upper);
                const int other = rootOf(run);
                regions_ -= one != other ? 1 : 0;
                nodes_[std::max(one, other)].parent = std::min(one, other);
            }
        }
        node.above = {first, upper - first};
        links_ += upper - first;
    }
}

int TileRuns::largestRegion() const {
    // Parents come first, so going backwards hands each area all the way up.
    std::vector<int> areas(nodes_.size());
    int largest = 0;
    for (int run = count() - 1; run >= 0; --run) {
        const int area = areas[run] + to(run) - from(run);
        largest = std::max(largest, area);
        areas[nodes_[run].parent] += area;
    }
    return largest;
}

int TileRuns::outline() const {
    int sides = 2 * area_ + 2 * count();
    for (int run = 0; run < count(); ++run) {
        const auto [first, touched] = nodes_[run].above;
        for (int upper = first; upper < first + touched; ++upper) {
            sides -= 2 * (std::min(to(upper) + stride_, to(run)) -
                          std::max(from(upper) + stride_, from(run)));
        }
        const int x = from(run) % stride_;
        const int y = from(run) / stride_;
        const int length = to(run) - from(run);
        sides -= (x == 0 ? 1 : 0) + (x + length == size_.x ? 1 : 0) + (y == 0 ? length : 0) +
                 (y == size_.y - 1 ? length : 0);
    }
    return sides;
}

std::optional<int> TileRuns::runAt(Cell cell) const {
    const auto passed =
        std::ranges::upper_bound(edges_, cell.y * stride_ + cell.x) - edges_.begin();
    const bool inside = cell.x >= 0 && cell.x < size_.x && passed % 2 == 1;
    return inside ? std::optional(static_cast<int>(passed / 2)) : std::nullopt;
}

// A* from run to run. A shortest way need never go further along a run than to the nearest tile
// from which it can enter the next, so one tile stands for each way of entering a run.
std::optional<int> TileRuns::stepsBetween(Cell start, Cell goal) const {
    const std::optional<int> firstRun = runAt(start);
    const std::optional<int> lastRun = runAt(goal);
    if (!firstRun || !lastRun) {
        return std::nullopt;
    }
    constexpr int none = -1;
    struct Entry {
        int run;
        Cell cell;
        int steps;
        int nextInRun;
        int nextInQueue;
    };
    std::vector<Entry> entries;
    entries.reserve(nodes_.size());
    std::vector<int> inRun(nodes_.size(), none);
    const auto stepsLeft = [goal](Cell cell) {
        return std::abs(cell.x - goal.x) + std::abs(cell.y - goal.y);
    };
    // One list for each number of steps away from the goal, each of which adds two to the way.
    const int direct = stepsLeft(start);
    std::vector<int> queue(128, none);
    const auto enter = [&](int run, Cell cell, int steps) {
        for (int known = inRun[run]; known != none; known = entries[known].nextInRun) {
            if (entries[known].steps + std::abs(entries[known].cell.x - cell.x) <= steps) {
                return;
            }
        }
        const auto detour = static_cast<std::size_t>(steps + stepsLeft(cell) - direct) / 2;
        if (detour >= queue.size()) {
            queue.resize(2 * detour, none);
        }
        entries.push_back({run, cell, steps, inRun[run], queue[detour]});
        inRun[run] = queue[detour] = static_cast<int>(entries.size()) - 1;
    };
    enter(*firstRun, start, 0);
    // NOLINTNEXTLINE(modernize-loop-convert): the queue grows meanwhile
    for (std::size_t detour = 0; detour < queue.size(); ++detour) {
        while (queue[detour] != none) {
            const Entry entry = entries[queue[detour]];
            queue[detour] = entry.nextInQueue;
            if (entry.run == *lastRun) {
                return entry.steps + stepsLeft(entry.cell);
            }
            const auto spread = [&](Neighbours runs, int y) {
                for (int run = runs.first; run < runs.first + runs.count; ++run) {
                    const int x = std::min(std::max(entry.cell.x, from(run) - y * stride_),
                                           to(run) - y * stride_ - 1);
                    enter(run, {x, y}, entry.steps + std::abs(x - entry.cell.x) + 1);
                }
            };
            spread(nodes_[entry.run].above, entry.cell.y - 1);
            spread(nodes_[entry.run].below, entry.cell.y + 1);
        }
    }
    return std::nullopt;
}

} // namespace seedscope
