#include "netdebug/diagnosis/align/transform.h"

#include <set>

namespace seedscope {
namespace {

constexpr std::array components = {&Vec3::x, &Vec3::y, &Vec3::z};
constexpr double leastScaling = 0.015;

struct Line {
    Transform::Axis axis;
    double explained = 0; ///< The share of the client's variance.
    double spread = 0;
    double meanTruth = 0;
};

Line fitLine(std::span<const Match> matches, int axis, int source) {
    const auto from = components.at(source);
    const auto to = components.at(axis);
    double meanTruth = 0;
    double meanShown = 0;
    for (const Match& match : matches) {
        meanTruth += match.truth.*from / double(matches.size());
        meanShown += match.shown.*to / double(matches.size());
    }
    double truthSquares = 0;
    double shownSquares = 0;
    double products = 0;
    for (const Match& match : matches) {
        // From the first match, so that an axis on which nothing varies gives exactly 0.
        const double truth = match.truth.*from - matches[0].truth.*from;
        const double shown = match.shown.*to - matches[0].shown.*to;
        truthSquares += truth * (match.truth.*from - meanTruth);
        shownSquares += shown * (match.shown.*to - meanShown);
        products += truth * (match.shown.*to - meanShown);
    }
    if (truthSquares <= 0 || shownSquares <= 0 || products == 0) {
        return {{source, 1, meanShown - meanTruth}};
    }
    const double scale = products / truthSquares;
    return {{source, scale, meanShown - scale * meanTruth},
            scale * products / shownSquares,
            truthSquares,
            meanTruth};
}

/// An axis on which little varies, such as height, gives only a rough scale of its own.
Transform::Axis likeWidest(const Line& line, const Line& widest) {
    Transform::Axis axis = line.axis;
    const double scale = std::copysign(widest.axis.scale, axis.scale);
    if (line.spread > 0 && line.spread < widest.spread / 25 &&
        std::abs(axis.scale / scale - 1) < 0.25) {
        axis.offset += (axis.scale - scale) * line.meanTruth;
        axis.scale = scale;
    }
    return axis;
}

Transform fitAxes(std::span<const Match> matches) {
    Transform best;
    double mostExplained = -1;
    std::array sources = {0, 1, 2};
    do {
        const std::array lines = {fitLine(matches, 0, sources[0]), fitLine(matches, 1, sources[1]),
                                  fitLine(matches, 2, sources[2])};
        const Line widest = std::ranges::max(lines, {}, &Line::spread);
        const Transform tried{{likeWidest(lines[0], widest), likeWidest(lines[1], widest),
                               likeWidest(lines[2], widest)}};
        const double explained = lines[0].explained + lines[1].explained + lines[2].explained;
        // The axes as they are come first, and a swap must do clearly better.
        if (explained > mostExplained + 0.2) {
            best = tried;
            mostExplained = explained;
        }
    } while (std::ranges::next_permutation(sources).found);
    return best;
}

/// Whether all axes on which anything varies have one scale.
bool isEven(const Transform& transform) {
    return std::ranges::all_of(transform.axes, [&](const Transform::Axis& axis) {
        return axis.scale == 1 || std::abs(std::abs(axis.scale) / transform.scale() - 1) < 0.03;
    });
}

std::optional<Transform> fitMove(const std::vector<Match>& matches) {
    Transform moved{.onlyMoves = true};
    for (std::size_t i = 0; i < components.size(); ++i) {
        moved.axes[i].offset = medianOf(matches, [&](const Match& match) {
            return (match.shown - match.truth).*components[i];
        });
    }
    const double offset = length(moved.undo({}));
    std::set<std::uint64_t> entities;
    for (const Match& match : matches) {
        if (distance(moved.undo(match.shown), match.truth) < offset / 3) {
            entities.insert(match.entity);
        }
    }
    const bool common = entities.size() > 2 && shareInPlace(matches, moved, offset / 3) > 0.6;
    return common ? std::optional(moved) : std::nullopt;
}

} // namespace

Vec3 Transform::undo(const Vec3& shown) const {
    Vec3 truth;
    for (std::size_t i = 0; i < axes.size(); ++i) {
        truth.*components[axes[i].source] = (shown.*components[i] - axes[i].offset) / axes[i].scale;
    }
    return truth;
}

double Transform::scale() const {
    const auto departure = [](const Axis& axis) {
        return std::abs(std::log(std::abs(axis.scale)));
    };
    return std::abs(std::ranges::max(axes, {}, departure).scale);
}

bool Transform::mirrors() const {
    return std::ranges::any_of(axes, [](const Axis& axis) { return axis.scale < 0; });
}

bool Transform::swapsAxes() const {
    return !std::ranges::is_sorted(axes, {}, &Axis::source);
}

double shareInPlace(const std::vector<Match>& matches, const Transform& transform, double near) {
    const auto count = std::ranges::count_if(matches, [&](const Match& match) {
        return distance(transform.undo(match.shown), match.truth) <= near;
    });
    return static_cast<double>(count) /
           static_cast<double>(std::max<std::size_t>(matches.size(), 1));
}

std::optional<Transform> fitTransform(const std::vector<Match>& matches) {
    if (matches.size() < 8) {
        return std::nullopt;
    }

    Transform transform = fitAxes(matches);
    const auto errorOf = [&](const Match& match) {
        return distance(transform.undo(match.shown), match.truth);
    };
    std::vector<Match> ranked = matches;
    const auto kept = std::span(ranked).first(ranked.size() * 3 / 4);
    for (int round = 0; round < 4; ++round) {
        std::ranges::sort(ranked, {}, errorOf);
        transform = fitAxes(kept);
    }
    const std::optional<Transform> moved = fitMove(matches);
    const double plain =
        medianOf(matches, [simpler = moved.value_or(Transform{})](const Match& match) {
            return distance(simpler.undo(match.shown), match.truth);
        });
    // A few entities that are each wrong in their own way fit some stretch of the axes by chance.
    std::set<std::uint64_t> entities;
    for (const Match& match : kept) {
        entities.insert(match.entity);
    }
    const bool scales = std::abs(transform.scale() - 1) > leastScaling;
    const bool plausible =
        entities.size() > 4 || ((!scales || entities.size() > 1) && isEven(transform));
    const bool matters = plausible && (transform.mirrors() || transform.swapsAxes() || scales);
    const double left = medianOf(matches, errorOf) * std::min(transform.scale(), 1.0);
    return matters && left < plain / 2 ? std::optional(transform) : moved;
}

} // namespace seedscope
