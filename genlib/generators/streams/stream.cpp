#include "genlib/generators/streams/stream.h"

#include "genlib/core/curves.h"

#include <numeric>

namespace seedscope {
namespace {

constexpr double siteReachSquared = 0.15;
constexpr double siteReach = 0.39; // a little over the root of that

/// Whole multiples of this stay exact however far along the river they are moved.
double snapped(double value) {
    constexpr double steps = 1024;
    return std::trunc(value * steps) / steps;
}

/// From the mouth at (0, 0) outwards. Rows only rise, so a stream never meets itself, and it keeps
/// to a lane that ends a whole column before the next one on its bank begins.
std::vector<Point> drawControls(const StreamRules& rules, Random random) {
    const double halfLane = rules.spacing - 0.5;
    std::vector<Point> controls = {{0, 0}};
    controls.reserve(2 * rules.length + 1);
    for (Point last; last.y < rules.length - 0.5; last = controls.back()) {
        const double further = std::min(random.uniform(0.5, 1.5), rules.length - last.y);
        const double sway = 2 * further * rules.meander;
        const double x =
            random.uniform(std::max(last.x - sway, -halfLane), std::min(last.x + sway, halfLane));
        controls.push_back({snapped(x), snapped(last.y + further)});
    }
    return controls;
}

/// Segments join halfway between control points, where they share a tangent.
std::vector<Point> curveThrough(const std::vector<Point>& controls) {
    std::vector<Point> points = {controls.front()};
    points.reserve(2 * controls.size());
    for (std::size_t i = 1; i + 2 < controls.size(); ++i) {
        points.push_back(controls[i]);
        points.push_back(midpoint(controls[i], controls[i + 1]));
    }
    points.push_back(controls[controls.size() - 2]);
    points.push_back(controls.back());
    return points;
}

/// Squares, counted from the mouth's, whose centres the curve comes near. None is in row 0.
std::vector<Cell> squaresAlong(const Curve& curve) {
    std::vector<Cell> squares;
    squares.reserve(curve.points.size());
    for (std::size_t i = 0; i < segmentCount(curve); ++i) {
        const Segment segment = segmentOf(curve, i);
        const Rect box = segment.box();
        const Cell least =
            cellAt({box.x - siteReach, std::max(box.y - siteReach, 0.0)}) + Cell{1, 1};
        const Cell most = cellAt({box.x + box.width + siteReach, box.y + box.height + siteReach});
        for (const Cell offset : CellRange{most - least + Cell{1, 1}}) {
            if (segment.comesWithin((least + offset).corner(), siteReachSquared)) {
                squares.push_back(least + offset);
            }
        }
    }
    std::ranges::sort(squares, {}, [](Cell cell) { return std::pair(cell.y, cell.x); });
    squares.erase(std::unique(squares.begin(), squares.end()), squares.end());
    return squares;
}

} // namespace

Stream::Stream(const StreamRules& rules, Seed seed, std::int64_t number)
    : controls(drawControls(rules, Random(seed, "control points", number))),
      curve{number, curveThrough(controls)} {
    const auto onMap = [&](Point local) {
        return rules.mouthOf(number) + Point{local.x, number % 2 == 0 ? -local.y : local.y};
    };
    // Evenly spaced ranks in a random order: every stream is settled to the share asked for, give
    // or take one village, and a village once settled stays.
    const std::vector<Cell> squares = squaresAlong(curve);
    std::vector<int> turns(squares.size());
    std::iota(turns.begin(), turns.end(), 0);
    Random random(seed, "settling", number);
    random.shuffle(std::span(turns));
    const double phase = random.unit();
    sites.reserve(squares.size());
    for (std::size_t i = 0; i < squares.size(); ++i) {
        sites.push_back({onMap(squares[i].corner()), (turns[i] + phase) / std::ssize(squares)});
    }
    std::ranges::transform(controls, controls.begin(), onMap);
    std::ranges::transform(curve.points, curve.points.begin(), onMap);
}

double lengthOf(const Curve& curve) {
    // Gauss and Legendre's three points. The exact formula needs a logarithm, which differs from
    // one C library to the next.
    constexpr double offCentre = 0.7745966692414834; // the root of 3/5
    double length = 0;
    for (std::size_t i = 0; i < segmentCount(curve); ++i) {
        const auto [from, control, to] = segmentOf(curve, i);
        const Point middle = to - from;
        const Point turn = ((to - control) - (control - from)) * offCentre;
        const auto speed = [](Point velocity) { return std::sqrt(dot(velocity, velocity)); };
        length += 8 * speed(middle) + 5 * (speed(middle - turn) + speed(middle + turn));
    }
    return length / 18;
}

Curve riverBetween(const StreamRules& rules, std::int64_t first, std::int64_t last) {
    // It leaves each mouth less steeply than any stream can, so that none meets it again.
    constexpr double swing = 0.375;
    Curve river{.points = {rules.mouthOf(first)}};
    for (std::int64_t number = first; number < last; ++number) {
        const Point next = rules.mouthOf(number + 1);
        const Point bend = {0, number % 2 == 0 ? swing : -swing};
        river.points.push_back(midpoint(rules.mouthOf(number), next) + bend);
        river.points.push_back(next);
    }
    return river;
}

} // namespace seedscope
