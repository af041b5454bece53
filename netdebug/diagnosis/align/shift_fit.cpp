#include "netdebug/diagnosis/align/shift_fit.h"

// A distance is always divided by its entity's own speed, which makes it a time: "as far off as it
// travels in 20 ms". So every tolerance here is in seconds, and holds in any unit of length.
namespace seedscope {
namespace {

constexpr std::size_t mostMoves = 160;
constexpr std::size_t fewestMoves = 6;
constexpr double stride = 0.15;

constexpr double scanStep = 0.025;
constexpr double scanTolerance = 0.1;
constexpr double fineTolerance = 0.03;

constexpr double plainAgreement = 0.85;
constexpr double leastAgreement = 0.4;
constexpr double asGoodWithin = 0.1;
/// How much better the turns must match at one shift than at another, to tell the two apart.
constexpr double clearContrast = 0.04;

/// Where the client showed a moving entity, and how far it then went in one stride.
struct Move {
    const Path* server = nullptr;
    double t = 0;
    Vec3 position;
    Vec3 travel;
    double speed = 0;
    bool byEnd = false; ///< Half are placed by their ends, or a jump would fit any earlier time.
};

std::vector<Move> movesOf(std::span<const Path> server, std::span<const Path> client) {
    std::vector<Move> moves;
    for (std::size_t i = 0; i < client.size(); ++i) {
        const Path& path = client[i];
        const double speed = server[i].steps.empty() ? 0 : path.usualSpeed();
        const std::size_t every = path.steps.size() * client.size() / mostMoves + 1;
        for (std::size_t step = i % every; speed > 0 && step < path.steps.size(); step += every) {
            const Path::Step& from = path.steps[step];
            const auto to = path.at(from.t + stride);
            // At rest, an entity looks the same at every shift.
            if (to && distance(*to, from.position) > speed * stride / 5) {
                moves.push_back({&server[i], from.t, from.position, *to - from.position, speed,
                                 moves.size() % 2 == 1});
            }
        }
    }
    return moves;
}

enum class By { Position, Travel };

/// From 0 to 1. A move's part levels off beyond `tolerance`, so a wrong entity cannot pull.
double agreementOf(std::span<const Move> moves, By by, double shift, double tolerance) {
    double sum = 0;
    std::size_t count = 0;
    for (const Move& move : moves) {
        const bool byEnd = by == By::Position && move.byEnd;
        const auto from = move.server->at(move.t + shift + (byEnd ? stride : 0));
        const auto to = by == By::Travel ? move.server->at(move.t + shift + stride) : from;
        if (from && to) {
            const double off =
                by == By::Travel
                    ? distance(*to - *from, move.travel) * 3
                    : distance(*from, byEnd ? move.position + move.travel : move.position);
            sum += tolerance / (tolerance + off / move.speed);
            ++count;
        }
    }
    // Moves from before the server's history are neither right nor wrong, unless most are.
    return sum / double(std::max(count, moves.size() * 2 / 3));
}

struct Peak {
    double shift = 0;
    double agreement = 0;
    double contrast = 0; ///< With the shifts a stride to either side.
};

Peak refine(std::span<const Move> moves, By by, double shift) {
    for (const double step : {0.008, 0.002, 0.0005}) {
        std::pair best{0.0, shift};
        for (int i = -2; i <= 2; ++i) {
            const double tried = shift + i * step;
            best = std::max(best, {agreementOf(moves, by, tried, fineTolerance), tried});
        }
        shift = best.second;
    }
    const auto at = [&](double apart) {
        return agreementOf(moves, by, shift + apart, scanTolerance);
    };
    const double agreement = at(0);
    return {shift, agreement, agreement - std::max(at(-stride), at(stride))};
}

std::optional<Peak> findPeak(std::span<const Move> moves, By by, const ShiftSearch& search) {
    const auto shiftAt = [&](std::size_t i) { return search.least + scanStep * double(i); };
    std::vector<double> scores(std::size_t((search.most - search.least) / scanStep) + 1);
    for (std::size_t i = 0; i < scores.size(); ++i) {
        scores[i] = agreementOf(moves, by, shiftAt(i), scanTolerance);
    }
    const double good = std::max(std::ranges::max(scores) - asGoodWithin, leastAgreement);
    std::optional<double> nearest;
    // Each ridge of good shifts offers its highest point, unless that lies beyond the search.
    for (auto from = scores.begin(); from != scores.end();) {
        from = std::find_if(from, scores.end(), [&](double score) { return score >= good; });
        const auto to =
            std::find_if(from, scores.end(), [&](double score) { return score < good; });
        const std::size_t top = std::max_element(from, to) - scores.begin();
        const auto away = [&](double shift) { return std::abs(shift - search.expected); };
        if (top > 0 && top + 1 < scores.size() &&
            (!nearest || away(shiftAt(top)) < away(*nearest))) {
            nearest = shiftAt(top);
        }
        from = to;
    }
    return nearest ? std::optional(refine(moves, by, *nearest)) : std::nullopt;
}

std::optional<double> bestShift(std::span<const Move> moves, const ShiftSearch& search) {
    const std::optional<Peak> placed = findPeak(moves, By::Position, search);
    if (placed && placed->agreement >= plainAgreement) {
        return placed->shift;
    }
    const std::optional<Peak> timed = findPeak(moves, By::Travel, search);
    const bool timedClearly =
        timed && timed->contrast > clearContrast &&
        (!placed || timed->agreement > clearContrast + agreementOf(moves, By::Travel, placed->shift,
                                                                   scanTolerance));
    if (timedClearly) {
        return timed->shift;
    }
    return placed ? std::optional(placed->shift) : std::nullopt;
}

std::optional<Vec3> onlyVelocity(std::span<const Move> moves) {
    const Vec3 travel = moves.front().travel;
    const bool same = std::ranges::all_of(moves, [&](const Move& move) {
        return distance(move.travel, travel) < length(travel) / 4;
    });
    return same ? std::optional(travel * (1 / stride)) : std::nullopt;
}

} // namespace

std::optional<ShiftFit> fitShift(std::span<const Path> server, std::span<const Path> client,
                                 const ShiftSearch& search) {
    const std::vector<Move> moves = movesOf(server, client);
    const auto shift = moves.size() < fewestMoves ? std::nullopt : bestShift(moves, search);
    if (!shift) {
        return std::nullopt;
    }
    ShiftFit fit{.shift = *shift,
                 .t = medianOf(moves, &Move::t),
                 .speed = medianOf(moves, &Move::speed),
                 .agreement = agreementOf(moves, By::Position, *shift, scanTolerance),
                 .straight = onlyVelocity(moves)};
    for (std::size_t i = 0; i < moves.size(); ++i) {
        fit.entities += i == 0 || moves[i].server != moves[i - 1].server ? 1 : 0;
    }
    return fit;
}

} // namespace seedscope
