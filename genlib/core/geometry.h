#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace seedscope {

/// A place in tiles, y down. Tile (1, 0) has its centre at (1.5, 0.5).
struct Point {
    double x = 0;
    double y = 0;

    friend bool operator==(Point, Point) = default;
    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(Point a, double scale) { return {a.x * scale, a.y * scale}; }
};

inline double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

inline Point midpoint(Point a, Point b) {
    return (a + b) * 0.5;
}

struct Rect {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    friend bool operator==(const Rect&, const Rect&) = default;
};

/// A whole-numbered place or offset on a grid.
struct Cell {
    int x = 0;
    int y = 0;

    [[nodiscard]] Point corner() const { return {static_cast<double>(x), static_cast<double>(y)}; }
    [[nodiscard]] Point centre() const { return {x + 0.5, y + 0.5}; }

    friend bool operator==(Cell, Cell) = default;
    friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Cell operator*(Cell a, int scale) { return {a.x * scale, a.y * scale}; }
};

inline Cell cellAt(Point point) {
    return {static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.y))};
}

/// The smallest rectangle around some cells.
struct CellBounds {
    Cell least = {std::numeric_limits<int>::max(), std::numeric_limits<int>::max()};
    Cell most = {std::numeric_limits<int>::min(), std::numeric_limits<int>::min()};

    void add(Cell cell) {
        least = {std::min(least.x, cell.x), std::min(least.y, cell.y)};
        most = {std::max(most.x, cell.x), std::max(most.y, cell.y)};
    }
    [[nodiscard]] bool empty() const { return most.x < least.x; }
    [[nodiscard]] Cell size() const { return most - least + Cell{1, 1}; }
};

/// Every cell of a rectangle at the origin, row after row: `for (Cell cell : CellRange{size})`.
struct CellRange {
    struct Iterator {
        Cell cell;
        int width = 0;

        Cell operator*() const { return cell; }
        void operator++() {
            if (++cell.x == width) {
                cell = {0, cell.y + 1};
            }
        }
        bool operator!=(const Iterator& end) const { return cell.y != end.cell.y; }
    };

    Cell size;

    [[nodiscard]] Iterator begin() const { return {{0, 0}, size.x}; }
    [[nodiscard]] Iterator end() const { return {{0, size.x > 0 ? size.y : 0}, size.x}; }
};

enum class Side { North, East, South, West };

inline constexpr Side allSides[] = {Side::North, Side::East, Side::South, Side::West};

constexpr Side opposite(Side side) {
    return allSides[(static_cast<int>(side) + 2) % 4];
}

constexpr Cell stepTowards(Side side) {
    constexpr Cell steps[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    return steps[static_cast<int>(side)];
}

constexpr const char* nameOf(Side side) {
    constexpr const char* names[] = {"north", "east", "south", "west"};
    return names[static_cast<int>(side)];
}

/// Mirrored from left to right, if at all, and then turned clockwise.
struct Orientation {
    int quarterTurns = 0;
    bool mirrored = false;

    [[nodiscard]] Cell sizeOf(Cell size) const {
        return quarterTurns % 2 == 0 ? size : Cell{size.y, size.x};
    }

    /// Where a cell of a rectangle of that size ends up.
    [[nodiscard]] Cell apply(Cell cell, Cell size) const {
        cell.x = mirrored ? size.x - 1 - cell.x : cell.x;
        for (int turn = 0; turn < quarterTurns; ++turn) {
            cell = {size.y - 1 - cell.y, cell.x};
            size = {size.y, size.x};
        }
        return cell;
    }

    friend bool operator==(Orientation, Orientation) = default;
};

} // namespace seedscope
